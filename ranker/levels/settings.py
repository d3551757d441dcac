"""How pages get their levels, and what the levels are called."""

from dataclasses import dataclass

from crawler.setting import setting

METHODS = ("default", "language", "flesch", "ic", "ics")


@dataclass(frozen=True)
class LevelSettings:
    method: str = setting(
        "default",
        "How pages are rated. default: the language model, refined on the concept graph. language: "
        "the model alone. flesch, ic, ics: the methods of Zhao & Kan, as published.",
        choices=METHODS,
    )
    names: tuple[str, ...] = setting(
        ("Very easy", "Easy", "Everyday", "Fairly hard", "Hard", "University", "Expert"),
        "What readers see the seven levels called, easiest first.",
    )

"""How pages get their levels, and what the levels are called."""

from dataclasses import dataclass

from crawler.setting import setting
from ranker.paper.names import FROM_FLESCH, ICS_SHARE

METHODS = ("default", "language", *FROM_FLESCH)


@dataclass(frozen=True)
class LevelSettings:
    method: str = setting(
        "default",
        "How pages are rated. default: the language model, refined on the concept graph. language: "
        "the model alone. flesch, ic, ics, ic-ranked-pages, ic-random-pages, ic-random-concepts: "
        "the methods of Zhao & Kan, as published (docs/evaluation.md).",
        choices=METHODS,
    )
    share: float = setting(
        ICS_SHARE,
        "The share of the pages or concepts that the paper's selecting methods, such as ics, keep.",
        low=0.2,
        high=1,
    )
    names: tuple[str, ...] = setting(
        ("Very easy", "Easy", "Everyday", "Fairly hard", "Hard", "University", "Expert"),
        "What readers see the seven levels called, easiest first.",
    )

"""[levels] and [classifiers]: how pages get their levels."""

from dataclasses import dataclass

from readladder.core.errors import BadInput
from readladder.core.method_names import FROM_FLESCH, ICS_SHARE
from readladder.core.settings.declaration import setting

METHODS = ("default", "language", *FROM_FLESCH)


@dataclass(frozen=True)
class LevelSettings:
    method: str = setting(
        "default",
        "How pages are rated. default: the language model, refined on the concept graph and "
        "steadied by each page's source. language: the model alone. "
        "flesch, ic, ics, ic-ranked-pages, ic-random-pages, ic-random-concepts: "
        "the methods of Zhao & Kan, as published (docs/papers.md).",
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

    def __post_init__(self) -> None:
        if len(self.names) != 7 or not all(map(str.strip, self.names)):
            raise BadInput("levels.names must hold seven names, one for each level.")


@dataclass(frozen=True)
class ClassifierSettings:
    pipelines: str = setting(
        "",
        "A folder that holds spaCy pipelines (en_core_web_sm, sv_core_news_md), and that "
        "fetch-pipeline fills. Empty: `pipelines` in the platform's cache folder.",
    )
    pipeline_url: str = setting(
        "https://github.com/explosion/spacy-models/releases/download",
        "Where fetch-pipeline finds NAME-VERSION/NAME-VERSION-py3-none-any.whl.",
    )
    max_pipeline_bytes: int = setting(
        500_000_000, "The largest pipeline that is fetched, packed or unpacked, in bytes.", low=1
    )
    word_list: str = setting(
        "",
        "A file of basic words and their categories, such as SweVoc, for the lexical features. "
        "Empty: bands of word frequency.",
    )
    parsed_words: int = setting(
        1000, "How much of a page is tagged and parsed, in words spread over the page.", low=50
    )

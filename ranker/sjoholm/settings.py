"""What the deeper readability models need: spaCy pipelines and a word list."""

from dataclasses import dataclass

from crawler.setting import setting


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

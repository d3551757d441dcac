"""Which text index a build uses."""

from dataclasses import dataclass

from crawler.setting import setting


@dataclass(frozen=True)
class IndexSettings:
    backend: str = setting(
        "whoosh",
        "The text index of new builds: whoosh, inside this process, or an opensearch cluster.",
        choices=("whoosh", "opensearch"),
    )
    segment_words: int = setting(
        200_000, "How much text one worker indexes at a time with Whoosh, in words.", low=1
    )

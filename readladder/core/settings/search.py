"""[search]: how the level weighs against relevance, and how much a search may ask for."""

from dataclasses import dataclass

from readladder.core.settings.declaration import setting


@dataclass(frozen=True)
class SearchSettings:
    easier_width: float = setting(
        1.3, "How slowly scores fall below the reader's level: a bell's width, in levels.", low=0.1
    )
    harder_width: float = setting(
        1.2, "The same above the reader's level. Narrower, so that too hard costs more.", low=0.1
    )
    level_floor: float = setting(
        0.1, "The share of its score that a page keeps at any level.", low=0.01, high=1
    )
    per_source: int = setting(
        4,
        "How many of the first ten hits one source may take while others match about as well.",
        low=1,
        high=10,
    )
    snippet_characters: int = setting(240, "The length of a snippet, in characters.", low=40)
    max_query_characters: int = setting(2000, "The longest query, in characters.", low=1)
    max_depth: int = setting(
        10_000, "How far results can be paged: offset plus limit, in hits.", low=1
    )

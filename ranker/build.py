"""One published build, opened for reading. It needs nothing outside its folder but its index."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from readladder.core.arrays import Array, Arrays, unpack_json
from readladder.core.errors import NotFound
from readladder.core.messages import message
from readladder.core.scale import histogram, reported, steps
from readladder.indexer.catalog.pages import Catalog
from readladder.indexer.catalog.selection import Selection
from readladder.indexer.index.interface import Searcher
from readladder.indexer.lookups.tables import Lookups
from readladder.indexer.manifest import Manifest
from readladder.indexer.meaning.vectors import PassageVectors
from readladder.indexer.store.operator import Exclusions
from readladder.ranker.explanations.table import Explanations
from readladder.ranker.graph.concept_graph import ConceptGraph
from readladder.ranker.levels.table import Levels
from readladder.ranker.results import PageSummary
from readladder.text.languages import LANGUAGES

_FROM_THE_CATALOG = ("id", "key", "url", "path", "title", "source", "date", "licence", "words")


@dataclass(frozen=True, eq=False)
class Build:
    folder: Path
    manifest: Manifest
    catalog: Catalog
    levels: Levels
    graph: ConceptGraph
    searcher: Searcher
    lookups: Lookups
    explanations: Explanations
    notes: Arrays  # its language model, exclusions and struck texts as JSON; its `selection`
    vectors: PassageVectors | None = None
    answer_model: str | None = None  # its name; it may not be on this machine
    multilingual: PassageVectors | None = None  # by which a query finds pages in other languages
    within: Array | None = None  # in a view of one language, whether each page is in it

    @cached_property
    def views(self) -> dict[tuple[str, str | None], "Build"]:
        """Those that `search/routing.py` has made of it."""
        return {}

    @property
    def is_mixed(self) -> bool:
        """Whether a reader needs to be told which language a page is in."""
        return bool(self.multilingual or self.lookups.languages.codes[1:])

    def language_of(self, page: int) -> str:
        """The language by whose rules a page is read."""
        return self.lookups.languages.read_as(self.lookups.languages.of_page(page))

    def languages(self) -> dict[str, int]:
        """How many of the shown pages each language has, the most first."""
        return self.lookups.languages.counts(self.catalog.shown)

    @cached_property
    def steps(self) -> Array:
        """Each page's step; 0 is unrated."""
        return steps(self.levels.level)

    @cached_property
    def section_levels(self) -> Array:
        return self.levels.section_levels(self.catalog.section_bounds)

    @cached_property
    def has_default_model(self) -> bool:
        """Whether its vectors are those of its language's own sentence model."""
        own = LANGUAGES[self.manifest.language].sentence_model
        return bool(own and self.vectors and self.vectors.model.name == own)

    @cached_property
    def model_data(self) -> dict[str, Any] | None:
        """The domain's own language model, if it uses one in place of the shipped model."""
        data: dict[str, Any] | None = unpack_json(self.notes["model"])
        return data

    def is_struck(self, text: str) -> bool:
        """Whether this text is, or holds, a sentence or passage that the operator has struck."""
        text = " ".join(text.split())
        return any(each in text for each in self.struck)

    @cached_property
    def struck(self) -> frozenset[str]:
        return frozenset(unpack_json(self.notes["struck"]))

    @cached_property
    def selection(self) -> Selection:
        return Selection(self.notes)

    @cached_property
    def exclusions(self) -> Exclusions:
        """The hides and blocks that it was made with."""
        return Exclusions.unpacked(unpack_json(self.notes["exclusions"]))

    @property
    def duplicates(self) -> dict[str, str]:
        """The id of each page that was left out as a copy, and of the page that stands for it."""
        return self.selection.copies

    def histogram(self) -> list[int]:
        """How many of the shown pages are unrated, and then at each step."""
        return histogram(self.levels.level[self.catalog.shown])

    def page_number(self, key: str) -> int:
        number = self.catalog.number(key)
        if number is None:
            raise NotFound(
                message(
                    "%(subject)s has no such page: search for it again.",
                    subject=self.manifest.domain,
                )
            )
        return number

    def page_summary(self, number: int) -> PageSummary:
        return PageSummary(**self.page_fields(number))

    def beside(self, number: int, harder: bool) -> int | None:
        """The page on this one's topic that is at least a step harder, or easier."""
        found = self.explanations.arrays["harder" if harder else "easier"].item(number)
        return int(found) if found >= 0 and self.steps[found] else None  # 0 if it is hidden

    def chapters_around(self, number: int) -> tuple[PageSummary | None, PageSummary | None]:
        """The shown pages before and after this one in its book."""
        books, places = self.explanations.arrays["order"]
        own = ((books == books[number]) & (books >= 0) & self.catalog.shown).nonzero()[0]
        pages = [None, *own[places[own].argsort()].tolist(), None]
        at = pages.index(number) if len(own) else 0
        before, after = (
            x if x is None else self.page_summary(x) for x in (pages[at - 1], pages[at + 1])
        )
        return before, after

    def page_fields(self, number: int) -> dict[str, Any]:
        """The fields of the page's PageSummary, which a Hit has too."""
        head, levels = self.catalog.head(number), self.levels
        return {
            **{name: getattr(head, name) for name in _FROM_THE_CATALOG},
            "level": reported(levels.level.item(number)),
            "language_level": reported(levels.language_level.item(number)),
            "concept_level": reported(levels.concept_level.item(number)),
            "pinned": bool(levels.pinned.item(number)),
            "language": self.lookups.languages.of_page(number),
        }

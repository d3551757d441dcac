"""The seam between the ranker and a text index, shaped so that a cluster can stand behind it.

An index holds sections, each with its page's title, and says how well they match words. A request
is plain data, and `scoring.py` says what it means. Query syntax, the weights of words, meaning,
levels, snippets and spelling are all settled above the seam.
"""

from collections.abc import Iterator
from concurrent.futures import Executor
from typing import NamedTuple, Protocol

from readladder.core.arrays import Array
from readladder.core.tasks import Progress
from readladder.indexer.catalog.pages import Catalog
from readladder.indexer.index.term_vectors import TermVectors

Phrase = tuple[str, ...]  # stems at consecutive positions; or one stem, or one `form_term`


def form_term(stem: str, form: str) -> str:
    """The term for the words that have both this stem and this form."""
    return f"{stem}={form}"


class Clause(NamedTuple):
    """One thing that the query asks for, in each of the ways in which a page may write it."""

    boosts: dict[Phrase, float]
    weight: int = 0  # what a section that holds any of them gains towards `needed`


class SearchRequest(NamedTuple):
    clauses: tuple[Clause, ...]
    needed: int = 1  # a section covers the query if its clauses' weights add up to this
    floor: float = 0.0  # any other is returned only with this share of the best relevance


class Matches(NamedTuple):
    sections: Array  # ascending
    relevance: Array  # above 0
    covering: Array


class Searcher(Protocol):
    """One published build's index. Many threads search it at once."""

    def search(self, request: SearchRequest) -> Matches: ...

    def holding(self, phrase: Phrase) -> Array:
        """The sections that hold the phrase, ascending."""


class IndexBuilder(Protocol):
    """The index of a build in the making. Its methods are called in this order."""

    def add_pages(self, catalog: Catalog, executor: Executor, progress: Progress) -> None:
        """Make the index hold exactly the catalog's pages."""

    def term_vectors(self) -> Iterator[TermVectors]:
        """Every page once, as the index holds it, in batches of any size and order."""

    def publish(self) -> None:
        """Make the index searchable. The last build's must go on answering."""

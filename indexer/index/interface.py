"""The seam between the ranker and a text index, shaped so that a cluster can stand behind it.

A request is plain data, and `scoring.py` says what it means. Query syntax, aliases, diversity
of sources, snippets and spelling are all settled above the seam.
"""

from collections.abc import Iterator
from concurrent.futures import Executor
from typing import NamedTuple, Protocol

from readladder.core.arrays import Array
from readladder.core.tasks import Progress
from readladder.indexer.catalog.pages import Catalog
from readladder.indexer.index.scoring import LevelCurve
from readladder.indexer.index.term_vectors import TermVectors

Phrase = tuple[str, ...]  # stems at consecutive positions; there may be just one


class QueryVariant(NamedTuple):
    """One way to put the query. Each stem, form and pair is a BM25 term, and their scores add up.

    Only the stems and the phrases decide what matches. With no stems, every page does, and has a
    relevance of 1.
    """

    stems: tuple[str, ...]  # distinct
    forms: dict[tuple[str, str], float]  # a word with this stem and this form, and its boost
    pairs: dict[tuple[str, str], float]  # these stems at consecutive positions, and their boost
    phrases: tuple[Phrase, ...] = ()  # a match holds each of them


class SearchRequest(NamedTuple):
    variants: tuple[QueryVariant, ...]  # a page has the best relevance of those that it matches
    excluded: tuple[Phrase, ...] = ()
    sites: tuple[str, ...] = ()  # if there are any, a match's host is `within` them
    excluded_sites: tuple[str, ...] = ()
    curve: LevelCurve | None = None  # its value at a page's level multiplies the relevance
    steps: range = range(8)  # the steps that a hit may have; 0 is unrated
    depth: int = 10  # how many hits to return
    enough: int = 1  # with fewer matches than this, the next of the SHARES is tried


class TopHits(NamedTuple):
    pages: list[int]  # the hits, best first; of equal scores, the lower number first
    scores: list[float]
    counts: list[int]  # all matches at each step from 0 to 7, whatever `steps` allows


class Searcher(Protocol):
    """One published build's index. Many threads search it at once."""

    def search(self, request: SearchRequest) -> TopHits: ...


class IndexBuilder(Protocol):
    """The index of a build in the making. Its methods are called in this order."""

    def add_pages(self, catalog: Catalog, executor: Executor, progress: Progress) -> None:
        """Make the index hold exactly the catalog's pages."""

    def term_vectors(self) -> Iterator[TermVectors]:
        """Every page once, as the index holds it, in batches of any size and order."""

    def publish(self, levels: Array) -> None:
        """Make the index searchable with these levels. The last build's must go on answering."""

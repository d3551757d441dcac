"""What the API answers, where `ranker/results.py` has no type for it, and what it holds back."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields, replace
from pathlib import PurePath
from typing import Any, TypeVar

from readladder.app.crawl.contact import remembered
from readladder.app.domain.home import Home
from readladder.core.hosts import host_of
from readladder.core.page import Block, Emphasis, Kind, Role
from readladder.crawler.seeding import starters
from readladder.ranker.results import (
    ConceptSummary,
    Definition,
    GlossaryEntry,
    Hit,
    PageSection,
    PageSummary,
    Result,
)
from readladder.text.languages import LANGUAGES
from readladder.webui.render.pictures import Album

P = TypeVar("P", bound=PageSummary)
Q = TypeVar("Q", Definition, GlossaryEntry)


@dataclass(frozen=True)
class Problem:
    detail: str


PROBLEMS: dict[int | str, dict[str, Any]] = {
    "4XX": {"model": Problem, "description": "A refusal. `detail` names the cause and the cure."},
    503: {"model": Problem, "description": "The build is damaged, or its index is out of reach."},
}


@dataclass(frozen=True)
class DomainSummary:
    domain: str
    title: str
    language: str
    pages: int
    concepts: int
    build: str
    level_names: tuple[str, ...]
    languages: dict[str, int]  # each one's pages
    multilingual: bool


@dataclass(frozen=True)
class Offer:
    """What the form for a new domain starts from."""

    starters: Sequence[str]
    usual_wikis: Mapping[str, Sequence[str]]  # host names, by language
    contact: str
    per_concept: int
    budget: int

    @classmethod
    def of(cls, home: Home) -> "Offer":
        crawl = home.settings.crawl
        wikis = {code: [*map(host_of, language.wikis)] for code, language in LANGUAGES.items()}
        return cls(starters.names(), wikis, remembered(home), crawl.per_concept, crawl.budget)


@dataclass(frozen=True)
class Concepts:
    total: int
    concepts: tuple[ConceptSummary, ...]


@dataclass(frozen=True)
class TableCell:
    table: int
    row: int
    column: int
    rows: int
    columns: int
    header: bool


@dataclass(frozen=True)
class TextBlock:
    kind: Kind
    text: str
    depth: int
    anchor: str
    marker: str
    cell: TableCell | None
    src: str | None  # a picture's address on this server, unless it is missing
    role: Role | None  # why a picture is shown
    credit: str | None
    underlined: tuple[tuple[int, int], ...]
    emphasis: tuple[tuple[int, int, Emphasis], ...]
    struck: tuple[tuple[int, str], ...]
    parted: bool

    @classmethod
    def of(cls, block: Block, album: Album) -> "TextBlock":
        cell, picture = block.cell and TableCell(*block.cell), block.picture
        return cls(
            block.kind,
            block.text,
            block.depth,
            block.anchor,
            block.marker,
            cell,
            picture and album.address(picture),
            picture and picture.role,
            picture and album.credit(picture),
            block.underlined,
            block.emphasis,
            block.struck,
            block.parted,
        )


@dataclass(frozen=True)
class HardIdea:
    concept: ConceptSummary
    easier_page: PageSection | None
    definition: Definition | None


@dataclass(frozen=True)
class PageText:
    page: PageSummary
    original: str | None
    blocks: list[TextBlock]
    hard_concepts: list[HardIdea]


@dataclass(frozen=True)
class SectionText:
    page: PageSummary
    heading: str | None
    level: float | None
    original: str | None
    blocks: list[TextBlock]
    text: str


@dataclass(frozen=True, slots=True)
class FullHit(Hit):
    text: str | None = None  # all of its section, if that was asked for

    @classmethod
    def of(cls, hit: Hit, text: str | None) -> "FullHit":
        return cls(**vars_of(public(hit)), text=text)


@dataclass(frozen=True, slots=True)
class SearchResult(Result):
    hits: tuple[FullHit, ...]


def vars_of(record: Any) -> dict[str, Any]:
    """A dataclass's fields, which `asdict` would copy deeply."""
    return {each.name: getattr(record, each.name) for each in fields(record)}


def public(page: P) -> P:
    """A local file's id is its path on the server. Readers get the part below the added folder."""
    path = PurePath(page.id)
    if not path.is_absolute() or (page.path is None and "#" not in path.name):
        return page
    return replace(page, id=str(PurePath(page.path or "").parent / path.name))


def sourced(quotation: Q) -> Q:
    """The quotation with its page made `public`."""
    return replace(quotation, page=public(quotation.page))

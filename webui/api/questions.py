"""The readers' part of the API. It needs no token and changes nothing."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Body, Path, Query, Request

from readladder.core.errors import NotFound
from readladder.core.page import Block
from readladder.core.scale import EASIEST, HARDEST, reported, step
from readladder.ranker.answers.concept_detail import concept_detail
from readladder.ranker.answers.definitions import glossary
from readladder.ranker.answers.explanation import explain
from readladder.ranker.answers.find_level import Placement, place
from readladder.ranker.answers.hard_concepts import hard_concepts
from readladder.ranker.cards import card
from readladder.ranker.graph.concept_graph import Sort
from readladder.ranker.masking import in_folder
from readladder.ranker.results import (
    Answer,
    Completion,
    ConceptDetail,
    Explanation,
    GlossaryEntry,
    Hit,
    PageSummary,
    Rating,
)
from readladder.ranker.search import engine
from readladder.webui.api.replies import (
    PROBLEMS,
    Concepts,
    DomainSummary,
    FullHit,
    HardIdea,
    PageText,
    SearchResult,
    SectionText,
    TextBlock,
    public,
    sourced,
    vars_of,
)
from readladder.webui.parameters import Answers, Draw, Offset, Step
from readladder.webui.rating import rated
from readladder.webui.render.addresses import Mode, original
from readladder.webui.render.pictures import Album
from readladder.webui.security.class_codes import listed
from readladder.webui.site import Site, ThisSite

router = APIRouter(prefix="/domains", responses=PROBLEMS, tags=["Readers"])

Level = Annotated[float | None, Query(ge=EASIEST, le=HARDEST, description="Leave out for any.")]
Language = Annotated[str | None, Query(description="Only pages in the language with this code.")]
Respell = Annotated[bool, Query(description="Whether a mended spelling may stand in for `q`.")]
Folder = Annotated[str | None, Query(description="Only pages whose `path` is in this folder.")]
PageKey = Annotated[str, Path(description="The `key` of a hit or a page.")]


@router.get("")
def list_domains(request: Request) -> list[str]:
    """The names of the domains, without those that are closed to this client."""
    return listed(request)


@router.get("/{domain}")
def describe_domain(site: ThisSite, domain: str) -> DomainSummary:
    """The build that is being served."""
    about = (build := site.home.build(domain)).manifest
    return DomainSummary(
        about.domain,
        site.home.title(about.domain),
        about.language,
        about.pages,
        about.concepts,
        about.build,
        site.settings.levels.names,
        build.languages(),
        about.multilingual,
    )


@router.get("/{domain}/search")
def search(
    site: ThisSite,
    domain: str,
    q: Annotated[str, Query(description='Words, "phrases", -word and site:host.')] = "",
    level: Level = None,
    mode: Mode = "near",
    limit: Annotated[int, Query(ge=1)] = 10,
    offset: Offset = 0,
    source: Annotated[str | None, Query(description="Only pages of this book or site.")] = None,
    respell: Respell = True,
    language: Language = None,
    folder: Folder = None,
    text: Annotated[bool, Query(description="Give each hit's whole section as `text`.")] = False,
) -> SearchResult:
    """Pages by relevance and level together, or by relevance alone without a level."""
    build, settings = in_folder(site.home.build(domain), folder), site.settings.search
    result = engine.search(
        build, q, settings, level, mode, limit, offset, source, respell, language
    )

    def section_text(hit: Hit) -> str:
        first = build.catalog.section_bounds.item(build.page_number(hit.key))
        return _text(build.catalog.section(first + hit.section_number)[1])

    shown: dict[str, Any] = {
        "hits": tuple(FullHit.of(x, section_text(x) if text else None) for x in result.hits),
        "definition": result.definition and sourced(result.definition),
        "titled": result.titled and public(result.titled),
    }
    return SearchResult(**vars_of(result) | shown)


@router.get("/{domain}/answer")
def answer(
    site: ThisSite,
    domain: str,
    q: Annotated[str, Query(description="A question.")] = "",
    level: Level = None,
    mode: Mode = "near",
    source: Annotated[str | None, Query(description="Only from this book or site.")] = None,
    respell: Respell = True,
    language: Language = None,
    folder: Folder = None,
) -> Answer | None:
    """The passage that answers a question nearest the level, or null if none clearly does."""
    build, settings = in_folder(site.home.build(domain), folder), site.settings.search
    found = card.answer(build, q, settings, level, mode, source, respell, language)
    return found and replace(
        found, page=public(found.page), hard_words=tuple(map(sourced, found.hard_words))
    )


@router.get("/{domain}/completions")
def complete(
    site: ThisSite,
    domain: str,
    q: str = "",
    limit: Annotated[int, Query(ge=1, le=100)] = 8,
    level: Level = None,
) -> list[Completion]:
    """Concepts, titles and phrases that go on from what has been typed, those at a level first."""
    return engine.complete(site.home.build(domain), q, limit, level)


@router.get("/{domain}/pages/{key}")
def read_page(site: ThisSite, domain: str, key: PageKey, level: Level = None) -> PageText:
    r"""A page's text, with formulas as TeX between \( and \), and its concepts above a level."""
    build = site.home.build(domain)
    number = build.page_number(key)
    page = build.page_summary(number)
    return PageText(
        public(page),
        original(page, build.manifest.domain, site.settings.web.files_url),
        _blocks(site, domain, page, build.catalog[number].blocks),
        [
            HardIdea(
                each.concept,
                each.easier and public(each.easier),
                each.definition and sourced(each.definition),
            )
            for each in hard_concepts(build, number, step(level) if level else None)
        ],
    )


@router.get("/{domain}/pages/{key}/sections/{number}")
def read_section(
    site: ThisSite,
    domain: str,
    key: PageKey,
    number: Annotated[int, Path(ge=0, description="The `section_number` of a hit.")],
) -> SectionText:
    """One section of a page, in full."""
    build = site.home.build(domain)
    page = build.page_summary(at := build.page_number(key))
    first, stop = build.catalog.section_bounds[at : at + 2].tolist()
    if number >= stop - first:
        raise NotFound(f"The page has no section {number}: the last is {stop - first - 1}.")
    section, blocks = build.catalog.section(first + number)
    return SectionText(
        public(page),
        section.heading,
        reported(build.section_levels.item(first + number)),
        original(page, build.manifest.domain, site.settings.web.files_url, section.anchor),
        _blocks(site, domain, page, blocks),
        _text(blocks),
    )


@router.get("/{domain}/pages/{key}/why")
def explain_level(site: ThisSite, domain: str, key: PageKey) -> Explanation:
    """Why a page has its level."""
    found = explain(site.home.build(domain), key, site.settings.classifiers)
    return replace(found, page=public(found.page))


@router.get("/{domain}/pages/{key}/{way}")
def same_topic(
    site: ThisSite, domain: str, key: PageKey, way: Literal["easier", "harder"]
) -> PageSummary | None:
    """An easier or a harder page on the same topic, or null if there is none."""
    found = engine.same_topic(site.home.build(domain), key, way == "harder")
    return found and public(found)


@router.get("/{domain}/concepts")
def list_concepts(
    site: ThisSite,
    domain: str,
    q: Annotated[str, Query(description="Part of a name or an alias.")] = "",
    step: Step = None,
    sort: Sort = "easiest",
    limit: Annotated[int, Query(ge=1, le=1000)] = 100,
    offset: Offset = 0,
) -> Concepts:
    """Concepts and their levels."""
    graph = site.home.build(domain).graph
    return Concepts(*graph.summaries(q, sort, step or EASIEST, step or HARDEST, offset, limit))


@router.get("/{domain}/concept")
def describe_concept(site: ThisSite, domain: str, name: str, level: Level = None) -> ConceptDetail:
    """One concept: its definitions and pages by level, its neighbours, and a path up to it."""
    found = concept_detail(site.home.build(domain), name, level)
    return replace(
        found,
        best_pages=tuple(page and public(page) for page in found.best_pages),
        definitions=tuple(each and sourced(each) for each in found.definitions),
        path=tuple(replace(each, page=each.page and public(each.page)) for each in found.path),
    )


@router.get("/{domain}/glossary")
def read_glossary(site: ThisSite, domain: str, level: Level = None) -> list[GlossaryEntry]:
    """Concepts, each with the sentence of a page that defines it nearest the level."""
    return [*map(sourced, glossary(site.home.build(domain), level))]


@router.get("/{domain}/placement")
def find_level(site: ThisSite, domain: str, answers: Answers, draw: Draw = None) -> Placement:
    """Ask a reader about `passage`, and call again with one more `answer`, until it is null."""
    found = place(site.home.build(domain), answers, draw or 0)
    passage = found.passage and replace(found.passage, page=public(found.passage.page))
    return replace(found, passage=passage)


@router.post("/{domain}/rating")
async def rate_text(
    site: ThisSite, domain: str, text: Annotated[str, Body(embed=True, min_length=0)]
) -> Rating:
    """The levels that a text would have as a page of the domain. The text is not kept."""
    return await rated(site, domain, text)


def _text(blocks: Sequence[Block]) -> str:
    return "\n\n".join(block.text for block in blocks)


def _blocks(site: Site, domain: str, page: PageSummary, blocks: Sequence[Block]) -> list[TextBlock]:
    album = Album.of(site.home, domain, page, blocks)
    return [TextBlock.of(block, album) for block in blocks if not album.is_left_out(block)]

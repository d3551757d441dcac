"""The way in, and the search page with its slider."""

from functools import lru_cache

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from readladder.core.errors import ReadladderError
from readladder.core.scale import EASIEST, HARDEST
from readladder.ranker.answers.showcase import showcase
from readladder.ranker.build import Build
from readladder.ranker.cards.card import answer
from readladder.ranker.results import ConceptSummary
from readladder.ranker.search.engine import search
from readladder.ranker.search.query import has_filters
from readladder.text.alphabet import alphabetical
from readladder.webui.pages.reader_state import ANY, ReaderState, remember
from readladder.webui.pages.reading import ways
from readladder.webui.render.addresses import Links, address, original
from readladder.webui.render.templating import render
from readladder.webui.render.translation import CHOICE, OWN_NAMES, locale_of
from readladder.webui.security.access import is_signed_in, is_token, sign_in
from readladder.webui.security.class_codes import class_codes, listed
from readladder.webui.site import ThisSite

router = APIRouter()

HITS_A_PAGE = 10
_MOST_SOURCES = 200  # that a menu offers


@router.get("/")
def front(request: Request, site: ThisSite, token: str | None = None) -> Response:
    if token is not None and not is_token(site, token):
        return render(request, "sign_in", 403, wrong=True)
    names = site.home.names() if token else listed(request)
    if len(names) == 1 == len(site.home.names()):  # Else a pupil may have a code for another.
        destination = Links(names[0]).to()
    else:
        destination = address(
            "new" if not names and (token or is_signed_in(request)) else "domains"
        )
    if (language := request.query_params.get(CHOICE)) in OWN_NAMES:
        destination += f"?{CHOICE}={language}"
    response = RedirectResponse(destination, 303)  # which also takes the token out of sight
    if token:
        sign_in(request, response)
    return response


@router.get("/domains")
def domains(request: Request, site: ThisSite) -> Response:
    def spread(name: str) -> list[int] | None:
        try:
            return site.home.build(name).histogram()
        except ReadladderError:  # One domain that is out of order must not hide the others.
            return None

    key = alphabetical(locale_of(request).code)
    names = sorted(listed(request), key=lambda name: key(site.home.title(name)))
    spreads = {name: spread(name) for name in names}
    return render(request, "domains", spreads=spreads, closed=set(class_codes(request)))


@router.get("/d/{domain}")
def search_page(request: Request, site: ThisSite, links: ReaderState) -> Response:
    build = site.home.build(links.domain)
    q, level, mode, offset = links.query, links.level or ANY, links.mode, links.offset
    result, sources, files_url = None, build.catalog.shown_sources, site.settings.web.files_url
    settings, has_menu = site.settings.search, 1 < len(sources) <= _MOST_SOURCES
    if q.strip():
        used_mode = mode if level else "near"
        result = search(
            build,
            q,
            settings,
            level or None,
            used_mode,
            HITS_A_PAGE,
            offset,
            links.source,
            links.respell,
            links.language,
        )
    response = render(
        request, "search", build=build, links=links,
        q=q, level=level, mode=mode, offset=offset, size=HITS_A_PAGE, result=result,
        filtered=has_filters(q) or bool(links.language), languages=[*build.languages()],
        histogram=result.histogram if result else build.histogram()[EASIEST:],
        pages=build.manifest.pages, longest=settings.max_query_characters,
        deepest=settings.max_depth // HITS_A_PAGE * HITS_A_PAGE,
        ideas=() if result and result.hits and result.coverage == "good" else _ideas(build, level),
        sources=_menu(tuple(sources), build.manifest.language) if has_menu else [],
        original_of=lambda hit: original(hit, links.domain, files_url, hit.anchor),
        ways_of=lambda hit: ways(build, hit.key),
        concept_named=lambda name: build.graph.summary(build.graph.number(name)),
    )  # fmt: skip
    # The script keeps its own level: of its overlapping requests, any may be answered last.
    if "level" in request.query_params and "x-live" not in request.headers:
        remember(response, level)
    return response


@router.get("/d/{domain}/answer")
def answer_page(request: Request, site: ThisSite, links: ReaderState) -> Response:
    build, level = site.home.build(links.domain), links.level or None
    asked = level, links.mode if level else "near", links.source, links.respell, links.language
    found = answer(build, links.query, site.settings.search, *asked)
    return render(request, "answer", build=build, links=links, answer=found)


@lru_cache(64)
def _menu(sources: tuple[str, ...], language: str) -> list[str]:
    return sorted(filter(None, sources), key=alphabetical(language))


def _ideas(build: Build, level: int, limit: int = 14) -> list[ConceptSummary]:
    """Something to search for: concepts at the reader's level, or from every level."""
    at = [level] if level else range(EASIEST, HARDEST + 1)
    return [concept for step in at for concept in showcase(build, step, limit // len(at))]

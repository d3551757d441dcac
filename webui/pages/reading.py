"""One page: its text, why it has its level, and the way to an easier or a harder one."""

import math
import re
from collections.abc import Sequence
from typing import Annotated, Literal

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import RedirectResponse
from markupsafe import Markup

from readladder.core.errors import NotFound
from readladder.core.hosts import host_of
from readladder.core.messages import message
from readladder.core.scale import step
from readladder.indexer.catalog.sections import sections_of
from readladder.ranker.answers.explanation import explain
from readladder.ranker.answers.hard_concepts import HardConcept, hard_concepts
from readladder.ranker.build import Build
from readladder.ranker.search.engine import same_topic
from readladder.webui.pages.reader_state import ReaderState
from readladder.webui.render.addresses import Links, original
from readladder.webui.render.article import parts_of, rendered, repeats_title
from readladder.webui.render.contents import contents_of
from readladder.webui.render.marking import shown, with_marks
from readladder.webui.render.markup import Wrapping, spanned
from readladder.webui.render.pictures import Album
from readladder.webui.render.templating import render
from readladder.webui.render.translation import Locale, locale_of
from readladder.webui.security.access import is_operator
from readladder.webui.site import ThisSite

router = APIRouter(prefix="/d/{domain}/pages/{key}")

PART = 60_000  # characters shown at once


@router.get("")
def reader(
    request: Request,
    site: ThisSite,
    links: ReaderState,
    key: str,
    part: Annotated[int, Query(ge=1)] = 1,
    section: Annotated[int | None, Query(ge=0)] = None,
    mark: Annotated[str, Query(max_length=2000)] = "",
) -> Response:
    build = site.home.build(links.domain)
    number = build.page_number(key)
    page = build.page_summary(number)
    blocks = build.catalog[number].blocks
    sections = sections_of(blocks)
    opened = sections[section].start if section is not None and section < len(sections) else 0
    parts = parts_of(with_marks(blocks, opened, mark), sections, PART)
    first = parts[0][0]
    if first.blocks and repeats_title(first.blocks[0], page.title):
        parts[0][0] = first._replace(blocks=first.blocks[1:])
    if section is not None:  # A link from before the page changed may name one that is gone.
        part = next((at for at, each in enumerate(parts, 1) if each[-1].section >= section), 1)
    if part > len(parts):
        raise NotFound(
            message(
                "This page has no part %(part)s: it ends with part %(last)s.",
                part=part,
                last=len(parts),
            )
        )
    bounds = build.catalog.section_bounds
    levels = build.levels.section_levels(bounds)[bounds[number] : bounds[number + 1]]
    hard = hard_concepts(build, number, links.level)
    unmarked, locale = {each.number: each for each in hard}, locale_of(request)

    def words(text: str) -> Markup:
        """A concept is marked where it first comes up: more would only clutter the text."""
        spans: list[Wrapping] = [
            (start, end, _link(each, links, locale))
            for start, end, concept in (build.lookups.matcher.spans(text) if unmarked else ())
            if concept in unmarked and not _is_quoted(unmarked[concept], key, text, start, end)
            if (each := unmarked.pop(concept))
        ]
        return spanned(text, spans)

    album = Album.of(site.home, links.domain, page, blocks, is_operator(request), locale)
    text = [(stretch, shown(x)) for stretch, x in rendered(parts[part - 1], words, album)]
    return render(
        request, "reader", build=build, links=links, page=page, hard=hard, text=text,
        marked=[each for each in hard if each.number not in unmarked],
        part=part, last_part=len(parts), chapters=build.chapters_around(number),
        contents=contents_of(blocks, sections, page.title),
        here={stretch.section for stretch in parts[part - 1] if stretch.opens},
        changes=level_changes(levels.tolist()), host=host_of(page.url), ways=ways(build, key),
        original=original(page, build.manifest.domain, site.settings.web.files_url),
    )  # fmt: skip


@router.get("/why")
def why(request: Request, site: ThisSite, links: ReaderState, key: str) -> Response:
    build = site.home.build(links.domain)
    explanation = explain(build, key, site.settings.classifiers)
    return render(request, "why", build=build, links=links, explanation=explanation)


@router.get("/{way}")
def step_to(
    request: Request, site: ThisSite, links: ReaderState, key: str, way: Literal["easier", "harder"]
) -> Response:
    build = site.home.build(links.domain)
    if found := same_topic(build, key, harder=way == "harder"):
        return RedirectResponse(links.page(found.key), 303)
    page = build.page_summary(build.page_number(key))
    return render(request, "ladder_end", build=build, links=links, page=page, way=way)


def ways(build: Build, key: str) -> list[str]:
    """Of "easier" and "harder", those in which a page has another on its topic."""
    number = build.page_number(key)
    return [
        way for way in ("easier", "harder") if build.beside(number, way == "harder") is not None
    ]


def level_changes(levels: Sequence[float]) -> dict[int, tuple[str, int]]:
    """The sections where a page gets a step harder or easier than its opening, or comes back."""
    rated = [(section, level) for section, level in enumerate(levels) if not math.isnan(level)]
    changes, way = {}, "same"
    for section, level in rated:
        gap = level - rated[0][1]
        now = "harder" if gap >= 1 else "easier" if gap <= -1 else way if abs(gap) > 0.5 else "same"
        if now != way:
            changes[section] = (way := now), step(level)
    return changes


def _is_quoted(hard: HardConcept, key: str, text: str, start: int, end: int) -> bool:
    """Whether this mention, in a piece of a page's text, is in the sentence that it would show."""
    if not hard.definition or hard.definition.page.key != key:
        return False
    sentence, before, after = hard.definition.sentence, text[:start], text[end:]
    sides = (
        (sentence[: each.start()], sentence[each.end() :])
        for each in re.finditer(re.escape(text[start:end]), sentence)
    )
    return any(
        (before.endswith(left) or left.endswith(before))
        and (after.startswith(right) or right.startswith(after))
        for left, right in sides
    )


def _link(hard: HardConcept, links: Links, locale: Locale) -> Markup:
    """Both addresses are percent-encoded, so no brace in them can be taken for the text's place."""
    if hard.definition:
        button = Markup('<button class="hard" popovertarget="defined-{}">{{}}</button>')
        return button.format(hard.number)
    if hard.easier:
        target = links.section(hard.easier.key, hard.easier.section_number)
        title = message("Read an easier page about this")
    else:
        target, title = links.concept(hard.concept.concept), message("See what to learn first")
    return Markup('<a class="hard away" href="{}" title="{}">{{}}</a>').format(
        target, locale.said(title)
    )

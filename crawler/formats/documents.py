"""From a document's bytes to its pages. Fetched and local documents take this one path."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from textwrap import shorten

from readladder.core.hosts import host_of
from readladder.core.page import Kind, Page
from readladder.core.settings import ReadingSettings
from readladder.crawler.draft import Draft, DraftBlock, Skipped
from readladder.crawler.formats.archived import original_url
from readladder.crawler.formats.back_matter import without_back_matter
from readladder.crawler.formats.detection import HEAD, check_size, format_of
from readladder.crawler.formats.parts import parts_of
from readladder.crawler.formats.table import PDF
from readladder.crawler.formats.titles import stated_title, title_from
from readladder.crawler.outcome import Outcome, Reason
from readladder.crawler.urls import is_url
from readladder.text.tex.formulas import plain

Book = dict[str, Draft]  # its chapters, by the fragments that tell their ids apart
_OUTLINE = 4  # headings; fewer are a title page


@dataclass(frozen=True)
class Document:
    location: str  # a URL, or an absolute path
    data: bytes
    content_type: str | None = None
    path: str | None = None  # of a local file, below the folder that was added


@dataclass(frozen=True)
class Reading:
    pages: tuple[Page, ...]
    outcome: Outcome
    links: tuple[str, ...] = ()


def read_document(document: Document, settings: ReadingSettings) -> Reading:
    """The document's pages, or the reason why it has none. Nothing is kept between calls."""
    location = document.location
    try:
        format_ = format_of(document.data[:HEAD], location, document.content_type)
        check_size(len(document.data), format_, settings)
        draft = format_.read(document, settings)
        if not isinstance(draft, Draft):
            return Reading(_chapter_pages(document, draft), Outcome(location, Reason.STORED))
        blocks_read = without_back_matter(draft.blocks, format_.web)
        if not (_has_body(blocks_read) or is_url(location)):
            blocks_read = _as_outline(blocks_read)
        if not _has_body(blocks_read):
            raise Skipped(Reason.NO_TEXT, links=draft.links)
        page = _page(document, draft, blocks_read)
    except Skipped as skip:
        return Reading((), Outcome(location, skip.reason, skip.detail), skip.links)
    parts = list(parts_of(blocks_read, settings.part_words)) if format_ is PDF else []
    pages = tuple(_part_pages(page, parts)) if len(parts) > 1 else (page,)
    return Reading(pages, Outcome(location, Reason.STORED), draft.links)


def _has_body(blocks: list[DraftBlock]) -> bool:
    return any(
        each.kind is not Kind.HEADING and any(map(str.isalnum, each.text)) for each in blocks
    )


def _as_outline(blocks: list[DraftBlock]) -> list[DraftBlock]:
    """A file's headings alone are a title and a nested list. On the web they are a site's index."""
    headings = [each for each in blocks if each.kind is Kind.HEADING]
    if len(headings) < _OUTLINE:
        return blocks
    title, *points = headings
    top = min(each.rank for each in points)
    return [title, *(each._replace(kind=Kind.ITEM, level=each.rank - top + 1) for each in points)]


def _page(document: Document, draft: Draft, blocks_read: list[DraftBlock]) -> Page:
    blocks = tuple(each.block for each in blocks_read)
    title = stated_title(draft.title) or title_from(blocks)
    if blocks[0].kind is Kind.HEADING and plain(blocks[0].text) == title:
        blocks = blocks[1:]  # It would be shown and counted twice.
    url = (
        document.location
        if is_url(document.location)
        else original_url(document.location, document.data)
    )
    source = draft.source or host_of(url)
    return Page(
        document.location,
        title,
        blocks,
        url,
        document.path,
        source,
        None,
        draft.date,
        draft.licence,
    )


def _chapter_pages(document: Document, book: Book) -> tuple[Page, ...]:
    pages = []
    for fragment, chapter in book.items():
        blocks = without_back_matter(chapter.blocks, chapter=True)
        if _has_body(blocks):  # A part's title or a plate has a file to itself.
            page = _page(document, chapter, blocks)
            pages.append(replace(page, id=f"{page.id}#{fragment}"))
    if not pages:
        raise Skipped(Reason.NO_TEXT)
    return tuple(pages)


def _part_pages(whole: Page, parts: list[list[DraftBlock]]) -> Iterator[Page]:
    """Each part's address opens the PDF at the sheet where it starts."""
    starts = Counter[int]()
    for part in parts:
        first, last = part[0].sheet, part[-1].sheet
        starts[first] += 1
        anchor = f"#page={first}" + (f"&part={starts[first]}" if starts[first] > 1 else "")
        sheets = f"p. {first}" if first == last else f"pp. {first}–{last}"
        heading = part[0].text if part[0].kind is Kind.HEADING else whole.title
        yield replace(
            whole,
            id=whole.id + anchor,
            title=f"{shorten(heading, 100, placeholder='…')} ({sheets})",
            blocks=tuple(each.block for each in part),
            url=whole.url and whole.url + anchor,
            source=whole.title,
        )

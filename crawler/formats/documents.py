"""From a document's bytes to its pages. Fetched and local documents take this one path."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from textwrap import shorten

from readladder.core.hosts import host_of
from readladder.core.page import Block, Kind, Page, Role
from readladder.core.settings import ReadingSettings
from readladder.crawler.draft import Draft, DraftBlock, Skipped
from readladder.crawler.formats.archived import original_url
from readladder.crawler.formats.back_matter import without_back_matter
from readladder.crawler.formats.detection import HEAD, check_size, format_of
from readladder.crawler.formats.parts import parts_of
from readladder.crawler.formats.table import PDF, Format
from readladder.crawler.formats.titles import may_be_title, stated_title, title_from, title_of_file
from readladder.crawler.original import digest_of
from readladder.crawler.outcome import Outcome, Reason
from readladder.crawler.pictures import ocr
from readladder.crawler.pictures.image import Absent, Image
from readladder.crawler.pictures.links import fields_of, held_link, is_held
from readladder.crawler.urls import is_url
from readladder.text.tex.formulas import plain

Book = dict[str, Draft]  # its chapters, by the fragments that tell their ids apart
Found = dict[str, Image | Absent]  # pictures, by link
READER_FAILED = "readladder failed on it"
_OUTLINE = 4  # headings; fewer are a title page
_LEGIBLE = 200  # CSS pixels; a narrower picture is not one of text


@dataclass(frozen=True)
class Document:
    location: str  # a URL, or an absolute path
    data: bytes
    content_type: str | None = None
    path: str | None = None  # of a local file, below the folder that was added

    @cached_property
    def checksums(self) -> dict[str, int]:
        """Those of its parts, if it is an office file or an e-book."""
        from readladder.crawler.formats.archive import checksums  # It brings lxml.

        return checksums(self.data)


@dataclass(frozen=True)
class Reading:
    pages: tuple[Page, ...]
    outcome: Outcome
    links: tuple[str, ...] = ()
    unread: tuple[str, ...] = ()  # the links of its pictures that may show text


def read_document(
    document: Document,
    settings: ReadingSettings,
    complete: Callable[[list[DraftBlock]], list[DraftBlock]] | None = None,
) -> Reading:
    """The document's pages, or the reason why it has none. Nothing is kept between calls.

    `complete` adds the text of the pictures that an earlier reading left `unread`.
    """
    location, unread = document.location, tuple[str, ...]()
    try:
        format_ = format_of(document.data[:HEAD], location, document.content_type)
        check_size(len(document.data), format_, settings)
        draft = format_.read(document, settings)
        if not isinstance(draft, Draft):
            return Reading(_chapter_pages(document, draft), Outcome(location, Reason.STORED))
        blocks_read = complete(draft.blocks) if complete else draft.blocks
        if not complete:
            unread = _unread(blocks_read, format_, is_url(location))[: settings.max_ocr_pages]
        blocks_read = without_back_matter(blocks_read, format_.web)
        if not (_has_body(blocks_read) or is_url(location)):
            blocks_read = _as_outline(blocks_read)
        if not _has_body(blocks_read):
            raise Skipped(Reason.NO_TEXT, _why_no_text(draft, bool(unread)), draft.links)
        page = _page(document, draft, blocks_read)
    except Skipped as skip:
        return Reading((), Outcome(location, skip.reason, skip.detail), skip.links, unread)
    except Exception as error:  # One file that a reader is unready for must not stop a folder.
        return Reading((), Outcome(location, Reason.UNREADABLE, failure_of(error)))
    parts = list(parts_of(blocks_read, settings.part_words)) if format_ is PDF else []
    pages = tuple(_part_pages(page, parts)) if len(parts) > 1 else (page,)
    return Reading(pages, Outcome(location, Reason.STORED), draft.links, unread)


def failure_of(error: Exception) -> str:
    return f"{READER_FAILED} ({type(error).__name__}); save it again, and report it if it recurs"


def data_link(address: str) -> str:
    """The short link that a page keeps for a picture that is written into it, at a `data:` URL."""
    return held_link(data=digest_of(address.encode(errors="replace")))


def _unread(blocks: list[DraftBlock], format_: Format, fetched: bool) -> tuple[str, ...]:
    """The scans, and then the pasted pictures, which in a site's files are seldom of text."""
    pictures = [block.picture for block in blocks if block.picture and format_.scanned]
    scans = [each.link for each in pictures if each.role is Role.SCAN]
    pasted = [
        each.link
        for each in pictures
        if each.role is Role.FIGURE and is_held(each.link) and not 0 < each.width < _LEGIBLE
        if not fetched and not {"file", "raster"}.isdisjoint(fields_of(each.link))
    ]
    return tuple(dict.fromkeys(scans + pasted))


def _why_no_text(draft: Draft, unread: bool) -> str:
    what = "its text is garbled" if draft.garbled else "it has only pictures, as a scan does"
    if unread and not ocr.is_installed():
        return f"{what}; to have it read by OCR, {ocr.INSTALLING}"
    if unread:
        return f"{what}; `add` it, and it is read by OCR"
    return f"{what}, and no text was recognised" if any(e.picture for e in draft.blocks) else ""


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
    blocks = tuple(_stored(each, document) for each in blocks_read)
    at = next((at for at, block in enumerate(blocks) if not block.picture), 0)
    named = "" if may_be_title(blocks[at]) else title_of_file(document.location)
    title = stated_title(draft.title) or named or title_from(blocks[at:])
    if blocks[at].kind is Kind.HEADING and plain(blocks[at].text) == title:
        blocks = blocks[:at] + blocks[at + 1 :]  # It would be shown and counted twice.
    url = (
        document.location
        if is_url(document.location)
        else draft.url or original_url(document.location, document.data)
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


def _stored(read: DraftBlock, document: Document) -> Block:
    """A link to a part of the file gains its checksum, so that another picture is another page."""
    if not (picture := read.picture):
        return read.block
    if (link := picture.link).startswith("data:"):
        link = data_link(link)
    elif is_held(link) and (name := fields_of(link).get("file")):
        link += f"&sum={document.checksums.get(name.lower(), 0):x}"
    return read.block._replace(picture=picture._replace(link=link))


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
        opening = next((each for each in part if not each.picture), part[0])
        heading = opening.text if opening.kind is Kind.HEADING else whole.title
        yield replace(
            whole,
            id=whole.id + anchor,
            title=f"{shorten(heading, 100, placeholder='…')} ({sheets})",
            blocks=tuple(each.block for each in part),
            url=whole.url and whole.url + anchor,
            source=whole.title,
        )

"""From a document's bytes to its pages. Fetched and local documents take this one path."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from textwrap import shorten

from crawler.hosts import host_of
from crawler.outcome import Outcome, Reason
from crawler.page import Kind, Page
from crawler.reading.back_matter import without_back_matter
from crawler.reading.decoding import decode
from crawler.reading.draft import Draft, Passage, Skipped
from crawler.reading.formats import HEAD, Format, check_size, format_of
from crawler.reading.formulas import plain
from crawler.reading.parts import parts_of
from crawler.reading.plain import blocks_of
from crawler.reading.settings import ReadingSettings
from crawler.reading.titles import stated_title, title_from
from crawler.web.urls import is_url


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
        draft = _draft(document, format_, settings)
        passages = without_back_matter(draft.passages)
        page = _page(document, draft, passages)
    except Skipped as skip:
        return Reading((), Outcome(location, skip.reason, skip.detail), skip.links)
    parts = list(parts_of(passages, settings.part_words)) if format_ is Format.PDF else []
    pages = tuple(_part_pages(page, parts)) if len(parts) > 1 else (page,)
    return Reading(pages, Outcome(location, Reason.STORED), draft.links)


def _draft(document: Document, format_: Format, settings: ReadingSettings) -> Draft:
    """Each format's library is imported only when a document needs it."""
    match format_:
        case Format.HTML:
            from crawler.reading.html.reader import read_html

            return read_html(_markup(document), document.location)
        case Format.MARKDOWN:
            from crawler.reading.markdown import read_markdown

            return read_markdown(decode(document.data))
        case Format.PDF:
            from crawler.reading.pdf import read_pdf

            return read_pdf(document.data, settings)
        case Format.WORD:
            from crawler.reading.word import read_word

            return read_word(document.data, settings)
        case Format.TEXT:
            blocks = blocks_of(decode(document.data))
            return Draft([Passage(kind, text, int(kind is Kind.HEADING)) for kind, text in blocks])


def _markup(document: Document) -> str:
    """A served page is read as a browser would. An editor saves one without changing its tag."""
    from w3lib.encoding import html_to_unicode

    served = document.content_type
    return html_to_unicode(served, document.data)[1] if served else decode(document.data)


def _page(document: Document, draft: Draft, passages: list[Passage]) -> Page:
    blocks = tuple(passage.block for passage in passages)
    if not any(kind is not Kind.HEADING and any(map(str.isalnum, text)) for kind, text in blocks):
        raise Skipped(Reason.NO_TEXT, links=draft.links)
    title = stated_title(draft.title) or title_from(blocks)
    if blocks[0].kind is Kind.HEADING and plain(blocks[0].text) == title:
        blocks = blocks[1:]  # It would be shown and counted twice.
    url = document.location if is_url(document.location) else None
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


def _part_pages(whole: Page, parts: list[list[Passage]]) -> Iterator[Page]:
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
            blocks=tuple(passage.block for passage in part),
            url=whole.url and whole.url + anchor,
            source=whole.title,
        )

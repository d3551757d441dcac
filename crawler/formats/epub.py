"""From an EPUB to a draft for each chapter."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple
from urllib.parse import quote, unquote

from lxml import etree

from readladder.core.settings import ReadingSettings
from readladder.crawler.draft import Draft, DraftBlock, Skipped
from readladder.crawler.formats.archive import Archive, opened, resolved
from readladder.crawler.formats.documents import Book, Document
from readladder.crawler.formats.linked import with_linked
from readladder.crawler.formats.titles import stated_title
from readladder.crawler.html.fragment import read_fragment
from readladder.crawler.html.tree import BLOCKS, Element, parse
from readladder.crawler.outcome import Reason
from readladder.crawler.pictures.links import held_link, local_name
from readladder.crawler.urls import is_url
from readladder.text.characters import tidy
from readladder.text.dates import day_in
from readladder.text.decoding import decode

_DRM = "it is locked with DRM; get a copy without"
# The parts of a book that are about the book. A printed page's number would fuse with a word.
_APPARATUS = {
    *("cover", "titlepage", "title-page", "halftitlepage", "imprint", "copyright-page"),
    *("colophon", "toc", "landmarks", "page-list", "loi", "lot", "index", "pagebreak"),
}
# XHTML may close any element in its opening tag, which HTML takes for one that never ends.
_SELF_CLOSED = re.compile(r"<(?!br\b)([\w:]+)((?:\s[^<>]*)?)/>")
_LONGEST_CHAPTER = 6000  # words
_CUT = "\ufdd1"  # opens a paragraph that stands for the start of a chapter


class _Entry(NamedTuple):
    """A line of the table of contents."""

    file: str
    fragment: str
    label: str
    depth: int


def read_epub(document: Document, settings: ReadingSettings) -> Book:
    with opened(document.data, "EPUB", settings) as archive:
        paths = archive.xml("META-INF/container.xml").xpath("//@full-path")
        package = archive.xml(path := paths[0] if paths else "")
        files = list(_spine(archive, package, path))
        locked = archive.optional_xml("META-INF/encryption.xml").xpath("//@URI")
        if not {resolved(name, "") for name in locked}.isdisjoint(files):  # Fonts may be, alone.
            raise Skipped(Reason.UNREADABLE, _DRM)
        entries: dict[str, list[_Entry]] = {}
        for entry in _contents(archive, package, path):
            entries.setdefault(entry.file, []).append(entry)
        chapters = _chapters(archive, files, entries)
    title = stated_title(package.findtext(".//{*}title", ""))
    date = day_in(package.findtext(".//{*}date", ""))
    return {name: Draft(blocks, label, title, date) for name, (label, blocks) in chapters.items()}


def _spine(archive: Archive, package: Element, path: str) -> Iterator[str]:
    """The files that hold the text, in reading order."""
    items = {item.get("id"): item for item in package.iter("{*}item")}
    guide = (each for each in package.iter("{*}reference") if each.get("type") in _APPARATUS)
    passed = {resolved(link, path) for each in guide if "#" not in (link := each.get("href", ""))}
    for reference in package.iter("{*}itemref"):
        item = items.get(reference.get("idref"), reference)
        name = resolved(item.get("href", ""), path)
        text = "html" in item.get("media-type", "") and "nav" not in item.get("properties", "")
        if text and name in archive and name not in passed:
            passed.add(name)
            yield name


def _contents(archive: Archive, package: Element, path: str) -> Iterator[_Entry]:
    """From EPUB 3's navigation document, or else from the NCX that came before it."""
    items = {resolved(item.get("href", ""), path): item for item in package.iter("{*}item")}
    names = [name for name, item in items.items() if "nav" in item.get("properties", "").split()]
    if names and names[0] in archive:
        links = _tree(archive, names[0]).xpath("(//nav)[1]//a[@href]")
        found = [
            (e.get("href"), e.text_content(), e.xpath("count(ancestor::li[a])")) for e in links
        ]
    else:
        names = [name for name, item in items.items() if "ncx" in item.get("media-type", "")]
        found = [
            (
                link.get("src", ""),
                point.findtext("*/{*}text", ""),
                point.xpath("count(ancestor::*)"),
            )
            for name in names[:1]
            for point in archive.optional_xml(name).iter("{*}navPoint")
            for link in point.iterfind("{*}content")
        ]
    for link, label, depth in found:
        yield _Entry(resolved(link, names[0]), unquote(link.partition("#")[2]), tidy(label), depth)


def _chapters(
    archive: Archive, files: list[str], entries: dict[str, list[_Entry]]
) -> dict[str, tuple[str, list[DraftBlock]]]:
    """Each chapter's label and blocks, by its address in the book.

    One file may hold several chapters, and a long chapter may go on in a file of its own.
    """
    chapters: dict[str, tuple[str, list[DraftBlock]]] = {}
    blocks: list[DraftBlock] = []
    linked = cache(lambda name: decode(archive.read(name)) if name in archive else None)
    # A table of contents may put all the chapters below one line, for the book itself.
    depths = Counter(entry.depth for listed in entries.values() for entry in listed)
    first = min((depth for depth, count in depths.items() if count > 1), default=0)
    for file in files:
        root = _tree(archive, file)
        starts = _starts(entries.get(file, []), first, root)
        _mark_starts(root, starts)
        read = _blocks(root, file, linked)
        tables = 1 + max((block.cell.table for block in blocks if block.cell), default=-1)
        if read and not read[0].text.startswith(_CUT):
            opens = 0 < next((each.rank for each in read if not each.picture), 0) < 3
            if opens or not entries or not chapters:
                chapters[quote(file)] = "", (blocks := [])
        for block in read:
            if block.text.startswith(_CUT):
                entry = starts[int(block.text[1:])]
                name = quote(f"{file}:{entry.fragment}" if len(starts) > 1 else file, safe="/:")
                blocks = chapters.setdefault(name, (entry.label, []))[1]
            else:
                cell = block.cell and block.cell._replace(table=block.cell.table + tables)
                blocks.append(block._replace(anchor="", cell=cell))
    return chapters


def _starts(listed: list[_Entry], first: int, root: Element) -> list[_Entry]:
    """The lines of the contents at which a file is cut: the highest, from the depth `first`.

    The lines below one cut it too, where that one would be too long for a page.
    """
    top = max(first, min((entry.depth for entry in listed), default=0))
    words, before = 0, {}
    for element in root.iter():
        before[element.get("id") or element.get("name")] = words
        words += len(f"{element.text or ''} {element.tail or ''}".split())
    places = [*(before.get(entry.fragment, 0) for entry in listed), words]
    starts, opened = [], list[tuple[int, bool]]()  # each open line's depth, and whether it is cut
    for at, entry in enumerate(listed):
        opened = [each for each in opened if each[0] < entry.depth]
        if is_start := entry.depth <= top or not opened or opened[-1][1]:
            starts.append(entry)
        later = (n for n in range(at + 1, len(listed)) if listed[n].depth <= entry.depth)
        is_long = places[next(later, len(listed))] - places[at] > _LONGEST_CHAPTER
        opened.append((entry.depth, is_start and is_long))
    return starts


def _tree(archive: Archive, file: str) -> Element:
    return parse(_SELF_CLOSED.sub(r"<\1\2></\1>", decode(archive.read(file))) + "<p>")


def _mark_starts(root: Element, starts: list[_Entry]) -> None:
    targets = {e.get("id") or e.get("name"): e for e in root.xpath("//body//*[@id or @name]")}
    for number, entry in enumerate(starts):
        mark = root.makeelement("p")
        mark.text = f"{_CUT}{number}"
        if (target := targets.get(entry.fragment)) is None:
            for body in root.findall("body") if not number else ():
                mark.tail, body.text = body.text, None
                body.insert(0, mark)
            continue
        while target.getparent().tag not in ("body", "div", "section", "article", "main"):
            target = target.getparent()
        target.addprevious(mark)


def _blocks(root: Element, file: str, linked: Callable[[str], str | None]) -> list[DraftBlock]:
    for element in root.xpath("//*[@role or @*[name()='epub:type']]"):
        roles = f"{element.get('epub:type', '')} {element.get('role', '')}".replace("doc-", "")
        if not _APPARATUS.isdisjoint(roles.split()):
            marks = [each for each in element.iter("p") if (each.text or "").startswith(_CUT)]
            element.clear(keep_tail=True)
            element.extend(marks if element.tag in BLOCKS else [])
    markup = with_linked(etree.tostring(root, method="html", encoding=str), file, linked)
    return [_within_book(block, file) for block in read_fragment(markup)]


def _within_book(block: DraftBlock, file: str) -> DraftBlock:
    if not (picture := block.picture):
        return block
    name = local_name(picture.link, file)
    link = held_link(file=name) if name else picture.link
    return block._replace(
        picture=picture._replace(link=link, credit=picture.credit * is_url(picture.credit))
    )

"""From a Word file to HTML, through mammoth, and on to a draft."""

import io
import re
import zipfile

import mammoth
from lxml import etree

from readladder.core.settings import ReadingSettings
from readladder.crawler.draft import Draft
from readladder.crawler.formats.archive import Archive, opened
from readladder.crawler.formats.documents import Document
from readladder.crawler.formats.office.markup import DEEPEST_LIST
from readladder.crawler.formats.office.open_xml import title_of
from readladder.crawler.formats.titles import unless_headed
from readladder.crawler.formats.word.changes import accept_changes
from readladder.crawler.formats.word.covers import blank_covered
from readladder.crawler.formats.word.drawings import main_part, number_drawings
from readladder.crawler.formats.word.elements import paragraph_of, run_of
from readladder.crawler.formats.word.grounds import overlaid, paper_of
from readladder.crawler.formats.word.styles import Lists, Styles, W
from readladder.crawler.formats.word.visible import Rewriter
from readladder.crawler.html.fragment import read_fragment

_STYLE_MAP = "\n".join(
    [
        *(f"p.h{rank} => h{rank}:fresh" for rank in range(1, 7)),
        *(f"p.li{n + 1} => {'ul > li > ' * n}ul > li:fresh" for n in range(DEEPEST_LIST)),
        "p.caption => figcaption:fresh",
        "p.raw => output:fresh",
        "r.marker => data",
        "r.bold => b",
        "u => u",
        "highlight => mark",
        "r.sup => sup",
        "r.sub => sub",
    ]
)
_MARKER = re.compile("<li><data>([^<]*)</data>")
_RAW = re.compile(r"<output>(\d+)</output>")


def read_word(document: Document, settings: ReadingSettings) -> Draft:
    with opened(document.data, "Word", settings) as archive:
        blocks = read_fragment(html_of(archive), typed=True)
        return Draft(blocks, unless_headed(title_of(archive), blocks))


def html_of(archive: Archive) -> str:
    """mammoth gets a file of one part, so no dangling link or broken picture can stop it."""
    main = main_part(archive)
    root, related = archive.xml(main), archive.related(main)
    if (body := root.find(f"{W}body")) is None:
        raise ValueError("no body")
    number_drawings(root)
    kinds = ("footnote", "endnote")
    parts = {kind: archive.optional_xml(related.get(f"{kind}s")) for kind in kinds}
    for part in (root, *parts.values()):
        accept_changes(part)
    blank_covered(root)
    styles = Styles(archive.optional_xml(related.get("styles", "word/styles.xml")))
    rewriter = Rewriter(
        archive,
        related,
        styles,
        Lists(archive.optional_xml(related.get("numbering", "word/numbering.xml")), styles),
        {(kind, note.get(f"{W}id")): note for kind in kinds for note in parts[kind]},
        overlaid(root),
    )
    rewriter.rewrite(body, paper := {"ground": paper_of(root)})
    for mark, note in [each for kind in kinds for each in rewriter.cited.get(kind, [])]:
        rewriter.rewrite(note, paper)
        if len(note) and note[0].tag == f"{W}p":
            runs = [each for each in note[0] if each.tag != f"{W}pPr"]
            note[0] = paragraph_of("li1", [run_of(mark, style="marker"), *runs])
        body.extend(list(note))
    root[:] = [body]
    with zipfile.ZipFile(file := io.BytesIO(), "w") as bare:
        bare.writestr("word/document.xml", etree.tostring(root))
    html = mammoth.convert_to_html(file, style_map=_STYLE_MAP).value
    html = _MARKER.sub(r'<li data-marker="\1">', html)
    return _RAW.sub(lambda match: rewriter.fragments[int(match[1])], html)

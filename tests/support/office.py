"""Office files and e-books for tests, and short forms of the pages that they give."""

import io
import zipfile

import docx

from readladder.core.page import Kind
from readladder.text.tex.formulas import plain


def saved(document):
    document.save(file := io.BytesIO())
    return file.getvalue()


def zipped(parts):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def outline(page):
    """The blocks outside tables, with a "#" for each rank and a "-" for each depth of list."""
    signs = {Kind.HEADING: "#", Kind.ITEM: "-"}
    return [
        " ".join(filter(None, [signs.get(kind, "") * depth, marker, plain(text)]))
        for kind, text, depth, _, marker, cell, *_ in page.blocks
        if not cell
    ]


def grid(page):
    """The rows of the page's one table."""
    cells = {block.cell[1:3]: block.text for block in page.blocks if block.cell}
    rows, columns = (range(max(places) + 1) for places in zip(*cells, strict=True))
    return [[cells.get((row, column), "") for column in columns] for row in rows]


def word_file(title, paragraphs):
    document = docx.Document()
    document.add_heading(title, 0)
    for text in paragraphs:
        document.add_paragraph(text)
    return saved(document)


def ebook(title, chapters):
    """An EPUB with a chapter for each heading and text."""
    names = [f"{number}.xhtml" for number in range(len(chapters))]
    items = "".join(
        f'<item id="{x}" href="{x}" media-type="application/xhtml+xml"/>' for x in names
    )
    spine = "".join(f'<itemref idref="{name}"/>' for name in names)
    pages = (f"<html><body><h1>{a}</h1><p>{b}</p></body></html>" for a, b in chapters.items())
    links = (f'<li><a href="{x}">{a}</a></li>' for x, a in zip(names, chapters, strict=True))
    items += '<item href="toc" properties="nav"/>'
    return zipped(
        {
            "META-INF/container.xml": '<container><rootfile full-path="p.opf"/></container>',
            "p.opf": f"<package><title>{title}</title>{items}{spine}</package>",
            "toc": f"<nav>{''.join(links)}</nav>",
            **dict(zip(names, pages, strict=True)),
        }
    )

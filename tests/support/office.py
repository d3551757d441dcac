"""Office files and e-books for tests, and short forms of the pages that they give."""

import io
import zipfile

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
        for kind, text, depth, _, marker, cell in page.blocks
        if not cell
    ]


def grid(page):
    """The rows of the page's one table."""
    cells = {block.cell[1:3]: block.text for block in page.blocks if block.cell}
    rows, columns = (range(max(places) + 1) for places in zip(*cells, strict=True))
    return [[cells.get((row, column), "") for column in columns] for row in rows]

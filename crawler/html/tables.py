"""Where each cell of a table stands, and whether the table holds data or lays out a page."""

from collections.abc import Iterator

from lxml import etree

from readladder.core.page import Cell
from readladder.crawler.html.tree import Element, text_of
from readladder.text.sentences import has_full_stop

MOST_COLUMNS = 1000  # as in browsers

_ROWS = etree.XPath("tr | *[not(self::table)]/tr")
_LONG_CELL = 500  # characters
_TAGS = {"row": "tr", "cell": "td", "gridcell": "td", "columnheader": "th", "rowheader": "th"}


def write_tables(root: Element) -> None:
    """Give a table that only roles declare its tags, and put a table's foot where it is shown."""
    for element in root.xpath("//*[@role]"):
        role = element.get("role")
        if element.tag in ("div", "span"):
            element.tag = "table" if role in ("table", "grid") else _TAGS.get(role, element.tag)
    for foot in list(root.iter("tfoot")):
        foot.getparent().append(foot)


def cells_of(table: Element, number: int) -> dict[Element, Cell]:
    """Each cell's place, or nothing if the table only lays text out."""
    rows = _ROWS(table)
    places = dict(_placed(rows, number))
    return {} if _lays_out(table, places) else places


def _placed(rows: list[Element], number: int) -> Iterator[tuple[Element, Cell]]:
    free_from: dict[int, int] = {}  # for a column, the first row that no cell above reaches
    for at, row in enumerate(rows):
        column, in_head = 0, row.getparent().tag == "thead"
        for cell in row.iterchildren("td", "th"):
            while free_from.get(column, 0) > at:
                column += 1
            left = len(rows) - at
            down = min(_span(cell, "rowspan") or left, left)
            across = min(_span(cell, "colspan") or 1, max(MOST_COLUMNS - column, 1))
            yield cell, Cell(number, at, column, down, across, in_head or cell.tag == "th")
            if down > 1:
                free_from.update(dict.fromkeys(range(column, column + across), at + down))
            column += across


def _span(cell: Element, name: str) -> int:
    value = cell.get(name, "").strip()[:6]
    return int(value) if value.isdecimal() else 1


def _lays_out(table: Element, places: dict[Element, Cell]) -> bool:
    if table.get("role") in ("presentation", "none"):
        return True
    if table.find("caption") is not None or any(cell.header for cell in places.values()):
        return False
    if next(table.iterdescendants("h1", "h2", "h3", "table"), None) is not None:
        return True
    texts = {cell: " ".join(text_of(element).split()) for element, cell in places.items()}
    lengths = list(map(len, texts.values()))
    if max(lengths, default=0) > max(_LONG_CELL, 0.6 * sum(lengths)):
        return True
    # Sentences in a box, or each beside its picture.
    filled = {cell: text for cell, text in texts.items() if text}
    return len({cell.column for cell in filled}) == 1 and any(map(has_full_stop, filled.values()))

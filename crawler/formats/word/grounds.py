"""The colours that may lie behind a Word file's text, and whether a run is lost on them.

They are handed down as the property "ground": hex digits parted by spaces, or UNKNOWN.
"""

from readladder.crawler.colours import BLACK, blends, colour_of
from readladder.crawler.formats.office.markup import integer
from readladder.crawler.formats.word.drawings import DRAWINGS, is_rule
from readladder.crawler.formats.word.styles import UNKNOWN, Properties, W, is_on, properties_in
from readladder.crawler.html.tree import Element

_LINE = 150_000  # EMU: no paragraph is lower than these 12 points
_PAGE = 60  # paragraphs
# Word's names, where CSS means another colour by them.
_HIGHLIGHTS = {
    "green": "lime", "darkYellow": "olive", "darkGray": "gray", "lightGray": "silver",
    "darkBlue": "navy", "darkRed": "maroon", "darkGreen": "green", "darkCyan": "teal",
    "darkMagenta": "purple",
}  # fmt: skip
_SCHEME = {"bg1": "FFFFFF", "lt1": "FFFFFF", "tx1": "000000", "dk1": "000000"}


def is_lost(run: Properties) -> bool:
    """Text with no colour of its own turns white on dark shading, but not under a highlighter."""
    if any(is_on(run, effect) for effect in ("outline", "shadow", "textOutline", "textFill")):
        return False
    stated = run.get("color", "auto")
    if is_on(run, "highlight"):
        ground = colour_of(_HIGHLIGHTS.get(run["highlight"], run["highlight"]))
        return blends(BLACK if stated == "auto" else colour_of(stated), [ground])
    grounds = (run.get("shd") or run.get("ground", UNKNOWN)).split()
    return blends(colour_of(stated), map(colour_of, grounds))


def paper_of(root: Element) -> str:
    if (paper := root.find(f"{W}background")) is None:
        return "FFFFFF"
    return UNKNOWN if len(paper) else str(paper.get(f"{W}color", UNKNOWN))


def overlaid(root: Element) -> set[Element]:
    """The paragraphs that a floating drawing may lie behind. Text flows around the others."""
    paragraphs, found = list(root.iter(f"{W}p")), set[Element]()
    for at, paragraph in enumerate(paragraphs):
        for drawing in (e for run in paragraph.iterfind(f"{W}r") for e in run if e.tag in DRAWINGS):
            if reach := _reach(drawing):
                found.update(paragraphs[max(at - reach, 0) : at + reach + 1])
    return found


def _reach(drawing: Element) -> int:
    """How many paragraphs away from its own it may lie."""
    if (anchor := drawing.find("{*}anchor")) is None:
        return _PAGE * bool(drawing.xpath("*[contains(@style, 'absolute')]"))
    if anchor.find("{*}wrapNone") is None or is_rule(drawing):
        return 0
    offset = anchor.find("{*}positionV[@relativeFrom='paragraph']/{*}posOffset")
    if offset is None or (extent := anchor.find("{*}extent")) is None:
        return _PAGE
    return min((abs(integer(offset.text)) + integer(extent.get("cy"))) // _LINE + 1, _PAGE)


def box_ground(box: Element) -> str:
    """That of a text box. One with no plain fill of its own may lie on a picture."""
    shape = next(box.iterancestors("{*}wsp"), box)
    for colour in shape.iterfind("{*}spPr/{*}solidFill/*"):
        if not len(colour):
            return str(_SCHEME.get(colour.get("val"), colour.get("val", UNKNOWN)))
    return UNKNOWN


def cell_ground(cell: Element, fills: dict[str, str], outer: str) -> str:
    """`fills` are those of its table's style, by the part of the table that each is for."""
    row = cell.getparent()
    stated = (cell.find(f"{W}tcPr"), row.find(f"{W}tblPrEx"), row.getparent().find(f"{W}tblPr"))
    if own := next(filter(None, (properties_in(each).get("shd") for each in stated)), ""):
        return own
    applies = {
        "firstRow": next(row.itersiblings(row.tag, preceding=True), None) is None,
        "lastRow": next(row.itersiblings(row.tag), None) is None,
        "firstCol": next(cell.itersiblings(cell.tag, preceding=True), None) is None,
        "lastCol": next(cell.itersiblings(cell.tag), None) is None,
    }
    return " ".join({outer, *(fill for part, fill in fills.items() if applies.get(part, True))})

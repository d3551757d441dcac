"""What lies under an opaque shape or picture on a slide, such as an answer."""

from collections.abc import Callable, Iterator
from itertools import accumulate
from math import ceil

from readladder.crawler.formats.office.markup import integer
from readladder.crawler.formats.office.open_xml import POINT, A, R, is_filled
from readladder.crawler.formats.powerpoint.shapes import Frame, P, frame_of, placeholder_of
from readladder.crawler.html.tree import Element

_INSETS = 91_440, 45_720  # between a frame and its text
_BOXES = ("rect", "roundRect", "flowChartProcess", "flowChartAlternateProcess")


def opaque_frame(shape: Element, is_opaque: Callable[[str], bool]) -> Frame | None:
    """What the shape hides for good. `is_opaque` tells that of a picture, by its link's id."""
    own = shape.find(f"{P}spPr")
    if own is None or own.find(f"{A}xfrm[@rot]") is not None or shape.xpath("*/*[@hidden='1']"):
        return None
    frame, outline = frame_of(shape), own.find(f"{A}prstGeom")
    if outline is not None and outline.get("prst") not in _BOXES:  # Its middle is covered.
        left, top, width, height = frame
        inner = Frame(
            left + width * 3 // 20, top + height * 3 // 20, width * 7 // 10, height * 7 // 10
        )
        if outline.get("prst") not in ("ellipse", "cloud"):
            return None
        frame = inner
    if (blip := shape.find(f"{P}blipFill/{A}blip")) is not None:
        tinted = next(blip.iter(f"{A}alphaModFix", f"{A}clrChange"), None) is not None
        return frame if not tinted and is_opaque(blip.get(f"{R}embed", "")) else None
    return frame if outline is not None and is_filled(shape) else None


def blank_covered(shape: Element, frame: Frame, covers: list[Frame]) -> bool:
    """Empty the paragraphs that lie under a cover, and say whether all of the shape does."""
    if any(cover.holds(frame.within(*_INSETS)) for cover in covers):
        return True
    body = shape.find(f"{P}txBody")
    if covers and body is not None and not placeholder_of(shape):  # Else a layout sets its type.
        _blank_paragraphs(body, frame, covers)
    for table in shape.iterfind(f"*/*/{A}tbl") if covers else ():
        for cell, place in _cells(table, frame):
            _blank_paragraphs(cell, place, covers)
    return False


def _cells(table: Element, frame: Frame) -> Iterator[tuple[Element, Frame]]:
    """The text of each cell, and where it stands."""
    widths = [integer(each.get("w")) for each in table.iterfind(f"{A}tblGrid/{A}gridCol")]
    top = frame.top
    for row in table.iterfind(f"{A}tr"):
        lefts, height = accumulate(widths, initial=frame.left), integer(row.get("h"))
        for cell, left, width in zip(row.iterfind(f"{A}tc"), lefts, widths, strict=False):
            if (body := cell.find(f"{A}txBody")) is not None:
                yield body, Frame(left, top, width, height)
        top += height


def _blank_paragraphs(body: Element, frame: Frame, covers: list[Frame]) -> None:
    area, stated = frame.within(*_INSETS), body.find(f"{A}bodyPr")
    wraps = stated is None or stated.get("wrap") != "none"
    paragraphs = [(each, *_extent(each, area.width * wraps)) for each in body.iterfind(f"{A}p")]
    spare = area.height - sum(height for *_, height in paragraphs)
    top = area.top + {"ctr": spare // 2, "b": spare}.get("".join(body.xpath("*/@anchor")), 0)
    for paragraph, width, height in paragraphs:
        spare = area.width - width
        left = {"ctr": spare // 2, "r": spare}.get("".join(paragraph.xpath("*/@algn")), 0)
        lines = Frame(area.left + left, top, width, height).within(0, min(height // 4, _INSETS[1]))
        if any(cover.holds(lines) for cover in covers):
            paragraph.clear()
        top += height


def shares_covered(frame: Frame, covers: list[Frame]) -> tuple[float, ...]:
    """The left, top, right and bottom of each cover on a picture, as shares of that."""
    return tuple(
        round((edge - frame[axis]) / (frame[axis + 2] or 1), 3)
        for cover in covers
        if cover.meets(frame)
        for axis, edge in zip((0, 1, 0, 1), (*cover[:2], cover.right, cover.bottom), strict=True)
    )


def _extent(paragraph: Element, room: int) -> tuple[int, int]:
    """About how wide and high it is, with letters of half an em, if it wraps at `room`."""
    size = max(map(integer, paragraph.xpath("*/*/@sz")), default=1800) * POINT // 100
    width = len("".join(paragraph.itertext()).strip()) * size * 9 // 20
    lines = max(ceil(width / room) if room > 0 else 1, 1 + len(paragraph.findall(f"{A}br")))
    return min(width, room or width), lines * size * 6 // 5

"""A slide's shapes, and where they stand."""

from typing import NamedTuple

from readladder.crawler.formats.office.markup import integer
from readladder.crawler.formats.office.open_xml import SCHEMAS, A
from readladder.crawler.html.tree import Element

P = f"{{{SCHEMAS}/presentationml/2006/main}}"
SHAPES = {f"{P}{name}" for name in ("sp", "grpSp", "graphicFrame", "pic", "cxnSp")}
MOST_SHAPES = 500  # A slide with more holds a drawing.


class Frame(NamedTuple):
    """All is 0 where the layout sets it."""

    left: int
    top: int
    width: int
    height: int

    @property
    def right(self) -> int:
        return self.left + self.width

    @property
    def bottom(self) -> int:
        return self.top + self.height

    def within(self, across: int, down: int) -> "Frame":
        return Frame(
            self.left + across, self.top + down, self.width - 2 * across, self.height - 2 * down
        )

    def meets(self, other: "Frame") -> bool:
        across = self.left < other.right and other.left <= self.right
        return across and self.top < other.bottom and other.top <= self.bottom

    def holds(self, other: "Frame") -> bool:
        return self.joined(other) == self

    def joined(self, other: "Frame") -> "Frame":
        left, top = min(self.left, other.left), min(self.top, other.top)
        return Frame(
            left, top, max(self.right, other.right) - left, max(self.bottom, other.bottom) - top
        )


def shapes_of(slide: Element) -> list[Element]:
    return [each for each in slide.iterfind(f"{P}cSld/{P}spTree/*") if each.tag in SHAPES]


def placeholder_of(shape: Element) -> dict[str, str]:
    """The "type" and the "idx" of the layout's place that the shape fills, if it fills one."""
    found = shape.find(f"*/{P}nvPr/{P}ph")
    return {} if found is None else {"type": "obj", "idx": "0", **found.attrib}


def frame_of(shape: Element) -> Frame:
    frames = shape.findall(f"*/{A}xfrm") + shape.findall(f"{P}xfrm")
    values = {k: v for frame in frames for each in frame[:2] for k, v in each.items()}
    return Frame(*(integer(values.get(name)) for name in ("x", "y", "cx", "cy")))


def inherited_frame(shape: Element, shapes: list[Element]) -> Frame | None:
    """Its own frame, or that of its place among the layout's `shapes`. None if it is unknown."""
    if (frame := frame_of(shape)).width or not (own := placeholder_of(shape)):
        return frame
    wanted = [("idx", own["idx"]), ("type", own["type"].replace("obj", "body"))]
    frames = (frame_of(e) for k, v in wanted for e in shapes if placeholder_of(e).get(k) == v)
    return next((frame for frame in frames if frame.width), None)

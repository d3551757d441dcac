"""A slide's shapes, and where they stand."""

from typing import NamedTuple

from readladder.crawler.formats.office.markup import integer
from readladder.crawler.formats.office.open_xml import SCHEMAS, A
from readladder.crawler.html.tree import Element

P = f"{{{SCHEMAS}/presentationml/2006/main}}"
SHAPES = {f"{P}{name}" for name in ("sp", "grpSp", "graphicFrame", "pic")}


class Frame(NamedTuple):
    """All is 0 where the layout sets it."""

    left: int
    top: int
    width: int
    height: int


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

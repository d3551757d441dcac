"""Text in the colour of what lies behind it on a slide, such as answers in white."""

from readladder.crawler.colours import blends, colour_of
from readladder.crawler.formats.office.open_xml import A
from readladder.crawler.formats.powerpoint.shapes import (
    MOST_SHAPES,
    Frame,
    P,
    inherited_frame,
    shapes_of,
)
from readladder.crawler.html.tree import Element

_UNKNOWN = "?"  # a picture, or a gradient
_FILLS = [f"{A}{name}Fill" for name in ("no", "solid", "grad", "blip", "patt", "grp")]


def blank_unseen(slide: Element, layout: Element, master: Element, theme: Element) -> None:
    """Leave a space for each such run. Text stays wherever its ground is in doubt."""
    layers = [slide, layout, master]
    shapes = [shape for layer in layers for shape in shapes_of(layer)]
    if (
        next(slide.iter(f"{A}solidFill", f"{A}highlight"), None) is None
        or len(shapes) > MOST_SHAPES
    ):
        return
    palette = _palette(layers, theme)
    painted = [(_place(e, shapes), fills) for e in shapes if (fills := _fills(e, palette))]
    animated = set(slide.xpath("//@spid"))  # A click may change their colour.
    for shape in shapes_of(slide):
        if not animated.isdisjoint(each.get("id") for each in shape.iter(f"{P}cNvPr")):
            continue
        place = _place(shape, shapes)
        behind = (fills for frame, fills in painted if _overlap(place, frame))
        ground = {_background(layers, palette)}.union(*behind)
        if shape.tag == f"{P}sp":
            ground = _fills(shape, palette) or ground
        for run in shape.iter(f"{A}r"):
            own = _own_ground(run, palette) or ground
            if _is_lost(_ink(run, shape, palette), own) and not _is_set_off(run, shape):
                run[:] = [run.makeelement(f"{A}t")]
                run[0].text = " "


def _is_lost(ink: str, grounds: set[str]) -> bool:
    """A tint is lost on the very same tint."""
    same = grounds == {ink} and _UNKNOWN not in ink
    return same or blends(colour_of(ink), map(colour_of, grounds))


def _ink(run: Element, shape: Element, palette: dict[str, str]) -> str:
    """A placeholder, a table or a shape's style may hand down a colour other than the theme's."""
    if (stated := next(run.iterfind(f"{A}rPr/{A}solidFill"), None)) is not None:
        return _colour(stated, palette)
    handed = [f".//{P}ph", f".//{A}tbl", f".//{A}fontRef/*", f".//{A}defRPr/*", f".//{A}gradFill"]
    if run.find(f"{A}rPr/{A}highlight") is not None:
        handed = handed[2:]  # The theme's text colour is then the only one that can be lost.
    is_plain = all(shape.find(each) is None for each in handed)
    return palette.get("tx1", _UNKNOWN) if is_plain else _UNKNOWN


def _own_ground(run: Element, palette: dict[str, str]) -> set[str]:
    """Its highlight or its cell's fill."""
    cells = (cell.find(f"{A}tcPr/{A}solidFill") for cell in run.iterancestors(f"{A}tc"))
    fills = [each for each in (run.find(f"{A}rPr/{A}highlight"), *cells) if each is not None]
    return {_colour(each, palette) for each in fills[:1]}


def _palette(layers: list[Element], theme: Element) -> dict[str, str]:
    """The colour that each name stands for."""
    palette = {"white": "FFFFFF", "black": "000000"}
    for each in theme.iterfind(f"*/{A}clrScheme/*/*"):
        name = each.getparent().tag.removeprefix(A)
        palette[name] = each.get("lastClr") or each.get("val", _UNKNOWN)
    maps = (e for layer in layers for e in layer.iter(f"{A}overrideClrMapping", f"{P}clrMap"))
    return palette | {name: palette.get(value, _UNKNOWN) for name, value in next(maps, {}).items()}


def _colour(fill: Element | None, palette: dict[str, str]) -> str:
    if fill is None or len(fill) != 1:
        return _UNKNOWN
    value = fill[0].get("val", _UNKNOWN)
    base = str(value if fill[0].tag == f"{A}srgbClr" else palette.get(value, _UNKNOWN)).upper()
    return base + "".join(f" {each.tag}={each.get('val')}" for each in fill[0])


def _background(layers: list[Element], palette: dict[str, str]) -> str:
    for layer in layers:
        for stated in layer.iterfind(f"{P}cSld/{P}bg/*"):
            solid = stated.get("idx") == "1001"  # the first of the theme's backgrounds
            return _colour(stated if solid else stated.find(f"{A}solidFill"), palette)
    return "FFFFFF" if len(layers[-1]) else _UNKNOWN  # The master may be missing.


def _fills(shape: Element, palette: dict[str, str]) -> set[str]:
    """The colours that a shape, or the shapes in a group, are filled with."""
    fills = {_UNKNOWN for _ in shape.iter(f"{P}pic", f"{P}graphicFrame")}
    for own in shape.iter(f"{P}spPr"):
        fill = next(own.iterchildren(*_FILLS), None)
        styled = any(each.get("idx") != "0" for each in own.iterfind(f"../{P}style/{A}fillRef"))
        if styled if fill is None else fill.tag != f"{A}noFill":
            fills.add(_colour(fill, palette))
    return fills


def _is_set_off(run: Element, shape: Element) -> bool:
    """By an outline or a shadow, or as a link, which has a colour of its own."""
    marks = ("ln/*/*", "effectLst/*", "hlinkClick")
    shadowed = shape.find(f"{P}spPr/{A}effectLst/*") is not None
    return shadowed or any(run.find(f"{A}rPr/{A}{mark}") is not None for mark in marks)


def _place(shape: Element, shapes: list[Element]) -> Frame | None:
    """Its frame or that of its place in the layout, or None if it is unknown or turned."""
    turned = shape.find(f"*/{A}xfrm[@rot]") is not None
    return None if turned else inherited_frame(shape, shapes)


def _overlap(a: Frame | None, b: Frame | None) -> bool:
    return a is None or b is None or a.meets(b)

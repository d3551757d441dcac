"""Takes out the text of a page that has the colour of its background."""

from readladder.crawler.colours import BLACK, WHITE, Colour, blends, colour_of
from readladder.crawler.html.styles import Style
from readladder.crawler.html.tree import BLOCKS, Element

_CLEAR = ("", "none", "transparent", "initial", "unset")
_OWN_COLOURS = ("a", "button", "mark", "select")  # A browser gives them theirs.

_Paint = tuple[Colour | None, Colour | None]  # ink and ground


def remove_blending(root: Element, styles: dict[Element, Style], has_all_its_style: bool) -> None:
    """A sheet or a script that we lack may colour anything.

    On such a page, only an element that states both its colours is judged.
    """
    paints: dict[Element, _Paint] = {}
    if has_all_its_style:
        for element in root.iter():
            outer = paints.get(element.getparent(), (BLACK, WHITE))
            plain = element not in styles and not element.attrib and element.tag not in _OWN_COLOURS
            paints[element] = outer if plain else _paint(element, styles.get(element, {}), outer)
    else:
        inline = (each for each in styles if each.tag not in BLOCKS or not len(each))
        paints = {each: _paint(each, styles[each], (None, None)) for each in inline}
    lost = {paint for paint in set(paints.values()) if blends(paint[0], paint[1:])}
    places = [
        place
        for element, paint in paints.items()
        if paint in lost
        for place in [(element, "text"), *((child, "tail") for child in element)]
    ]
    length = sum(len((getattr(*place) or "").strip()) for place in places)
    # A page that is all lost is coloured by some rule that we can't follow.
    if length and length < 0.8 * root.xpath("string-length(normalize-space())"):
        for place in places:
            setattr(*place, " " * (" " in (getattr(*place) or "")))


def _paint(element: Element, style: Style, outer: _Paint) -> _Paint:
    ink, ground = outer
    stated = style.get("color") or element.get("text" if element.tag == "body" else "color")
    if stated and stated not in ("inherit", "currentcolor"):
        ink = colour_of(stated)
    elif element.tag in _OWN_COLOURS:
        ink = None
    if style.get("text-shadow", "none") != "none":
        ink = None
    fill = style.get("background") or element.get("bgcolor", "")
    if element.get("background") or style.get("background-image", "none") != "none":
        ground = None
    elif fill not in _CLEAR:
        ground = ink if fill == "currentcolor" else colour_of(fill)
    elif "position" in style or element.tag in _OWN_COLOURS[1:]:  # It may lie over anything.
        ground = None
    return ink, ground

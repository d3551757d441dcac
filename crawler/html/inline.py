"""Markup within a line that changes its meaning (powers, indices, bars, fractions), as text."""

import re

from lxml import etree

from readladder.crawler.draft import BLANK, END_UNDERLINE, UNDERLINE
from readladder.crawler.html.fractions import denominator, is_ruled, name_stacked, write_fraction
from readladder.crawler.html.styles import Style, decoration
from readladder.crawler.html.tree import (
    BLOCKS,
    Element,
    classes_of,
    enclose,
    holds_blocks,
    overwrite,
    settable,
    text_beside,
    text_of,
)
from readladder.text.scripts import barred, rooted, shifted
from readladder.text.symbol_font import in_unicode, is_symbol_font

EMPHASIS = "data-emphasis"

_HEAVY = re.compile("bold|[6-9]00")
_LONGEST = 120  # characters; more is small print, or a tag that was never closed
_LENGTH = re.compile(r"(-?\d*\.?\d+)(em|ex|rem|px|pt|%)")
_SHIFT = {"em": 0.15, "rem": 0.15, "ex": 0.3, "px": 2.5, "pt": 2, "%": 15}  # the least that shows
_SMALLER = re.compile(r"(?:x+-)?small(?:er)?|0?\.\d+r?em|\d\d(?:\.\d+)?%|(?:\d|1[01])(\.\d+)?p[xt]")
_SIGNS = re.compile(r" ?(?:[°%‰±−≤≥≈√′″$€£]|[°µμ]?[A-Za-z]{1,3}(?:/[A-Za-z]{1,3})?[²³]?) ?")
_APART = re.compile(r"block|flex|grid|list-item|table.*")
_FAMILY = re.compile(r"(?:^|\s)[\d.]+(?:p[xt]|r?em|%)\S* +(.*)")  # in the shorthand `font`
_EDGES = {"top": True, "text-top": True, "bottom": False, "text-bottom": False}
_IN_A_LINK = etree.XPath("boolean(ancestor-or-self::a[@href] | .//a[@href] | ancestor::h1)")
_IN_A_FORMULA = re.compile(r"\\[(\[][^)\]]*$")
_WORDS = re.compile(r"\S(?:.*\S)?", re.DOTALL)
_TAGS = ("sup", "sub", "font", "u")
_NUMERALS = {
    "decimal": "1",
    "lower-roman": "i",
    "upper-roman": "I",
    "disc": "disc",
    "lower-alpha": "a",
    "lower-latin": "a",
    "upper-alpha": "A",
    "upper-latin": "A",
}


def write_inline(root: Element, styles: dict[Element, Style]) -> None:
    """Inner elements come first, so that a power of a power keeps both."""
    name_stacked(root, styles)
    marked = [each for each in root.iter() if _is_marked(each, styles)]
    _respell(root, marked, styles)
    fractions = {above: below for above in marked if (below := denominator(above)) is not None}
    denominators = set(fractions.values())
    listings = set(root.xpath("//pre/code"))  # A space would shift their first line.
    for element in reversed(marked):
        style = styles.get(element, {})
        _write_added(element, style)
        _name_emphasis(element, style)
        if _is_line_number(element, style):
            overwrite(element, " ")
        raised, over = _is_raised(element, style), _has_bar(element, style)
        if element in fractions:
            write_fraction(element, fractions[element])
        elif element.tag in BLOCKS or element in denominators or element in listings:
            pass
        elif (raised is not None or over) and not holds_blocks(element):
            before = element.getprevious()
            # An editor may cut one exponent into several runs.
            if not over and _is_raised_too(before, raised, styles):
                enclose(before, "", text_of(element))
                overwrite(element)
            else:
                _write_shifted(element, raised, over)
        elif _APART.fullmatch(_display(style)):
            enclose(element, " ", " ")
        elif style and not holds_blocks(element):
            enclose(element, *(" " * _has_gap(style, side) for side in ("left", "right")))
        _part_children(element, style)
    for element in reversed(marked):
        _write_underline(element, styles.get(element, {}))


def _is_marked(element: Element, styles: dict[Element, Style]) -> bool:
    if element in styles or element.tag in _TAGS or element.get("class"):
        return True
    parent = element.getparent()
    return parent is not None and "frac" in parent.get("class", "")


def _write_underline(element: Element, style: Style) -> None:
    """A line under nothing is a blank to fill in. One under words may be what a task is about."""
    underlined = element.tag == "u" or "underline" in decoration(style)
    ruled = re.search("solid|dotted|dashed", style.get("border-bottom", ""))
    if not (underlined or ruled) or element.tag in BLOCKS or holds_blocks(element):
        return
    text = text_of(element)
    if not text.strip() and element.find(".//img") is None:
        if len(text) > 2 or "\t" in text or {"width", "min-width"} & style.keys():
            overwrite(element, BLANK)
    elif underlined and not (_IN_A_LINK(element) or _IN_A_FORMULA.search(text_beside(element))):
        for text_node in element.xpath(".//text()[normalize-space()]"):
            marked = _WORDS.sub(rf"{UNDERLINE}\g<0>{END_UNDERLINE}", settable(text_node))
            if not any(sign in text_node for sign in ("\\", "$", BLANK)):
                setattr(text_node.getparent(), "tail" if text_node.is_tail else "text", marked)


def _name_emphasis(element: Element, style: Style) -> None:
    """Say in an attribute what the style makes of it, whatever its tag."""
    if "font-weight" in style or "font-style" in style:
        weight = style.get("font-weight", "bold" * (element.tag in ("b", "strong")))
        slant = style.get("font-style", "italic" * (element.tag in ("i", "em")))
        named = ["bold"] * bool(_HEAVY.match(weight)) + ["italic"] * (slant == "italic")
        element.set(EMPHASIS, " ".join(named))


def _is_line_number(element: Element, style: Style) -> bool:
    """A number that is set in the margin beside a line of verse."""
    aside = style.get("float") in ("left", "right") or style.get("position") == "absolute"
    if not aside or len(element) or not (number := (element.text or "").strip()).isdecimal():
        return False
    beside = text_beside(element) + text_beside(element, after=True)
    return len(number) < 6 and int(number) % 5 == 0 and beside.count(" ") > 1


def _display(style: Style) -> str:
    return style.get("display") or style.get("layout", "")


def _has_gap(style: Style, side: str) -> bool:
    """Whether the style leaves white on that side of an element in a line."""
    if style.get("float") == "right" or (_display(style) == "inline-block" and "width" in style):
        return side == "right" or "float" in style
    gaps = (_LENGTH.fullmatch(style.get(f"{name}-{side}", "")) for name in ("margin", "padding"))
    return any(gap and float(gap[1]) >= 2 * _SHIFT[gap[2]] for gap in gaps)


def _is_raised_too(
    element: Element | None, raised: bool | None, styles: dict[Element, Style]
) -> bool:
    if element is None or element.tail or len(element) or len(element.text or "") not in (1, 2, 3):
        return False
    return _is_raised(element, styles.get(element, {})) is raised


def _write_added(element: Element, style: Style) -> None:
    """What a style shows that the text doesn't hold: a list's numerals or a unit."""
    listed = style.get("list-style-type") or style.get("list-style", "")
    for word in re.findall("[a-z-]+", f"{listed} {style.get('before', '')}"):
        if word in _NUMERALS:
            element.set("type", _NUMERALS[word])
    added = [style.get(side, "") for side in ("before", "after")]
    if any(added := [each if _SIGNS.fullmatch(each) else "" for each in added]):
        enclose(element, *added)


def _write_shifted(element: Element, raised: bool | None, over: bool) -> None:
    if len(text := text_of(element)) > _LONGEST:
        enclose(element, " ", " ")
        return
    before, after = text_beside(element), element.getnext()
    if over:
        text = rooted(text) if before.rstrip().endswith(("√", "∛", "∜")) else barred(text)
    if raised is not None:
        text = shifted(text, raised, before)
        # A power is set over an index by a line break in a small box.
        stacked = after is not None and after.tag == "br" and not (element.tail or after.tail)
        if stacked and element.getparent().tag not in BLOCKS and after.getnext() is not None:
            overwrite(after)
    overwrite(element, text)


def _is_raised(element: Element, style: Style) -> bool | None:
    """True if it is raised, False if it is lowered, and None if it is on the line."""
    align = style.get("font-variant-position") or style.get("vertical-align", "")
    if element.tag in ("sup", "sub") or align in ("super", "sub"):
        return align == "super" or (element.tag == "sup" and align != "sub")
    named = {"sup", "superscript", "sub", "subscript"}.intersection(classes_of(element))
    if not (named or align or "position" in style) or element.tag in BLOCKS:
        return None
    attached = len(text_of(element)) < 6 and bool(text_beside(element)[-1:].strip())
    if named and attached:
        return min(named).startswith("sup")
    # Boxes and icons are shifted too, but they stand apart or their type is no smaller.
    smaller = element.tag == "small" or _SMALLER.fullmatch(style.get("font-size", ""))
    if not (smaller or attached) or len(element):
        return None
    if align in _EDGES:
        return _EDGES[align] if smaller and attached else None
    shifts = [(align, 1)]
    if style.get("position") == "relative":
        shifts += (style.get("top", ""), -1), (style.get("bottom", ""), 1)
    for value, upwards in shifts:
        if (length := _LENGTH.fullmatch(value)) and abs(float(length[1])) >= _SHIFT[length[2]]:
            return float(length[1]) * upwards > 0
    return None


def _has_bar(element: Element, style: Style) -> bool:
    if "overline" in decoration(style):
        return True
    ruled = element.tag not in BLOCKS and is_ruled(style, "top") and not is_ruled(style, "bottom")
    return ruled and style.get("display", "inline") == "inline" and element.tag != "a"


def _part_children(element: Element, style: Style) -> None:
    """The children of a flex box or a grid stand apart, whatever their tags."""
    if re.search("flex|grid", _display(style)):
        for child in element:
            enclose(child, " ", " ")


def _respell(root: Element, marked: list[Element], styles: dict[Element, Style]) -> None:
    """The Symbol font shows other characters than its text has: "m" is µ."""
    fonts = {each: font for each in marked if (font := _font(each, styles.get(each, {})))}
    if not any(map(is_symbol_font, set(fonts.values()))):
        return
    for each in root.iter():
        outer = fonts.get(each.getparent(), "")
        font = fonts.setdefault(each, "" if each.tag in BLOCKS else outer)
        if outer and each.tail:
            each.tail = settable(in_unicode(each.tail, outer))
        if font and each.text and "\\(" not in each.text:
            each.text = settable(in_unicode(each.text, font))


def _font(element: Element, style: Style) -> str:
    shorthand = _FAMILY.search(style.get("font", ""))
    families = style.get("font-family") or (shorthand[1] if shorthand else element.get("face", ""))
    return str(families).partition(",")[0]

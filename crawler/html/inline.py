"""Markup within a line that changes its meaning (powers, indices, bars, fractions), as text."""

import re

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
from readladder.text.scripts import barred, fraction, rooted, shifted
from readladder.text.symbol_font import from_symbol_font

_LONGEST = 120  # characters; more is small print, or a tag that was never closed
_ABOVE, _BELOW = {"num", "numerator"}, {"den", "denom", "denominator"}
_LENGTH = re.compile(r"(-?\d*\.?\d+)(em|ex|rem|px|pt|%)")
_SHIFT = {"em": 0.15, "rem": 0.15, "ex": 0.3, "px": 2.5, "pt": 2, "%": 15}  # the least that shows
_SMALLER = re.compile(r"(?:x+-)?small(?:er)?|0?\.\d+r?em|\d\d(?:\.\d+)?%|(?:\d|1[01])(\.\d+)?p[xt]")
_SIGNS = re.compile(r" ?(?:[°%‰±−≤≥≈√′″$€£]|[°µμ]?[A-Za-z]{1,3}[²³]?) ?")
_APART = re.compile(r"block|flex|grid|list-item|table.*")
_TAGS = ("sup", "sub", "font")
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
    for element in reversed(list(root.iter())):
        style = styles.get(element, {})
        if not (style or element.tag in _TAGS or element.get("class")):
            continue
        for word in (style.get("list-style-type") or style.get("list-style", "")).split():
            if word in _NUMERALS:
                element.set("type", _NUMERALS[word])
        if _write_fraction(element, styles) or element.tag in BLOCKS:
            _part_children(element, style)
            continue
        if "symbol" in (style.get("font-family", "") or element.get("face", "")).lower()[:7]:
            _respell(element)
        added = [style.get(side, "") for side in ("before", "after")]
        if any(added := [each if _SIGNS.fullmatch(each) else "" for each in added]):
            enclose(element, *added)
        raised = _is_raised(element, style)
        over = _has_bar(element, style)
        if (raised is not None or over) and not holds_blocks(element):
            _write_shifted(element, raised, over)
        elif _APART.fullmatch(style.get("display", "")):
            enclose(element, " ", " ")
        _part_children(element, style)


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
    element.set("data-written", "")


def _is_raised(element: Element, style: Style) -> bool | None:
    """True if it is raised, False if it is lowered, and None if it is on the line."""
    align = style.get("vertical-align", "")
    if element.tag in ("sup", "sub") or align in ("super", "sub"):
        return align == "super" or (element.tag == "sup" and align != "sub")
    named = {"sup", "superscript", "sub", "subscript"}.intersection(classes_of(element))
    if named and len(text_of(element)) < 6 and text_beside(element)[-1:].strip():
        return min(named).startswith("sup")
    # Boxes and icons are shifted too, but their type is no smaller.
    if not _SMALLER.fullmatch(style.get("font-size", "")) or len(element):
        return None
    shifts = [(align, 1)]
    if style.get("position") == "relative":
        shifts += (style.get("top", ""), -1), (style.get("bottom", ""), 1)
    for value, upwards in shifts:
        if (length := _LENGTH.fullmatch(value)) and abs(float(length[1])) >= _SHIFT[length[2]]:
            return float(length[1]) * upwards > 0
    return None


def _has_bar(element: Element, style: Style) -> bool:
    if "overline" in decoration(style) or "overline" in classes_of(element):
        return True
    ruled = _is_ruled(style, "top") and not _is_ruled(style, "bottom")
    return ruled and style.get("display", "inline") == "inline" and element.tag != "a"


def _is_ruled(style: Style, side: str) -> bool:
    return "solid" in style.get(f"border-{side}", "")


def _write_fraction(element: Element, styles: dict[Element, Style]) -> bool:
    """Write the element as a fraction if it holds one part over another."""
    if not 2 <= len(element) <= 5 or element.tag in BLOCKS - {"div"}:
        return False
    parts = [each for each in element if text_of(each).strip() not in ("", "/", "⁄")]
    if len(parts) != 2 or (element.tag == "div" and "frac" not in element.get("class", "")):
        return False
    above, below = parts
    upper, lower = styles.get(above, {}), styles.get(below, {})
    named = _ABOVE.intersection(classes_of(above)) and _BELOW.intersection(classes_of(below))
    stacked = _is_ruled(upper, "bottom") or _is_ruled(lower, "top")
    bare = not any((text or "").strip(" \n/⁄") for text in (element.text, above.tail, below.tail))
    in_fraction = {"frac", "fraction"}.intersection(classes_of(element))
    written = above.get("data-written") is not None
    if written or not (
        named or (bare and (in_fraction or (stacked and "display" in upper | lower)))
    ):
        return False
    whole, rest = (element.text or "").strip(), below.tail or ""
    before, after = whole or text_beside(element), rest or text_beside(element, after=True)
    mixed = before[-1:].isdecimal() and (text_of(above) + text_of(below)).strip().isdecimal()
    touched = re.match(r"[\w)\]/√·×]", before[-1:]) or re.match(r"[\w(\[/\\√]", after)
    text = fraction(text_of(above), text_of(below), alone=mixed or not touched)
    overwrite(element, f"{whole}{' ' if mixed else ''}{text}{rest}")
    return True


def _part_children(element: Element, style: Style) -> None:
    """The children of a flex box or a grid stand apart, whatever their tags."""
    if re.search("flex|grid", style.get("display", "")):
        for child in element:
            if child.get("data-written") is None:
                enclose(child, " ", " ")


def _respell(element: Element) -> None:
    """The Symbol font shows other characters than its text has: "m" is µ."""
    for each in element.iter():
        each.text = settable(from_symbol_font(each.text or ""))
        if each is not element:
            each.tail = settable(from_symbol_font(each.tail or ""))

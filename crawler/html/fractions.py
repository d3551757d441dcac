"""Fractions that a page builds of two elements, one over the other."""

import re

from readladder.crawler.html.styles import Style, decoration
from readladder.crawler.html.tree import (
    BLOCKS,
    Element,
    classes_of,
    overwrite,
    text_beside,
    text_of,
    wrap_loose_text,
)
from readladder.text.scripts import fraction

_ABOVE, _BELOW = {"num", "numerator"}, {"den", "denom", "denominator"}
_SLASHES = " \n/⁄"
_ROWS = ("block", "flex", "table-row", "table-caption")
_LONGEST = 120  # characters


def is_ruled(style: Style, side: str) -> bool:
    return "solid" in style.get(f"border-{side}", "")


def name_stacked(root: Element, styles: dict[Element, Style]) -> None:
    """Give the class "frac" to each box that stacks two rows with a rule between them."""
    for box in [each for each in root.iter() if 0 < len(each) < 4 and _is_box(each, styles)]:
        if len(text_of(box).strip()) > _LONGEST:
            continue
        wrap_loose_text(box)
        parting = [each for each in box if not text_of(each).strip()]
        rows = [each for each in box if each not in parting]
        if len(rows) == 2 and _are_stacked(box, rows, parting, styles):
            box[:] = rows
            box.tag = rows[0].tag = rows[1].tag = "span"
            box.set("class", "frac")
            for each in (box, *rows):
                styles.pop(each, None)


def _is_box(element: Element, styles: dict[Element, Style]) -> bool:
    if element.tag in BLOCKS:
        return styles.get(element, {}).get("display", "").startswith("inline")
    return element in styles or any(each in styles for each in element)


def _are_stacked(
    box: Element, rows: list[Element], parting: list[Element], styles: dict[Element, Style]
) -> bool:
    own, upper, lower = (styles.get(each, {}) for each in (box, *rows))
    if any(each.tag not in ("br", "hr", "span", "div") for each in parting):
        return False
    between = [
        each for each in parting if box.index(rows[0]) < box.index(each) < box.index(rows[1])
    ]
    barred = any(
        each.tag == "hr" or is_ruled(styles.get(each, {}), side)
        for each in between
        for side in ("top", "bottom")
    )
    ruled = is_ruled(upper, "bottom") or is_ruled(lower, "top") or "overline" in decoration(lower)
    display = own.get("display", "")
    if display.startswith("inline-"):
        ruled |= rows[0].tag == "u" or "underline" in decoration(upper)
    if "flex" in display:
        stacked = own.get("flex-direction", own.get("flex-flow", "")).split()[:1] == ["column"]
    else:
        stacked = barred or "grid" in display or any(each.tag == "div" for each in rows)
        stacked |= display.startswith("inline-") and any(each.tag == "br" for each in between)
        stacked |= upper.get("display") in _ROWS or lower.get("display") in _ROWS
    return stacked and (ruled or barred)


def denominator(above: Element) -> Element | None:
    """The element below this one, if the two are a fraction."""
    below, parent = above.getnext(), above.getparent()
    if below is None or (above.tail or "").strip(_SLASHES):
        return None
    if not (len(below) or (below.text or "").strip(_SLASHES) or (below.tail or "").strip()):
        below = below.getnext()
    if below is None or not {above.tag, below.tag}.isdisjoint(BLOCKS - {"div"}):
        return None
    if _ABOVE.intersection(classes_of(above)) and _BELOW.intersection(classes_of(below)):
        return below
    if above.getprevious() is not None or below.getnext() is not None:
        return None
    return None if {"frac", "fraction"}.isdisjoint(classes_of(parent)) else below


def write_fraction(above: Element, below: Element) -> None:
    parts = text_of(above), text_of(below)
    if (slash := above.getnext()) is not below:
        overwrite(slash)
        slash.tail = None
    overwrite(below)
    before, after = text_beside(above)[-1:], text_beside(below, after=True)
    mixed = before.isdecimal() and all(part.strip().isdecimal() for part in parts)
    touched = re.match(r"[\w)\]/√÷]", before) or re.match(r"[\w(\[/\\√]", after)
    overwrite(above, " " * mixed + fraction(*parts, alone=mixed or not touched))
    above.tail = None

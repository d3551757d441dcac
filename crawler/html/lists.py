"""The numbers that a browser shows beside the items of a list."""

import re

from readladder.crawler.html.tree import Element
from readladder.text.characters import tidy

_ROMAN = (
    *((1000, "m"), (900, "cm"), (500, "d"), (400, "cd"), (100, "c"), (90, "xc"), (50, "l")),
    *((40, "xl"), (10, "x"), (9, "ix"), (5, "v"), (4, "iv"), (1, "i")),
)


def markers_of(listing: Element) -> dict[Element, str]:
    """Each item's number, or "" for a bullet."""
    items = [item for child in listing for item in (child if child.tag == "div" else [child])]
    items = [item for item in items if item.tag == "li"]
    step = 1 if listing.get("reversed") is None else -1
    number = _integer(listing.get("start", ""), 1 if step > 0 else len(items))
    style = listing.get("type") or ("1" if listing.tag == "ol" else "")
    markers = {}
    for item in items:
        number = _integer(item.get("value", ""), number)
        shown = numeral(number, item.get("type") or style)
        markers[item] = tidy(item.get("data-marker", "")) or (shown and f"{shown}.")
        number += step
    return markers


def numeral(number: int, style: str) -> str:
    """The number as "1", "a", "A", "i" or "I" writes it, and "" in any other style."""
    if style not in ("a", "A", "i", "I") or not 0 < number < 4000:
        return str(number) if style in ("1", "a", "A", "i", "I") else ""
    letters = ""
    if style in "aA":
        while number:
            number, letter = divmod(number - 1, 26)
            letters = chr(ord("a") + letter) + letters
    for value, roman in _ROMAN:
        count, number = divmod(number, value)
        letters += roman * count
    return letters.upper() if style.isupper() else letters


def _integer(text: str, default: int) -> int:
    return int(match[0]) if (match := re.match(r"\s*-?\d{1,9}", text)) else default

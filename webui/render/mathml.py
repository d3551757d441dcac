"""TeX from a crawled page, as MathML that holds nothing but mathematics.

The converter passes text and attributes through unescaped, so its tree is written out here, from
a list of what is allowed. What it can't set properly is shown as plain Unicode instead.
"""

import re
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from html import escape, unescape
from itertools import chain, repeat
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element
from markupsafe import Markup

from readladder.text.tex.formulas import legible

LONGEST = 1500  # characters of TeX

_FITS = 16  # signs that fit on a phone's line, whatever they are
_RELATIONS = frozenset("=<>≤≥≠≈≡⇒⟹⇔⟺")
_TAGS = frozenset({
    "mi", "mn", "mo", "mtext", "mspace", "mrow", "mstyle", "mpadded", "mphantom", "mfrac", "msqrt",
    "mroot", "msub", "msup", "msubsup", "munder", "mover", "munderover", "mtable", "mtr", "mtd",
})  # fmt: skip
_ATTRIBUTES = frozenset({
    "accent", "displaystyle", "fence", "form", "linethickness", "mathvariant", "stretchy", "width",
})  # fmt: skip
_VALUE = re.compile(r"[a-z-]+|\d(\.\d+)?(em)?")
_DEFINITION = re.compile(r"\\(def|(re)?new|Declare)")  # macros can expand without bound
_COLOUR = re.compile(r"\\(?:text)?color\{\w+\}")
_LETTER_STYLE = re.compile(r"(\\math(?:bb|bf|cal|frak|scr)) +(\w)")
_NEGATED = re.compile(r"\\not(?![A-Za-z]) *(?:\\[A-Za-z]+|\{[^{}]*\}|.)")  # or the stroke is lost
_ROW_GAP = re.compile(r"(?<=\\\\)\[-?[\d.]+ ?[a-z]{2}\]")
_GAP = re.compile(r"\\hspace\*?\{[\d.]+ ?[a-z]{2}\}")
_DECIMAL_MARK = re.compile(r"(?<=\d)(?:\{(,)\}|(\.)(?=\\))")  # or it is spaced as an operator
_ALIGNED = re.compile(r"\\(begin|end)\{(?:align|gather|eqnarray)[a-z]*\*?\}(?:\{\d\})?")


@lru_cache(maxsize=4096)
def typeset(tex: str, display: bool = False) -> Markup:
    if len(tex) <= LONGEST and not _DEFINITION.search(tex):
        with suppress(Exception):  # The converter's errors share no base class.
            (row,) = convert_to_element(_plainer(tex))
            return Markup("<wbr>".join(_math(side, display) for side in _sides(row)))
    return Markup('<span class="formula">{}</span>').format(legible(tex))


def _plainer(tex: str) -> str:
    """The same formula in terms that the converter sets well."""
    tex = _LETTER_STYLE.sub(r"\1{\2}", _COLOUR.sub("", tex))
    tex = _GAP.sub(r"\\quad ", _DECIMAL_MARK.sub(r"\\text{\1\2}", tex))
    tex = _NEGATED.sub(lambda match: f" {legible(match[0])} ", _ROW_GAP.sub("", tex))
    return _ALIGNED.sub(r"\\\1{matrix}", tex)


def _sides(row: Element) -> list[list[Element]]:
    """Browsers never break a line within a formula, so a wide one is parted at its relations."""
    if _width(row) <= _FITS:
        return [list(row)]
    sides: list[list[Element]] = [[]]
    for element in row:
        sides[-1].append(element)
        if element.tag == "mo" and unescape(element.text or "") in _RELATIONS:
            sides.append([])
    return list(filter(None, sides))


def _math(elements: list[Element], display: bool) -> str:
    """What may still be too wide for a phone scrolls, and so the keyboard must reach it."""
    scrolls = ' tabindex="0"' if _width(elements) > _FITS or _has_columns(elements) else ""
    large = ' displaystyle="true"' if display else ""
    return f"<math{scrolls}{large}><mrow>{''.join(map(_written, elements))}</mrow></math>"


def _has_columns(elements: list[Element]) -> bool:
    """A matrix is much wider than its signs."""
    return any(len(row) > 4 for element in elements for row in element.iter("mtr"))


def _width(elements: Iterable[Element]) -> int:
    return sum(len(unescape(text)) for element in elements for text in element.itertext())


def _written(element: Element) -> str:
    text = unescape(element.text or "")
    if element.tag not in _TAGS or text.startswith("\\") or text == "&":
        raise ValueError("The converter left this part of the formula as it was.")
    if text == "\u2015":  # Browsers don't stretch this bar, so it would mark one digit of many.
        text = "\u0332"
        element.set("stretchy", "true")
    attributes = "".join(
        f' {name}="{value}"'
        for name, value in element.attrib.items()
        if name in _ATTRIBUTES and _VALUE.fullmatch(value)
    )
    if element.tag == "mtable":
        _mark_rules(element)
    if element.get("ruled"):
        attributes += ' class="ruled"'
    children = "".join(map(_written, element))
    tag = "mo" if element.tag == "mi" and len(text) > 1 else element.tag  # or "sin x" runs together
    return f"<{tag}{attributes}>{escape(text)}{children}</{tag}>"


def _mark_rules(table: Element) -> None:
    """Browsers don't draw the bar of an augmented matrix, or the line over a sum."""
    for row, below in zip(
        table, chain(table.get("rowlines", "").split(), repeat("")), strict=False
    ):
        lines = zip(row, table.get("columnlines", "").split(), strict=False)
        for element, line in ((row, below), *lines):
            if line == "solid":
                element.set("ruled", "yes")

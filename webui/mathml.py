"""TeX from a crawled page, as MathML that holds nothing but mathematics.

The converter passes text and attributes through unescaped, so its tree is written out here, from
a list of what is allowed. What it can't set properly is shown as plain Unicode instead.
"""

import re
from functools import lru_cache
from html import escape, unescape
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element
from markupsafe import Markup

from crawler.reading.formulas import legible

LONGEST = 1500  # characters of TeX

_TAGS = frozenset({
    "mi", "mn", "mo", "mtext", "mspace", "mrow", "mstyle", "mpadded", "mphantom", "mfrac", "msqrt",
    "mroot", "msub", "msup", "msubsup", "munder", "mover", "munderover", "mtable", "mtr", "mtd",
})  # fmt: skip
_ATTRIBUTES = frozenset({
    "accent", "displaystyle", "fence", "form", "linethickness", "mathvariant", "stretchy", "width",
})  # fmt: skip
_VALUE = re.compile(r"[a-z-]+|\d(\.\d+)?(em)?")
_DEFINITION = re.compile(r"\\(def|(re)?new|Declare)")  # macros can expand without bound
_ALIGNED = re.compile(r"\\(begin|end)\{(?:aligned|gathered)\}")


@lru_cache(maxsize=4096)
def typeset(tex: str) -> Markup:
    inner = _mathml(tex)
    if inner is None:
        return Markup('<span class="formula">{}</span>').format(legible(tex))
    return Markup(f"<math>{inner}</math>")


def _mathml(tex: str) -> str | None:
    if len(tex) > LONGEST or _DEFINITION.search(tex):
        return None
    try:
        return "".join(map(_written, convert_to_element(_ALIGNED.sub(r"\\\1{matrix}", tex))))
    except Exception:  # The converter's errors share no base class.
        return None


def _written(element: Element) -> str:
    text = unescape(element.text or "")
    if element.tag not in _TAGS or text.startswith("\\") or text == "&":
        raise ValueError("The converter left this part of the formula as it was.")
    attributes = "".join(
        f' {name}="{value}"'
        for name, value in element.attrib.items()
        if name in _ATTRIBUTES and _VALUE.fullmatch(value)
    )
    children = "".join(map(_written, element))
    return f"<{element.tag}{attributes}>{escape(text)}{children}</{element.tag}>"

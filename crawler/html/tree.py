"""HTML as a tree."""

import re
from typing import Any, TypeAlias

from lxml import etree, html

from readladder.crawler.draft import Skipped
from readladder.crawler.outcome import Reason

Element: TypeAlias = Any  # lxml has no type annotations

MAX_DEPTH = 2048  # libxml2's own
MAX_TAGS = 500_000

# Browsers read on after these, and libxml2 does not.
_EARLY_END = re.compile(rb"</(?:body|html)\s*>", re.IGNORECASE)
# lxml refuses to set a text that holds one of these.
_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def parse(text: str) -> Element:
    data = _EARLY_END.sub(b"", text.encode(errors="replace")).replace(b"\0", b"")
    if data.count(b"<") - data.count(b"</") > MAX_TAGS:
        raise Skipped(Reason.TOO_LARGE, f"it has over {MAX_TAGS:,} tags; split the page")
    parser = etree.HTMLParser(
        encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True, collect_ids=False
    )
    parser.set_element_class_lookup(etree.ElementDefaultClassLookup(html.HtmlElement))
    root = etree.fromstring(data, parser)
    if any("depth" in error.message for error in parser.error_log.filter_from_fatals()):
        detail = f"its tags are nested over {MAX_DEPTH:,} deep; close those that are left open"
        raise Skipped(Reason.TOO_LARGE, detail)
    if root is None:
        raise Skipped(Reason.NO_TEXT)
    return root


def text_of(element: Element) -> str:
    return str(element.text_content())


def overwrite(element: Element, text: str = "") -> None:
    """Leave nothing of the element but this text, in its place in the sentence."""
    element.clear(keep_tail=True)
    element.tag = "span"
    element.text = _CONTROL.sub(" ", text)

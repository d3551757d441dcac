"""HTML as a tree."""

import re
from typing import Any, TypeAlias

from lxml import etree, html

from readladder.crawler.draft import Skipped
from readladder.crawler.outcome import Reason

Element: TypeAlias = Any  # lxml has no type annotations

MAX_DEPTH = 2048  # libxml2's own
MAX_TAGS = 500_000
_NEAR = 6  # elements

HEADINGS = {f"h{rank}": rank for rank in range(1, 7)}
BLOCKS = {
    *HEADINGS,
    *("address", "article", "aside", "blockquote", "body", "caption", "center", "dd", "details"),
    *("dialog", "div", "dl", "dt", "fieldset", "figcaption", "figure", "footer", "form", "header"),
    *("hgroup", "hr", "legend", "li", "main", "menu", "nav", "ol", "p", "pre", "section"),
    *("summary", "table", "td", "th", "tr", "ul"),
}

# Browsers read on after these, and libxml2 does not.
_EARLY_END = re.compile(rb"</(?:body|html)\s*>", re.IGNORECASE)
# libxml2 ends these where a paragraph begins, and browsers do not.
_STRUCK = re.compile(rb"<(/?)s(?:trike)?(?=[\s>])", re.IGNORECASE)
# lxml refuses to set a text that holds one of these.
_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def parse(text: str) -> Element:
    data = _EARLY_END.sub(b"", text.encode(errors="replace")).replace(b"\0", b"")
    data = _STRUCK.sub(rb"<\1del", data)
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
    element.text = settable(text)


def erase(element: Element) -> None:
    """Empty the element. A block still parts its neighbours, and a cell still fills its place."""
    spans = {key: element.get(key) for key in ("rowspan", "colspan", "value") if element.get(key)}
    element.clear(keep_tail=True)
    element.attrib.update({key: value for key, value in spans.items() if value.isdecimal()})
    if element.tag not in BLOCKS:
        element.tag = "span"


def enclose(element: Element, before: str, after: str) -> None:
    """Put text at the start and the end of what the element holds."""
    element.text = settable(before + (element.text or ""))
    last = next(element.iterchildren(reversed=True), None)
    if last is None:
        element.text += settable(after)
    else:
        last.tail = settable((last.tail or "") + after)


def wrap_loose_text(element: Element) -> None:
    """Put each text that stands beside its children into a span of its own."""
    for holder, side in [(element, "text"), *((child, "tail") for child in element)]:
        if (text := getattr(holder, side) or "").strip():
            setattr(holder, side, None)
            (span := element.makeelement("span")).text = settable(text)
            holder.addnext(span) if side == "tail" else element.insert(0, span)


def settable(text: str) -> str:
    return _CONTROL.sub(" ", text)


def classes_of(element: Element) -> list[str]:
    return str(element.get("class", "")).lower().split()


def holds_blocks(element: Element) -> bool:
    return next(element.iterdescendants(*BLOCKS), None) is not None


def text_beside(element: Element, after: bool = False) -> str:
    """The nearest text before or after the element in its block, or "" if there is none close."""
    for _ in range(_NEAR):
        other = element.getnext() if after else element.getprevious()
        parent = element.getparent()
        if parent is None:
            break
        if text := element.tail if after else parent.text if other is None else other.tail:
            return str(text)
        element = parent if other is None else other
        if element.tag in BLOCKS or element.tag == "br":
            break
        if other is not None and (text := text_of(other)):
            return text
    return ""

"""Which of a page's blocks are its main text: those in the element that holds most of its prose.

Where the page's generator doesn't mark it, trafilatura says which prose is the article's. The
blocks themselves come from the tree, since trafilatura loses short paragraphs, displayed formulas,
side boxes and most of a page with many `<article>`s.
"""

import re
import warnings
from collections import defaultdict
from collections.abc import Iterable
from itertools import accumulate, compress

from lxml import etree

from readladder.core.page import Kind
from readladder.crawler.draft import DraftBlock
from readladder.crawler.html.blocks import Extent, blocks_in, outline_of
from readladder.crawler.html.tree import Element
from readladder.text.sentences import has_full_stop
from readladder.text.tex.macros import Macro

# Where MediaWiki, PreTeXt, OpenStax, LaTeXML, MkDocs, Sphinx and LibreTexts put a page's text.
_DECLARED = etree.XPath(
    "//div[@id='mw-content-text' or @id='ptx-content' or @data-type='page'"
    " or @class='ltx_page_content' or @class='md-content' or (@role='main' and"
    " (@class='body' or @class='document'))] | //section[@class='mt-content-container']"
)
_TRIMMINGS = re.compile(
    r"credit|byline|author|gallery|promo|newsletter|related|share|social|subscri|widget"
)
_CONTAINERS = {"div", "article", "main", "section", "td", "center", "form", "body", "html"}
_TEXT_TAGS = {"p", "h2", "h3", "h4", "ul", "ol", "dl", "table", "pre", "section", "header"}
_BOXES = {"aside", "details", "figure"}
_TOO_DEEP = etree.XPath("boolean(" + "/*" * 150 + ")")  # trafilatura recurses,
_MOST_ELEMENTS = 15_000  # and its time grows faster than the page.

_MAIN_WORDS = 50  # A <main> with fewer may hold only the headline.
_PROSE_CHARACTERS = 50
_SCRAP = 0.25  # of what trafilatura finds: with less, the wrong element was chosen
_MOST = 0.8  # of the prose
_TRIMMINGS_AT_MOST = 0.4  # of the prose: a name on more than this marks the text itself


def main_text(root: Element, macros: dict[str, Macro], has_site: bool) -> list[DraftBlock]:
    """`has_site` says whether there are enough links for the page to be set in a site."""
    if len(declared := _DECLARED(root)) == 1:
        return blocks_in(declared[0], macros)
    mains = list(root.iter("main"))
    marked = len(mains) == 1 and len(mains[0].text_content().split()) > _MAIN_WORDS
    blocks, spans = outline_of(mains[0] if marked else root, macros)
    weights = list(map(_weight, blocks))
    if not (has_site and any(weights)):
        return blocks
    found = _trafilatura_text(root)
    article = {end for line in found.splitlines() for end in _ends(line)}
    chosen = [_is_in(block.text, article) for block in blocks]
    counted = [weight * each for weight, each in zip(weights, chosen, strict=True)]
    # Prose that we cut into other lines than trafilatura does may still be most of what it found.
    agreed = sum(len(block.text) for block in compress(blocks, chosen)) >= len(found) / 2
    span = _holder(spans, counted if agreed and any(counted) else weights)
    span = _widened(span, spans, blocks, weights, marked)
    trimmings = _trimmings(spans, blocks, weights)
    inside = (place for place in range(span.start, span.end) if place not in trimmings)
    kept = _without_repeated_figures(blocks[place] for place in inside)
    is_scrap = sum(len(block.text) for block in kept) < _SCRAP * len(found)
    return _without_repeated_figures(blocks) if is_scrap else kept


def _without_repeated_figures(blocks: Iterable[DraftBlock]) -> list[DraftBlock]:
    """A site has a figure once for each size of screen."""
    kept: dict[int | str, DraftBlock] = {}
    for at, block in enumerate(blocks):
        name = block.picture.link if block.picture else block.text * (block.kind is Kind.CAPTION)
        kept.setdefault(name if name and not block.cell else at, block)
    return list(kept.values())


def _weight(block: DraftBlock) -> float:
    """A page for children may have no long paragraph, so any sentence counts."""
    kind, text = block[:2]
    if kind not in (Kind.PARAGRAPH, Kind.ITEM) or block.linked >= 0.6:
        return 0
    prose = len(text) > _PROSE_CHARACTERS or (has_full_stop(text) and " " in text)
    return len(text) * (1 - block.linked) if prose else 0


def _trimmings(spans: list[Extent], blocks: list[DraftBlock], weights: list[float]) -> set[int]:
    """The places of bylines, forms and the like."""
    before = [0, *accumulate(weights)]
    most = _TRIMMINGS_AT_MOST * before[-1]
    named: dict[str, set[int]] = defaultdict(set)
    for element, start, end in spans:
        if before[end] - before[start] < most:
            names = _TRIMMINGS.findall(element.get("class", "").lower())
            if names and _is_only_prose(element, blocks[start:end]):
                continue
            for name in [element.tag] if element.tag == "form" else names:
                named[name].update(range(start, end))
    minor = (places for places in named.values() if sum(weights[n] for n in places) < most)
    return set().union(*minor)


def _is_only_prose(element: Element, inside: list[DraftBlock]) -> bool:
    """A name is not enough: "related-rates" and "author-note" hold text."""
    bare = next(element.iterdescendants("a", "img", "form"), None) is None
    return bare and any(has_full_stop(block.text) for block in inside)


def _holder(spans: list[Extent], weights: list[float]) -> Extent:
    """The innermost container with most of the weight."""
    before = [0, *accumulate(weights)]
    return next(
        span
        for span in spans
        if before[span.end] - before[span.start] >= _MOST * before[-1]
        and (span is spans[-1] or (span.element.tag in _CONTAINERS and span.end - span.start > 1))
    )


def _trafilatura_text(root: Element) -> str:
    if _TOO_DEEP(root) or root.xpath("count(//*)") > _MOST_ELEMENTS:
        return ""
    with warnings.catch_warnings(action="ignore"):  # Its unused downloader warns about SOCKS.
        import trafilatura

    return trafilatura.extract(root, fast=True, include_comments=False) or ""


def _is_in(text: str, article: set[str]) -> bool:
    return not article.isdisjoint(_ends(text))


def _ends(text: str) -> tuple[str, str]:
    packed = "".join(filter(str.isalnum, text[:80])), "".join(filter(str.isalnum, text[-80:]))
    return packed[0][:30], packed[1][-30:]


def _widened(
    span: Extent, spans: list[Extent], blocks: list[DraftBlock], weights: list[float], marked: bool
) -> Extent:
    """With the short sections that stand beside a long one, such as a summary or a warning.

    Within a `marked` <main>, any text with no links is such a section.
    """
    by_element = {each.element: each for each in spans}
    for parent in span.element.iterancestors():
        if span.element.tag in ("article", "main") and parent.tag in ("body", "div"):
            break
        outer = by_element.get(parent, span)
        if outer[1:] == span[1:]:
            continue
        beside = [by_element[child] for child in parent if child in by_element]
        inner = next((s.element for s in beside if s.start <= span.start < s.end), span.element)
        if not any(
            (marked or _goes_with(each.element, inner)) and _is_text(each, blocks, weights)
            for each in beside
            if each.element is not inner
        ):
            break
        span = outer
    return span


def _goes_with(element: Element, other: Element) -> bool:
    twins = (element.tag, element.get("class")) == (other.tag, other.get("class"))
    return (
        twins or element.tag in _BOXES or (element.tag in _TEXT_TAGS and not element.get("class"))
    )


def _is_text(span: Extent, blocks: list[DraftBlock], weights: list[float]) -> bool:
    inside = blocks[span.start : span.end]
    if any(block.is_link for block in inside):
        return False
    return any(weights[span.start : span.end]) or span.element.tag in ("ul", "ol", "table", "pre")

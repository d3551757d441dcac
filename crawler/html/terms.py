"""The phrases that an author has set off in a line, which may be the terms that a page teaches."""

import re

from readladder.core.page import Kind
from readladder.crawler.draft import DraftBlock
from readladder.crawler.html.tree import Element, text_of

_SET_OFF = frozenset({"b", "strong", "dfn", "em", "i"})
_PHRASE = re.compile(r"[^\W\d_][\w'’/+#-]{1,40}(?: [\w'’/+#-]{1,40}){0,4}")


def marked_term(element: Element) -> str:
    """The element's text, if it is a short phrase in bold or italics or a wiki's link; or ""."""
    if element.tag not in _SET_OFF and not (element.tag == "a" and _is_wiki_link(element)):
        return ""
    return as_term(text_of(element))


def as_term(text: str) -> str:
    text = " ".join(text[:200].split()).partition(" (")[0].strip('.,:;“”"')
    return text if _PHRASE.fullmatch(text) else ""


def with_terms(block: DraftBlock, terms: list[str]) -> DraftBlock:
    """A line that is set off as a whole is a label or a heading, and marks no term."""
    if block.kind not in (Kind.PARAGRAPH, Kind.ITEM):
        return block
    own = (each for each in terms if each in block.text and len(block.text) > len(each) + 2)
    return block._replace(terms=tuple(dict.fromkeys(own)))


def _is_wiki_link(link: Element) -> bool:
    """A wiki's link to one of its articles has that article's name as its `title`."""
    title = link.get("title", "").replace(" ", "_")
    return bool(title) and str(link.get("href", "")).removesuffix(".html").endswith(title)

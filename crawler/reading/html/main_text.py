"""Which of a page's passages are its main text.

trafilatura is good at finding an article among a site's furniture, but it loses short
paragraphs, displayed formulas and most of a page that has many `<article>`s. So it only points:
the passages themselves come from the tree, and it is not asked where the markup has the answer.
"""

from lxml import etree

from crawler.reading.draft import Passage
from crawler.reading.html.passages import passages_of
from crawler.reading.html.tree import Element
from crawler.reading.macros import Macro

# Where MediaWiki, PreTeXt, Sphinx, LaTeXML, MkDocs, OpenStax and LibreTexts put a page's text.
_DECLARED = etree.XPath(
    "//div[@id='mw-content-text' or @id='ptx-content' or @data-type='page'"
    " or @class='ltx_page_content' or @class='md-content' or (@role='main' and"
    " (@class='body' or @class='document'))] | //section[@class='mt-content-container']"
)
_MAIN = etree.XPath("//main | //*[@role='main']")
_TOO_DEEP = etree.XPath("boolean(" + "/*" * 150 + ")")  # trafilatura recurses
_MOST_ELEMENTS = 15_000  # and its time grows faster than the page
_FEW_LINKS = 0.02


def main_text(root: Element, macros: dict[str, Macro]) -> list[Passage]:
    if len(declared := _DECLARED(root)) == 1:
        return passages_of(declared[0], macros)
    passages = passages_of(root, macros)
    if _is_bare(passages) or _TOO_DEEP(root) or root.xpath("count(//*)") > _MOST_ELEMENTS:
        return passages
    return _pointed_at(passages, _trafilatura_lines(root)) or passages


def _is_bare(passages: list[Passage]) -> bool:
    """Whether the page has no furniture left. Furniture always has links."""
    return sum(passage.linked > 0.75 for passage in passages) <= 2


def _trafilatura_lines(root: Element) -> list[str]:
    import trafilatura

    return (trafilatura.extract(root, fast=True, include_comments=False) or "").splitlines()


def _pointed_at(passages: list[Passage], lines: list[str]) -> list[Passage]:
    words = " ".join(lines).split()
    pairs = set(zip(words, words[1:], words[2:], strict=False))
    chosen = [place for place, passage in enumerate(passages) if _among(passage, pairs)]
    return [passages[place] for place in chosen]


def _among(passage: Passage, runs: set[tuple[str, str, str]]) -> bool:
    words = passage.text.split()
    own = list(zip(words, words[1:], words[2:], strict=False))
    return 2 * sum(run in runs for run in own) > len(own)

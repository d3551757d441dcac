"""The parts of a page that its markup declares to be something other than its text."""

import re
from itertools import islice

from lxml import etree

from readladder.crawler.html.controls import in_sentence
from readladder.crawler.html.tree import HEADINGS, Element, erase, text_beside, text_of
from readladder.crawler.html.visibility import without_wrappers
from readladder.text.sentences import has_full_stop

_ROLES = {
    *("navigation", "banner", "contentinfo", "search", "menu", "menubar", "toolbar"),
    *("alertdialog", "doc-bibliography", "doc-noteref", "doc-toc"),
}
_NAMES = re.compile(
    r"""(?<!\S)(?:
        comments | comments?[-_](?:area|list|section|respond) | disqus_thread
      | skip-link | headerlink | linenos? | (?:data-)?footnote-back(?:ref)? | msocomanchor
      | material-(?:icons|symbols)\S*
      # MediaWiki
      | mw-editsection | mw-cite-backlink | mw-references-wrap | mw-jump-link | mw-indicators
      | navbox | vertical-navbox | hatnote | ambox | metadata | sistersitebox | noprint
      | references | reflist | refbegin | catlinks | printfooter | shortdescription | succession-box
      # PreTeXt
      | autopermalink | diagcess__instructions | image-description | ptx-content-footer
    )(?!\S)""",
    re.VERBOSE | re.IGNORECASE,
)
# These are a site's where they are full of links, and otherwise a box in the text.
_SIDES = re.compile(
    r"(?<!\S)(?:nav|navbar|menu|footer|sidebar|breadcrumbs?|toc)(?!\S)", re.IGNORECASE
)
# Comments in a document that Google Docs or Word saved as a web page
_REMARKS = etree.XPath(
    "//a[starts-with(@href, '#cmnt_ref')]/ancestor::div[1]"
    " | //div[contains(@style, 'mso-element:comment-list')]"
)
_NOTE = re.compile(r"fn|ftn|footnote|noteref")
_NOTE_OR_SOURCE = re.compile(rf"{_NOTE.pattern}|note|ref|cit|bib|cmnt|\[")
_LINKED = 0.25  # of the characters
_SAMPLE = 300  # elements
_FLAGS = etree.XPath("//*[@class or @id or @role or @aria-hidden]")


def remove_clutter(root: Element) -> None:
    found = [element for element in _FLAGS(root) if _is_clutter(element)]
    found += (each for each in root.iter("footer", "header") if _is_around(each))
    found += (each for each in root.iter("aside", "menu") if _is_linked(each))
    found += (each for each in root.iter("sup", "a") if _is_note_mark(each))
    found += (*root.iter("nav", "noscript"), *_REMARKS(root))
    for element in without_wrappers(root, [each for each in found if each.tag not in HEADINGS]):
        erase(element)


def _is_clutter(element: Element) -> bool:
    name, role = element.get("id", ""), element.get("role")
    names = f"{element.get('class', '')} {name}"
    if role in _ROLES or (element.get("aria-hidden") == "true" and _is_ornament(element)):
        return True
    if named := _NAMES.search(names):
        if name and _names_a_section(element):
            return False
        if "comment" in named[0].lower():
            return not _is_code(element)
        return not (named[0] in ("metadata", "noprint", "references") and _is_prose(element))
    return bool(role in ("complementary", "dialog") or _SIDES.search(names)) and _is_linked(element)


def _is_linked(element: Element) -> bool:
    linked = other = 0
    for each in islice(element.iter(), _SAMPLE):
        in_link = any(one.tag == "a" for one in (each, *islice(each.iterancestors(), 3)))
        length = len((each.text or "").strip())
        linked += length * in_link
        other += length * (not in_link) + len((each.tail or "").strip()) * (each is not element)
    in_passing = linked < other and _links(element) == 1
    return linked > _LINKED * (linked + other) and not in_passing


def _links(element: Element) -> int:
    """How many it holds, up to 2."""
    return len(list(islice(element.iter("a"), 2)))


def _is_prose(element: Element) -> bool:
    return not _links(element) and has_full_stop(element.findtext(".//p", "").strip())


def _is_ornament(element: Element) -> bool:
    """What is kept from screen readers is still seen, and in a sentence it may be a symbol."""
    text, parent = text_of(element).strip(), element.getparent()
    if len(text) >= 80 or has_full_stop(text) or parent is None or parent.tag == "td":
        return False
    return not (element.get("role") or in_sentence(element))


def _is_code(element: Element) -> bool:
    """A highlighter calls a comment in a program "comment" too."""
    return element.tag == "span" and next(element.iterancestors("pre", "code"), None) is not None


def _names_a_section(element: Element) -> bool:
    """Whether the id only repeats a heading, such as "Navigation" in a book on sailing."""
    heading = element if element.tag == "span" else next(iter(element), element)
    name = element.get("id").lower()
    spoken = "comment" in name and element.tag == "div" and element.get("class") != "section"
    return bool(text_of(heading).strip(" \n¶#").lower() == name and not spoken)


def _is_around(element: Element) -> bool:
    """Inside an article a header holds its title, and a footer may hold its last remark."""
    holders = element.iterancestors("article", "main", "section", "blockquote", "figure")
    inside = next(holders, None) is not None
    if element.tag == "footer":
        return not inside or element.find(".//a") is not None
    return not inside and element.find(".//h1") is None and not _is_prose(element)


def _is_note_mark(mark: Element) -> bool:
    """A raised link may be a power, and a link that a style sheet raises may be a note's mark."""
    link = next(mark.iter("a"), None)
    if link is None or not link.get("href", "").startswith("#"):
        return mark.tag == "sup" and "reference" in mark.get("class", "")
    text = text_of(mark).strip()
    names = " ".join([*mark.values(), *link.values(), text]).lower()
    if mark.tag == "sup":
        return bool(_NOTE_OR_SOURCE.search(names))
    touches = text_beside(mark)[-1:].strip() and re.fullmatch(r"\[?\d+\]?", text)
    return bool(touches and _NOTE.search(names))

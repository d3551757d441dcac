"""The parts of a page that its markup declares to be something other than its text."""

import re
from itertools import islice

from lxml import etree

from readladder.crawler.html.controls import in_sentence
from readladder.crawler.html.tree import HEADINGS, Element, erase, text_of
from readladder.crawler.html.visibility import without_wrappers

_ROLES = {
    *("navigation", "banner", "contentinfo", "search", "menu", "menubar", "toolbar"),
    *("alertdialog", "doc-bibliography", "doc-endnotes", "doc-noteref", "doc-toc"),
}
_NAMES = re.compile(
    r"""(?<!\S)(?:
        comments | comments?[-_](?:area|list|section|respond) | disqus_thread
      | skip-link | headerlink | material-(?:icons|symbols)\S*
      # MediaWiki
      | mw-editsection | mw-cite-backlink | mw-references-wrap | mw-jump-link | mw-indicators
      | navbox | vertical-navbox | hatnote | ambox | metadata | sistersitebox | noprint
      | references | reflist | refbegin | catlinks | printfooter | shortdescription
      # PreTeXt
      | autopermalink | diagcess__instructions | image-description | ptx-content-footer
    )(?!\S)""",
    re.VERBOSE | re.IGNORECASE,
)
# These are a site's where they are full of links, and otherwise a box in the text.
_SIDES = re.compile(
    r"(?<!\S)(?:nav|navbar|menu|footer|sidebar|breadcrumbs?|toc)(?!\S)", re.IGNORECASE
)
_LINKED = 0.25  # of the characters
_SAMPLE = 300  # elements
_FLAGS = etree.XPath("//*[@class or @id or @role or @aria-hidden]")


def remove_clutter(root: Element) -> None:
    found = [element for element in _FLAGS(root) if _is_clutter(element)]
    found += (each for each in root.iter("footer", "header") if _is_around(each))
    found += (each for each in root.iter("aside", "menu") if _is_linked(each))
    found += (each for each in root.iter("sup") if _is_note_mark(each))
    found += root.iter("nav", "noscript")
    for element in without_wrappers(root, [each for each in found if each.tag not in HEADINGS]):
        erase(element)


def _is_clutter(element: Element) -> bool:
    name, role = element.get("id", ""), element.get("role")
    names = f"{element.get('class', '')} {name}"
    if role in _ROLES or (element.get("aria-hidden") == "true" and _is_ornament(element)):
        return True
    if _NAMES.search(names):
        return not (_is_code(element) or (name and _names_a_section(element)))
    return bool(role in ("complementary", "dialog") or _SIDES.search(names)) and _is_linked(element)


def _is_linked(element: Element) -> bool:
    linked = other = 0
    for each in islice(element.iter(), _SAMPLE):
        in_link = any(one.tag == "a" for one in (each, *islice(each.iterancestors(), 3)))
        length = len((each.text or "").strip())
        linked += length * in_link
        other += length * (not in_link) + len((each.tail or "").strip()) * (each is not element)
    return linked > _LINKED * (linked + other)


def _is_ornament(element: Element) -> bool:
    """What is kept from screen readers is still seen, and in a sentence it may be a symbol."""
    return len(text_of(element)) < 80 and not (element.get("role") or in_sentence(element))


def _is_code(element: Element) -> bool:
    """A highlighter calls a comment in a program "comment" too."""
    return element.tag == "span" and next(element.iterancestors("pre", "code"), None) is not None


def _names_a_section(element: Element) -> bool:
    """Whether the id only repeats a heading, such as "Navigation" in a book on sailing."""
    heading = element if element.tag == "span" else next(iter(element), element)
    name = element.get("id").lower()
    return bool(text_of(heading).strip(" \n¶#").lower() == name and "comment" not in name)


def _is_around(element: Element) -> bool:
    """Inside an article a header holds its title, and a footer may hold its last remark."""
    holders = element.iterancestors("article", "main", "section", "blockquote", "figure")
    inside = next(holders, None) is not None
    if element.tag == "footer":
        return not inside or element.find(".//a") is not None
    return not inside and element.find(".//h1") is None


def _is_note_mark(sup: Element) -> bool:
    link = sup.find(".//a")
    leads_to_note = link is not None and link.get("href", "").startswith("#")
    return leads_to_note or "reference" in sup.get("class", "")

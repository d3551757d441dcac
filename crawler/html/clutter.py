"""The parts of a page that its markup declares to be something other than its text."""

import re

from lxml import etree

from readladder.crawler.html.tree import HEADINGS, Element, erase, text_of
from readladder.crawler.html.visibility import in_sentence, without_wrappers

_ROLES = {
    *("navigation", "banner", "contentinfo", "search", "menu", "menubar"),
    *("toolbar", "alertdialog", "doc-bibliography", "doc-endnotes"),
    *("doc-noteref", "doc-toc"),
}
_NAMES = re.compile(
    r"""(?<!\S)(?:
      # any site
        (?:(?:site|page|main|top|global|post|entry|article)[-_]?)?
        (?:nav|navbar|navigation|menu|footer|sidebar|breadcrumbs?|pagination|pager|toc|tags)
      | (?:(?:reader|user|post|article|blog)[-_]?)?comments?(?:[-_]?(?:area|list|section|body
          |thread|container|wrap|wrapper|respond|form|content))? | disqus_thread
      | related(?:[-_]?(?:posts?|articles?|links|content|stories|topics|concepts|pages))?
      | see-?also | references | ref-?list | bibliography | footnotes
      | (?:social[-_])?shar(?:e|ing)(?:[-_](?:buttons|bar|tools|links))? | sharedaddy
      | ads? | advert(?:isement)? | newsletter(?:[-_](?:signup|form))?
      | skip-link | headerlink | noprint
      | material-(?:icons|symbols)\S*
      # MediaWiki
      | mw-editsection | mw-cite-backlink | mw-references-wrap | mw-jump-link | mw-indicators
      | navbox | vertical-navbox | hatnote | ambox | metadata | sistersitebox | side-box
      | refbegin | catlinks | printfooter | shortdescription
      # PreTeXt
      | autopermalink | diagcess__instructions | image-description | ptx-content-footer
    )(?!\S)""",
    re.VERBOSE | re.IGNORECASE,
)
_FLAGS = etree.XPath("//*[@class or @id or @role or @aria-hidden]")


def remove_clutter(root: Element) -> None:
    verdicts: dict[str, bool] = {}  # A page uses few names, many times each.
    found = [element for element in _FLAGS(root) if _is_clutter(element, verdicts)]
    found += (each for each in root.iter("aside", "footer", "header") if _is_around(each))
    found += (each for each in root.iter("sup") if _is_note_mark(each))
    found += root.iter("nav", "menu", "noscript")
    for element in without_wrappers(root, [each for each in found if each.tag not in HEADINGS]):
        erase(element)


def _is_clutter(element: Element, verdicts: dict[str, bool]) -> bool:
    for key, value in element.items():
        if key == "class":
            if value not in verdicts:
                verdicts[value] = bool(_NAMES.search(value))
            if verdicts[value] and not _is_code(element):
                return True
        elif key == "id":
            if _NAMES.fullmatch(value) and not _names_a_section(element):
                return True
        elif key == "role":
            if value in _ROLES or (value in ("complementary", "dialog") and _is_around(element)):
                return True
        elif key == "aria-hidden" and value == "true" and _is_ornament(element):
            return True
    return False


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
    """Inside an article, a header holds its title and an aside one of its remarks."""
    inside = next(element.iterancestors("article", "main", "section"), None) is not None
    return element.tag == "footer" or not (inside or element.find(".//h1") is not None)


def _is_note_mark(sup: Element) -> bool:
    link = sup.find(".//a")
    return "reference" in sup.get("class", "") or (link is not None and "#" in link.get("href", ""))

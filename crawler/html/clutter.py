"""The parts of a page that its markup declares to be something other than its text."""

import re

from lxml import etree

from readladder.crawler.html.tree import Element, text_of

_TAGS = (
    *("title", "script", "style", "template", "svg", "canvas", "iframe", "object", "video"),
    *("audio", "nav", "menu", "dialog", "button", "select", "textarea", "rt", "rp", "del"),
)
_ROLES = {
    *("navigation", "banner", "contentinfo", "complementary", "search", "menu", "menubar"),
    *("toolbar", "dialog", "alertdialog", "tooltip", "doc-bibliography", "doc-endnotes"),
    *("doc-noteref", "doc-toc"),
}
_HIDDEN = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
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
      | sr-only | visually-?hidden | screen-reader-text | skip-link | headerlink | noprint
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
_NEVER = {"html", "body", "main", "h1", "h2", "h3", "h4", "h5", "h6"}
_MOST_WRAPPERS = 20  # Each one costs a pass over the whole page.
_FLAGS = etree.XPath("//*[@class or @id or @style or @role or @hidden or @aria-hidden]")
_LANDMARK = etree.XPath("boolean(.//main | .//*[@role='main' or @itemprop='articleBody'])")


def remove_clutter(root: Element) -> None:
    etree.strip_elements(root, *_TAGS, with_tail=False)
    verdicts: dict[str, bool] = {}  # A page uses few names, many times each.
    found = [element for element in _FLAGS(root) if _is_clutter(element, verdicts)]
    found += (each for each in root.iter("aside", "footer", "header") if _is_around(each))
    found += (each for each in root.iter("sup") if _is_note_mark(each))
    found += root.iter("noscript")
    prose, whole = _paragraph_text(root), _length(root)
    gone: set[Element] = set()
    wrappers = 0
    for element in found:
        if element in gone or element.tag in _NEVER:
            continue
        if not _holds_the_page(element, prose, whole):
            gone.update(element.iter())
            element.clear(keep_tail=True)
            if element.tag not in ("div", "p", "li", "td"):  # These still part their neighbours.
                element.tag = "del"
        elif (wrappers := wrappers + 1) > _MOST_WRAPPERS:
            break
    etree.strip_elements(root, "del", with_tail=False)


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
        elif (
            (key == "style" and _HIDDEN.search(value))
            or (key == "role" and value in _ROLES)
            or (key == "hidden" and value != "until-found")
            or (key == "aria-hidden" and value == "true" and len(text_of(element)) < 80)
        ):
            return True
    return False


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


def _holds_the_page(element: Element, prose: int, whole: int) -> bool:
    """Sites misuse names, and hide all of a page until a script has run."""
    if next(element.iterdescendants("p", "h1", "main"), None) is None:
        return False
    if element.find(".//h1") is not None and _paragraph_text(element) > prose / 2:
        return True
    return _LANDMARK(element) or _length(element) > 0.98 * whole


def _paragraph_text(element: Element) -> int:
    return sum(len(text_of(paragraph)) for paragraph in element.iter("p"))


def _length(element: Element) -> int:
    return int(element.xpath("string-length(normalize-space())"))

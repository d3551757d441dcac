"""Keeps what a reader of the page can see or open, and takes out what is hidden or struck out."""

import re

from lxml import etree

from readladder.crawler.html.controls import PANEL, in_sentence, write_controls
from readladder.crawler.html.styles import Style, decoration
from readladder.crawler.html.tree import (
    BLOCKS,
    Element,
    classes_of,
    enclose,
    erase,
    overwrite,
    text_of,
)

_NO_TEXT = (
    *("title", "script", "style", "template", "svg", "canvas", "iframe", "object", "video"),
    *("audio", "textarea", "datalist", "rt", "rp"),
)
_FOR_SCREEN_READERS = {"sr-only", "visually-hidden", "visuallyhidden", "screen-reader-text"}
# What the common frameworks call these. Their style sheets are files that we don't have.
_HIDING = {"hidden", "d-none", "is-hidden", *_FOR_SCREEN_READERS}
_SHOWN_WHEN_WIDE = re.compile(r"(?:d-)?(?:sm|md|lg|x+l)[-:](?:block|flex|inline|grid|table)")
_POP_UP = re.compile(r"tool-?tip|pop-?(?:up|over)|definition")
_TIP = re.compile(r"(?:tool-?tip|pop-?(?:up|over))[-_]*(?:text|content|body|inner)")
_OPENERS = etree.XPath(
    "//@aria-controls | //@aria-describedby | //@aria-details | //@popovertarget | //@commandfor"
    " | //@data-target | //@data-bs-target | //@onclick | //a/@href[starts-with(., '#')]"
)
_FLAGGED = etree.XPath("//*[@hidden or @class or @style or @role='tooltip' or @popover] | //dialog")
_LANDMARK = etree.XPath("boolean(.//main | .//*[@role='main' or @itemprop='articleBody'])")
_MOST_WRAPPERS = 20  # Each one costs a pass over the whole page.


def keep_visible(root: Element, styles: dict[Element, Style]) -> None:
    etree.strip_elements(root, *_NO_TEXT, with_tail=False)
    opened = {name for value in _OPENERS(root) for name in re.findall(r"[\w:.-]+", value)}
    hidden = []
    for element in dict.fromkeys([*_FLAGGED(root), *styles]):
        style = styles.get(element, {})
        unseen = _is_hidden(element, style)
        tip = element.get("role") == "tooltip" or _TIP.search(element.get("class", "").lower())
        if (unseen or tip) and _pops_up(element, style, opened):
            enclose(element, " (", ")")
        elif unseen and not _opens(element, style, opened):
            hidden.append(element)
    for element in without_wrappers(root, hidden):
        # A screen reader is told of the slash in a fraction, which others see as a bar.
        if text_of(element).strip() in ("/", "⁄"):
            continue
        if element.tag in ("td", "th") and "visibility" in styles.get(element, {}):
            erase(element)
        else:
            overwrite(element, " " if element.tag in BLOCKS else "")
    struck = (each for each, style in styles.items() if "line-through" in decoration(style))
    for element in [*root.iter("s", "strike", "del"), *struck]:
        parts_words = " " in text_of(element)
        erase(element)
        element.text = " " if parts_words else None
    write_controls(root)


def without_wrappers(root: Element, elements: list[Element]) -> list[Element]:
    """Sites misuse names, and hide all of a page until a script has run."""
    if not elements:
        return []
    prose, whole = _paragraph_text(root), _length(root)
    kept, inside, wrappers = [], set(), 0
    for element in elements:
        if element in inside or element.tag in ("html", "body", "main"):
            continue
        if not _holds_the_page(element, prose, whole):
            inside.update(element.iter())
            kept.append(element)
        elif (wrappers := wrappers + 1) > _MOST_WRAPPERS:
            break
    return kept


def _is_hidden(element: Element, style: Style) -> bool:
    if style.get("display") == "none" or style.get("visibility") in ("hidden", "collapse"):
        return True
    if style.get("position") in ("absolute", "fixed") and (
        re.match(r"rect\([01]", style.get("clip", "")) or re.match(r"-\d{4}", style.get("left", ""))
    ):
        return True
    if style.get("font-size") in ("0", "0px", "0pt") and not len(element):
        return True
    if element.tag == "span" and re.search(r"opacity: *0 *(;|$)", element.get("style", "")):
        return True
    if "display" in style:
        return False
    if not _HIDING.isdisjoint(classes := classes_of(element)):
        return not any(map(_SHOWN_WHEN_WIDE.match, classes))
    closed = element.tag == "dialog" or element.get("popover") is not None
    return closed or element.get("hidden") not in (None, "until-found")


def _opens(element: Element, style: Style, opened: set[str]) -> bool:
    """Whether a tab, a button or a link shows the hidden element."""
    if not _FOR_SCREEN_READERS.isdisjoint(classes_of(element)):
        return False
    if "opens" in style or element.get("id") in opened or element.get("role") == "tabpanel":
        return True
    parent, before = element.getparent(), element.getprevious()
    around = "" if parent is None else parent.get("class", "")
    if PANEL.search(f"{element.get('class', '')} {around}".lower()):
        return True
    if before is None:
        return False
    toggles = (
        before.tag == "button" or before.get("onclick") or PANEL.search(before.get("class", ""))
    )
    return bool(toggles and element.tag in BLOCKS) or any(
        each.get("aria-expanded") for each in (before, *before[:2])
    )


def _pops_up(element: Element, style: Style, opened: set[str]) -> bool:
    """Whether it explains a word of the sentence in which it stands."""
    named = element.get("role") == "tooltip" or _POP_UP.search(element.get("class", "").lower())
    reached = named or _opens(element, style, opened)
    return bool(reached and in_sentence(element) and text_of(element).strip())


def _holds_the_page(element: Element, prose: int, whole: int) -> bool:
    if next(element.iterdescendants("p", "h1", "main"), None) is None:
        return False
    if element.find(".//h1") is not None and _paragraph_text(element) > prose / 2:
        return True
    return _LANDMARK(element) or _length(element) > 0.98 * whole


def _paragraph_text(element: Element) -> int:
    return sum(len(text_of(paragraph)) for paragraph in element.iter("p"))


def _length(element: Element) -> int:
    return int(element.xpath("string-length(normalize-space())"))

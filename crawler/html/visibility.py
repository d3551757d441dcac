"""Keeps what a reader of the page can see or open, and takes out what is hidden."""

import re
from itertools import islice

from lxml import etree

from readladder.crawler.html.blending import remove_blending
from readladder.crawler.html.controls import PANEL, in_sentence, write_controls
from readladder.crawler.html.pictures import write_drawings
from readladder.crawler.html.struck import set_struck_aside
from readladder.crawler.html.styles import LINKS_SHEETS, Style
from readladder.crawler.html.tables import write_tables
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
# What the common frameworks call these. Their style sheets are files that we don't have.
_FOR_SCREEN_READERS = re.compile(
    r"(?<!not-)(?:sr-only|visually-?hidden|screen-?reader-(?:text|only)|accesshide"
    r"|element-invisible|show-for-sr)"
)
_HIDING = {"hidden", "hide", "d-none", "is-hidden"}
_FAR_OFF = re.compile(r"-\d{4}|-\d{3}r?em")
_TINY = re.compile(r"0[a-z%]*|[01](?:\.0)?p[xt]")
_CLEAR = re.compile(r"0[.0]*%?")
# A short script of the page's own that shows things, and what it looks up.
_SHOWING = re.compile(r"\.display\b|[tT]oggle|\.(?:show|slideDown|fadeIn)\(|\.hidden\b")
_LOOKED_UP = re.compile(r"(?:ById|ByClassName|Selector(?:All)?|\$|jQuery)\(['\"][#.]?([\w-]+)['\"]")
_SHORT_SCRIPT = 3000  # characters
_FADES_IN = re.compile(r"animat|\bwow\b|reveal|fade-?in", re.IGNORECASE)
_SHOWN_WHEN_WIDE = re.compile(r"(?:d-)?(?:sm|md|lg|x+l)[-:](?:block|flex|inline|grid|table)")
_POP_UP = re.compile(r"tool-?tip|pop-?(?:up|over)|definition")
_TIP = re.compile(r"(?:tool-?tip|pop-?(?:up|over))[-_]*(?:text|content|body|inner)")
_OPENERS = {
    *("aria-controls", "aria-describedby", "aria-details", "popovertarget", "commandfor"),
    *("data-target", "data-bs-target", "onclick"),
}
_FLAGS = {"hidden", "class", "style", "role", "popover"}
_LANDMARK = etree.XPath("boolean(.//main | .//*[@role='main' or @itemprop='articleBody'])")
_ABOVE_A_BUTTON = etree.XPath("following-sibling::*[1][self::button][not(ancestor::form)]")
_MOST_WRAPPERS = 20  # Each one costs a pass over the whole page.


def keep_visible(root: Element, styles: dict[Element, Style]) -> None:
    opened = _opened(root)
    write_drawings(root)
    has_all_its_style = not LINKS_SHEETS(root)
    etree.strip_elements(root, *_NO_TEXT, with_tail=False)
    remove_blending(root, styles, has_all_its_style)
    hidden = []
    for element in root.iter():
        if _FLAGS.isdisjoint(element.keys()) and element not in styles and element.tag != "dialog":
            continue
        style = styles.get(element, {})
        unseen = _is_hidden(element, style)
        tip = element.get("role") == "tooltip" or _TIP.search(element.get("class", "").lower())
        fades_in = "opens" in style and style.get("opacity") == "0"
        if (unseen or tip or fades_in) and _pops_up(element, style, opened):
            enclose(element, " (", ")")
        elif unseen and not _opens(element, style, opened):
            hidden.append(element)
    for element in without_wrappers(root, hidden):
        # A screen reader is told of the slash in a fraction, which others see as a bar.
        if text_of(element).strip() in ("/", "⁄") or _names_an_icon(element):
            continue
        if element.tag in ("td", "th") and "visibility" in styles.get(element, {}):
            erase(element)
        else:
            overwrite(element, " " if element.tag in BLOCKS else "")
    set_struck_aside(root, styles)
    write_controls(root)
    write_tables(root)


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


def _opened(root: Element) -> set[str]:
    """Each "#id" and ".class" that a control, a link or a script may show."""
    scripts = (each.text or "" for each in root.iter("script"))
    showing = (text for text in scripts if len(text) < _SHORT_SCRIPT and _SHOWING.search(text))
    opened = {mark + name for text in showing for name in _LOOKED_UP.findall(text) for mark in "#."}
    for element in root.iter():
        for key, value in element.items():
            if key in _OPENERS or (key == "href" and value.startswith("#")):
                opened.update(f"#{name}" for name in re.findall(r"[\w:.-]+", value))
    return opened


def _fills(style: Style) -> list[str]:
    return [value for name, value in style.items() if name.startswith("background")]


def _is_for_screen_readers(element: Element) -> bool:
    return bool(_FOR_SCREEN_READERS.search(element.get("class", "").lower()))


def _names_an_icon(element: Element) -> bool:
    """Whether it is all the text of a cell, in which others see a tick or a cross."""
    cell = element.getparent()
    if cell is None or cell.tag != "td" or not _is_for_screen_readers(element):
        return False
    return 1 < len(cell) < 4 and _length(cell) == _length(element)


def _is_hidden(element: Element, style: Style) -> bool:
    styled = style or element.get("style")
    if (styled and _is_styled_away(element, style)) or _is_for_screen_readers(element):
        return True
    if "display" in style:
        return False
    if not _HIDING.isdisjoint(classes := classes_of(element)):
        return not any(map(_SHOWN_WHEN_WIDE.match, classes))
    closed = element.tag == "dialog" and element.get("open") is None
    closed |= element.get("popover") is not None
    return closed or element.get("hidden") not in (None, "until-found")


def _is_styled_away(element: Element, style: Style) -> bool:
    if style.get("display") == "none" or style.get("visibility") in ("hidden", "collapse"):
        return True
    if style.get("position") in ("absolute", "fixed") and (
        re.match(r"rect\([01]|inset\((?:50|100)%", style.get("clip") or style.get("clip-path", ""))
        or any(_FAR_OFF.match(style.get(side, "")) for side in ("left", "top"))
    ):
        return True
    if not len(element) and (
        _TINY.fullmatch(style.get("font-size", ""))
        or _FAR_OFF.match(style.get("text-indent", ""))
        or (style.get("color") == "transparent" and not _fills(style))
    ):
        return True
    # A block with no opacity is waiting to fade in.
    moves = (
        "animation" in style or "transition" in style or _FADES_IN.search(element.get("class", ""))
    )
    return element.tag == "span" and not moves and bool(_CLEAR.fullmatch(style.get("opacity", "")))


def _opens(element: Element, style: Style, opened: set[str]) -> bool:
    """Whether a tab, a button or a link shows the hidden element."""
    if _is_for_screen_readers(element):
        return False
    names = [f"#{element.get('id')}", *(f".{name}" for name in element.get("class", "").split())]
    if "opens" in style or not opened.isdisjoint(names) or element.get("role") == "tabpanel":
        return True
    if style.get("visibility") == "hidden" and _FADES_IN.search(" ".join(element.values())):
        return True
    parent, before = element.getparent(), element.getprevious()
    around = "" if parent is None else parent.get("class", "")
    if PANEL.search(f"{element.get('class', '')} {around}".lower()):
        return True
    if element.tag in BLOCKS and _ABOVE_A_BUTTON(element):
        return True
    if before is None:
        return False
    near = list(islice(before.iter(), 3))
    toggles = PANEL.search(before.get("class", "")) or any(
        each.tag == "button" or each.get("onclick") or each.get("href") == "#" for each in near
    )
    return bool(toggles and element.tag in BLOCKS) or any(e.get("aria-expanded") for e in near)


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

"""Buttons, choices and tabs: text where they are part of a sentence or name a panel."""

import re
from collections import defaultdict

from lxml import etree

from readladder.crawler.html.tree import (
    BLOCKS,
    HEADINGS,
    Element,
    enclose,
    holds_blocks,
    overwrite,
    settable,
    text_beside,
    text_of,
)

PANEL = re.compile(
    r"(?<![a-z])(?:tab(?:s|bed|pane|panel|content)?|accordion|collaps\w+|spoiler|knowl|faq)"
    r"(?![a-z])"
)
_TABS = etree.XPath(
    "//*[@role='tab' or @data-toggle='tab' or @data-bs-toggle='tab' or @data-bs-toggle='pill']"
    " | //*[contains(@class, 'tab')]/*[self::button or self::label]"
    " | //ul[contains(@class, 'tabs') or contains(../@id, 'tabs')]/li/a[starts-with(@href, '#')]"
)
_TOGGLES = etree.XPath(
    "//*[self::a or self::div][@aria-controls or @data-toggle='collapse'"
    " or @data-bs-toggle='collapse']"
)
_LINK_MARKS = set("#¶🔗↩")  # beside a heading, or after a footnote
_TARGETS = ("aria-controls", "data-bs-target", "data-target", "data-tab", "href", "onclick")
_EXPLANATIONS = etree.XPath(
    "//abbr/@title | //dfn/@title | //@data-tooltip | //@data-tippy-content | //@data-definition"
    " | //@data-bs-content | //*[@data-toggle='popover']/@data-content"
    " | //*[@data-toggle='tooltip' or @data-bs-toggle='tooltip']/@title"
)


def write_controls(root: Element) -> None:
    _write_explanations(root)
    for link in root.xpath("//a[contains(@href, '#')]"):
        if text_of(link).strip(" \ufe0e\ufe0f") in _LINK_MARKS:
            overwrite(link)
    controls = list(root.iter("button", "select", "input"))
    tabs = _TABS(root)
    by_id = {each.get("id"): each for each in root.xpath("//*[@id]")}
    for tab, panel in _panels(tabs, by_id).items():
        _head(panel, tab)
    for toggle in _TOGGLES(root):
        if _heads_a_panel(toggle, _target(toggle, by_id)) and not holds_blocks(toggle):
            toggle.tag = "span" if in_sentence(toggle) or _in_heading(toggle) else "summary"
    for control, inline in [(each, in_sentence(each)) for each in controls]:
        if control.tag == "input":
            _write_input(control, inline)
        elif control.tag == "select":
            options = filter(None, (text_of(each).strip() for each in control.iter("option")))
            overwrite(control, f" ({' / '.join(options)}) " if inline else " ")
        elif inline or _in_heading(control):
            control.tag = "span"
        elif control.get("role") == "tab" or _heads_a_panel(control, _target(control, by_id)):
            control.tag = "summary"
        else:
            overwrite(control, " ")


def in_sentence(element: Element) -> bool:
    """Whether words stand beside the element, outside any element like it."""
    if element.tag in BLOCKS:
        return False
    beside = text_beside(element) + text_beside(element, after=True)
    other = (element.getprevious(), element.getnext())
    in_a_row = any(each is not None and each.tag == element.tag for each in other)
    if in_a_row:
        beside = (element.getparent().text or "") + (element.tail or "")
    return any(map(str.isalnum, beside))


def _in_heading(control: Element) -> bool:
    return next(control.iterancestors(*HEADINGS, "summary", "dt"), None) is not None


def _write_explanations(root: Element) -> None:
    """What pops up over a word follows it in brackets, the first time."""
    written = set()
    for value in _EXPLANATIONS(root):
        word, text = value.getparent(), re.sub("<[^<>]*>", " ", value).strip()
        if text and text not in written and text_of(word).strip() and in_sentence(word):
            written.add(text)
            enclose(word, "", f" ({text})")


def _write_input(control: Element, inline: bool) -> None:
    kind = control.get("type", "text")
    if kind == "radio":  # A form with choices asks a question of the lesson.
        for form in control.iterancestors("form"):
            form.tag = "div"
    in_cell = control.xpath("boolean(parent::td)")
    if in_cell and kind in ("checkbox", "radio") and control.get("checked") is not None:
        text = "☑"
    elif inline and kind in ("text", "number", "button", "submit"):
        text = control.get("value") or "___"
    else:
        text = control.get("value", "") * (in_cell and kind in ("text", "number"))
    overwrite(control, f" {text} ")


def _target(control: Element, by_id: dict[str, Element]) -> Element | None:
    names = (name for key in _TARGETS for name in re.findall(r"[\w:.-]+", control.get(key, "")))
    return next((by_id[name] for name in names if name in by_id), None)


def _panels(tabs: list[Element], by_id: dict[str, Element]) -> dict[Element, Element]:
    """Each tab's panel: the one that it names, or the one at its place in the next element."""
    panels, rows = {}, defaultdict(list)
    for tab in tabs:
        if (panel := _target(tab, by_id)) is not None:
            panels[tab] = panel
        else:
            parent = tab.getparent()
            rows[parent.getparent() if parent.tag == "li" else parent].append(tab)
    for row, labels in rows.items():
        after = row.getnext()
        if (
            after is not None
            and len(after) == len(labels) > 1
            and PANEL.search(row.get("class", ""))
        ):
            panels.update(zip(labels, after, strict=True))
    return {
        tab: panel
        for tab, panel in panels.items()
        if panel.tag in ("div", "section", "article") and panel not in tab.iterancestors()
    }


def _head(panel: Element, tab: Element) -> None:
    """Move a tab's label to the top of its panel."""
    label = panel.makeelement("summary")
    label.text = settable(" ".join(tab.itertext()))
    label.tail, panel.text = settable(panel.text or ""), None
    overwrite(tab, " ")
    panel.insert(0, label)


def _heads_a_panel(button: Element, panel: Element | None) -> bool:
    if next(button.iterdescendants(*HEADINGS), None) is not None:
        return True
    named = (
        panel is not None or button.get("aria-expanded") or PANEL.search(button.get("class", ""))
    )
    following = button.getnext() if panel is None else panel
    if not named or following is None:
        return False
    return following.find(".//p") is not None or following.find(".//a") is None  # not a menu

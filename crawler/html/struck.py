"""Sets struck-out text aside, so that it is shown as struck and never read as the page's word."""

from readladder.crawler.draft import END_STRUCK, STRUCK
from readladder.crawler.html.inline import write_inline
from readladder.crawler.html.styles import Style, decoration
from readladder.crawler.html.tree import (
    BLOCKS,
    Element,
    erase,
    holds_blocks,
    settable,
    text_of,
    wrap_loose_text,
)
from readladder.text.characters import tidy

ASIDE = "data-struck"  # the attribute that holds it, between its marks


def set_struck_aside(root: Element, styles: dict[Element, Style]) -> None:
    styled = (each for each, style in styles.items() if "line-through" in decoration(style))
    struck = {_with_wrappers(each) for each in (*root.iter("del"), *styled)}
    pending = [each for each in struck if struck.isdisjoint(each.iterancestors())]
    while pending:
        element = pending.pop()
        if holds_blocks(element):
            wrap_loose_text(element)
            pending += element
            continue
        holder, inner = element.makeelement("span"), element.makeelement(element.tag)
        inner.text, inner[:] = element.text, list(element)
        holder.append(inner)
        styles[inner] = styles.get(element, {})
        write_inline(holder, styles)
        text = text_of(holder)
        erase(element)
        before, after = " " * text[:1].isspace(), " " * text[-1:].isspace()
        marked = f"{STRUCK}{tidy(text)}{END_STRUCK}" if tidy(text) else ""
        element.set(ASIDE, settable(before + marked + after))


def _with_wrappers(element: Element) -> Element:
    """A power that is all struck out is still a power."""
    while (parent := element.getparent()) is not None and parent.tag not in BLOCKS:
        if len(parent) > 1 or parent.text or element.tail:
            break
        element = parent
    return element

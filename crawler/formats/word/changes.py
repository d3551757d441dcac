"""Tracked changes, content controls and other wrappers around a Word document's text."""

from lxml import etree

from readladder.crawler.formats.office import open_xml
from readladder.crawler.formats.word.elements import run_of
from readladder.crawler.formats.word.fields import drawn_field
from readladder.crawler.formats.word.styles import W
from readladder.crawler.html.tree import Element

_WRAPPERS = (
    *("sdt", "sdtContent", "ins", "moveTo", "smartTag"),
    *("customXml", "fldSimple", "dir", "bdo"),
)
_UNSEEN = ("sdtPr", "sdtEndPr", "rt", "rubyPr", "pPrChange", "rPrChange")


def accept_changes(root: Element) -> None:
    """Leave the text as it is with every tracked change accepted, and without wrappers."""
    open_xml.choose_alternatives(root)
    for each in list(root.iter(f"{W}del", f"{W}moveFrom")):
        each.clear(keep_tail=True)
        each.tag = f"{W}del"  # It also marks the end of a paragraph or a row as deleted.
    for each in root.iterfind(f".//{W}fldSimple"):
        if not len(each):
            each.append(run_of(drawn_field(each.get(f"{W}instr", ""), each)))
    etree.strip_elements(root, *(W + name for name in _UNSEEN), with_tail=False)
    etree.strip_tags(root, *(W + name for name in _WRAPPERS))

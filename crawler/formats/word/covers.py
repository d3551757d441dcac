"""The paragraphs of a Word file that lie under an opaque box, such as an answer.

Only Word knows where each word stands, so a paragraph goes only if the box surely holds all of it.
"""

from itertools import chain, takewhile

from readladder.crawler.formats.office.markup import integer
from readladder.crawler.formats.office.open_xml import POINT, A, is_filled
from readladder.crawler.formats.word.styles import W, properties_in
from readladder.crawler.html.tree import Element

_LINE = 2  # ems, with the gap after a paragraph
_ELSEWHERE = {"jc", "ind", "numPr", "pStyle"}  # These may move a paragraph from the column's edge.


def blank_covered(root: Element) -> None:
    for anchor in root.iterfind(f".//{W}p/{W}r/{W}drawing/{{*}}anchor[@behindDoc='0']"):
        left = anchor.findtext("{*}positionH[@relativeFrom='column']/{*}posOffset")
        top = anchor.findtext("{*}positionV[@relativeFrom='paragraph']/{*}posOffset")
        shape, extent = anchor.find("*/*/{*}wsp"), anchor.find("{*}extent")
        if None in (left, top, shape, extent, anchor.find("{*}wrapNone")) or not _is_box(shape):
            continue
        right, bottom = (
            integer(x) + integer(extent.get(k)) for x, k in ((left, "cx"), (top, "cy"))
        )
        own, reached = next(anchor.iterancestors(f"{W}p")), 0
        for paragraph in takewhile(_is_at_edge, chain([own], own.itersiblings())):
            texts = paragraph.findall(f"{W}r/{W}t")
            sizes = (integer(e.get(f"{W}val")) for e in paragraph.iterfind(f"{W}r/*/{W}sz"))
            em = max(sizes, default=22) * POINT // 2
            width = sum(len(each.text or "") for each in texts) * em * 9 // 20
            if reached + em > bottom or width > right:
                break
            if integer(left) < em / 4 and integer(top) < reached + em / 4:
                for each in texts:
                    each.text = ""
            reached += _LINE * em


def _is_box(shape: Element) -> bool:
    outline = shape.find(f"{{*}}spPr/{A}prstGeom")
    return outline is not None and outline.get("prst") in ("rect", "roundRect") and is_filled(shape)


def _is_at_edge(block: Element) -> bool:
    broken = next(block.iterfind(f"{W}r/{W}br"), None) is not None
    stated = properties_in(block.find(f"{W}pPr"))
    return block.tag == f"{W}p" and not broken and _ELSEWHERE.isdisjoint(stated)

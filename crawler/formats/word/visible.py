"""Rewrites a Word document as just what its reader sees, in the terms that mammoth knows.

mammoth reads no inherited formatting, list numbers, equations or drawings. Here each paragraph
gets a style that names its role, and each run is left with nothing but its text and its height.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from lxml import etree

from readladder.core.page import GAP
from readladder.crawler.draft import BLANK
from readladder.crawler.equations import name_of
from readladder.crawler.formats.archive import Archive
from readladder.crawler.formats.office import markup, open_xml
from readladder.crawler.formats.office.markup import integer
from readladder.crawler.formats.office.open_xml import M
from readladder.crawler.formats.plain import reads_as_heading
from readladder.crawler.formats.word.drawings import DRAWINGS, is_equation, is_rule, picture_html
from readladder.crawler.formats.word.elements import paragraph_of, run_of
from readladder.crawler.formats.word.fields import OpenFields
from readladder.crawler.formats.word.grounds import box_ground, cell_ground, is_lost
from readladder.crawler.formats.word.styles import (
    UNKNOWN,
    Lists,
    Properties,
    Styles,
    W,
    is_on,
    properties_in,
)
from readladder.crawler.html.lists import numeral
from readladder.crawler.html.tree import Element
from readladder.text.symbol_font import in_unicode

_HEADING = re.compile(r"heading ?([1-9])|title|heading")
_CHARACTERS = {"noBreakHyphen": "-", "br": "\n", "cr": "\n"}
_SHIFTS = {"superscript": 1, "subscript": -1}
_EFFECTS = ("u", "i", "strike", "highlight")


@dataclass
class Rewriter:
    archive: Archive
    related: dict[str, str]
    styles: Styles
    lists: Lists
    notes: dict[tuple[str, str], Element]  # by kind and id
    overlaid: set[Element]  # the paragraphs that a drawing may lie behind
    fragments: list[str] = field(default_factory=list)  # HTML that "raw" paragraphs stand for
    cited: dict[str, list[tuple[str, Element]]] = field(default_factory=dict)  # marks and notes
    fields: OpenFields = field(default_factory=OpenFields)
    tabs: int = 0  # so far, on the line that is being read

    def rewrite(self, parent: Element, outer: Properties) -> None:
        """Rewrite the paragraphs and tables in a body, a cell, a text box or a note."""
        blocks, carried = list[Element](), list[Element]()
        for child in list(parent):
            if child.tag == f"{W}p":
                blocks += self._paragraph(child, outer, carried)
            elif child.tag == f"{W}tbl":
                blocks += [*_flushed(carried), self._table(child, outer)]
            elif child.tag in (f"{M}oMathPara", f"{M}oMath"):
                blocks.append(paragraph_of("", list(self._runs([child], outer, []))))
            elif child.tag == f"{W}tcPr":
                blocks.append(child)
        parent[:] = blocks + _flushed(carried)

    def _table(self, table: Element, outer: Properties) -> Element:
        name = properties_in(table.find(f"{W}tblPr")).get("tblStyle", "")
        inner = outer | {"vanish": self.styles[name].get("vanish", "0"), "tabled": "1"}
        fills = self.styles.fills(name)
        rows = []
        for row in table.findall(f"{W}tr"):
            stated, cells = properties_in(row.find(f"{W}trPr")), row.findall(f"{W}tc")
            if "del" in stated or is_on(stated, "hidden"):
                continue
            for cell in cells:
                self.rewrite(cell, inner | {"ground": cell_ground(cell, fills, outer["ground"])})
            for _ in range(min(integer(stated.get("gridBefore")), 63)):
                cells.insert(0, etree.Element(f"{W}tc"))
            row[:] = [*row.findall(f"{W}trPr"), *cells]
            rows.append(row)
        table[:] = rows
        return table

    def _paragraph(self, old: Element, outer: Properties, carried: list[Element]) -> list[Element]:
        """The paragraph and what is anchored in it. Runs that join the next one go to `carried`."""
        stated = properties_in(old.find(f"{W}pPr"))
        style = self.styles[stated.get("pStyle", self.styles.default)]
        own, anchored = outer | style | stated, list[Element]()
        behind = UNKNOWN if old in self.overlaid and "boxed" not in own else own["ground"]
        own["ground"] = own.pop("shd", "") or behind
        self.tabs = 0
        runs = [*carried, *self._runs(list(old), own, anchored)]
        carried.clear()
        self.fields.end_paragraph()
        end = own | properties_in(old.find(f"{W}pPr/{W}rPr"))
        if "del" in end or is_on(own, "framePr") or (is_on(end, "vanish") and not runs):
            carried += runs  # a deleted paragraph mark, or a drop cap
            return anchored
        depth, marker = self.lists.advance(own) or (0, "")
        if not (runs or anchored) and is_on(own, "pBdr"):
            runs = [run_of(BLANK)]
        if not (runs or anchored or "tabled" in own):
            return [paragraph_of("", [run_of(" ")])]  # An empty line may end a stanza.
        if not runs or style["name"].startswith(("toc ", "bibliography")):
            return anchored
        if rank := _rank(own, runs, listed=bool(depth)):
            number = [run_of(f"{marker} ")] if marker else []
            return [paragraph_of(f"h{rank}", number + runs), *anchored]
        if depth or re.match("list(?! paragraph)", style["name"]):
            number = [run_of(marker, style="marker")] if marker else []
            named = integer(style["name"][-1], 1) if style["name"].startswith("list") else 1
            return [paragraph_of(f"li{max(depth, named)}", number + runs), *anchored]
        return [paragraph_of("caption" * (style["name"] == "caption"), runs), *anchored]

    def _runs(
        self, children: list[Element], outer: Properties, anchored: list[Element]
    ) -> Iterator[Element]:
        for child in children:
            if child.tag == f"{W}r":
                stated = properties_in(child.find(f"{W}rPr"))
                own = outer | self.styles[stated.get("rStyle", "")] | stated
                yield from self._contents(child, own, anchored)
            elif child.tag == f"{W}hyperlink":
                link = etree.Element(child.tag, {f"{W}anchor": "link"})
                link.extend(self._runs(list(child), outer, anchored))
                yield from [link] * bool(len(link))
            elif child.tag in (f"{M}oMathPara", f"{M}oMath"):
                for each in child.iter(f"{M}oMath"):
                    for run in list(each.iter(f"{M}r")):
                        own = outer | properties_in(run.find(f"{W}rPr"))
                        if _is_unseen(own) or _is_struck(own):
                            run.clear()
                    if any(each.itertext()):
                        yield run_of(open_xml.equation(each))

    def _contents(
        self, run: Element, own: Properties, anchored: list[Element]
    ) -> Iterator[Element]:
        text = ""
        for child in run:
            name = name_of(child)
            if name == "fldChar":
                text += self.fields.meet(child) * (not _is_unseen(own))
            elif self.fields.in_code:
                self.fields.code += child.text or ""
            elif _is_unseen(own):
                # Text in the colour of its ground keeps its room on the line.
                room = "" if name != "t" or is_on(own, "vanish") else child.text or ""
                text += " " * (len(room) if is_on(own, "u") else " " in room)
            elif name == "t":
                text += in_unicode(child.text or "", own.get("rFonts", ""))
            elif name == "sym":
                text += in_unicode(
                    chr(int(child.get(f"{W}char", "20")[-4:], 16)), child.get(f"{W}font", "")
                )
            elif name in ("footnoteReference", "endnoteReference"):
                yield from [run_of(text, _shift(own, text))] * bool(text)
                text = ""
                yield from self._cite(name.removesuffix("Reference"), child)
            elif name == "ruby":
                yield from self._runs(child.findall(f"{W}rubyBase/{W}r"), own, anchored)
            elif child.tag in DRAWINGS:
                anchored += self._drawn(child)
                shown = GAP if is_equation(child) else BLANK if is_rule(child) else ""
                text += f" {shown} " if shown or child.find("{*}anchor") is None else ""
            elif name in ("tab", "ptab"):
                text += self._tab(child, own)
            else:
                self.tabs *= name not in ("br", "cr")
                text += _CHARACTERS.get(name, "")
        if text:
            text = markup.with_blanks(text) if is_on(own, "u") else text
            own = own | {"strike": str(int(_is_struck(own)))}
            effects = [name for name in _EFFECTS if is_on(own, name)]
            yield run_of(text, _shift(own, text), "bold" * is_on(own, "b"), effects)

    def _tab(self, tab: Element, own: Properties) -> str:
        """Which stop a tab reaches depends on the type, so each is taken to reach the next."""
        stops, self.tabs = own.get("tabs", "")[: self.tabs + 1], self.tabs + 1
        led = stops.endswith("1") or tab.get(f"{W}leader", "none") != "none"
        return f" {BLANK} " if led else "\t"

    def _cite(self, kind: str, reference: Element) -> Iterator[Element]:
        if (note := self.notes.pop((kind, reference.get(f"{W}id")), None)) is not None:
            cited = self.cited.setdefault(kind, [])
            mark = numeral(sum(bool(e) for e, _ in cited) + 1, "1" if kind == "footnote" else "i")
            custom = reference.get(f"{W}customMarkFollows") in ("1", "true")
            cited.append(("" if custom else mark, note))
            yield from [run_of(mark, 1)] * (not custom)

    def _drawn(self, drawing: Element) -> Iterator[Element]:
        if drawing.find("*/{*}docPr[@hidden='1']") is not None:
            return
        html = open_xml.diagram_html(drawing, self.archive, self.related)
        html = picture_html(drawing, self.related) + html
        if html:
            self.fragments.append(html)
            yield paragraph_of("raw", [run_of(str(len(self.fragments) - 1))])
        for box in list(drawing.iter(f"{W}txbxContent")):
            self.rewrite(box, {"boxed": "1", "ground": box_ground(box)})
            yield from list(box)


def _is_unseen(run: Properties) -> bool:
    return is_on(run, "vanish") or is_lost(run)


def _is_struck(run: Properties) -> bool:
    return is_on(run, "strike") or is_on(run, "dstrike")


def _flushed(carried: list[Element]) -> list[Element]:
    runs, carried[:] = carried[:], []
    return [paragraph_of("", runs)] if runs else []


def _shift(run: Properties, text: str) -> int:
    """A short run may also be raised by a distance, which is in half points."""
    position = integer(run.get("position")) if len(text) < 8 and "framePr" not in run else 0
    return _SHIFTS.get(run.get("vertAlign", ""), (position > 2) - (position < -2))


def _rank(paragraph: Properties, runs: list[Element], listed: bool) -> int:
    """A heading's rank, by its style or because it is a short line in bold, or else 0."""
    if named := _HEADING.fullmatch(paragraph["name"]):
        return min(int(named[1] or 1), 6)
    text = "".join(part for run in runs for part in run.itertext()).strip()
    if 0 <= (level := integer(paragraph.get("outlineLvl"), 9)) < 9 and len(text) < 200:
        return min(level + 1, 6)
    if listed or "tabled" in paragraph or paragraph["name"] == "caption" or not text:
        return 0
    worded = (run for run in runs if "".join(run.itertext()).strip())
    bold = all(e.find(f"*/{W}rStyle") is not None and e.find(f"{W}br") is None for e in worded)
    return 3 if bold and reads_as_heading(text) else 0

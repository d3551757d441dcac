"""A paragraph's or a run's properties, with those that it inherits from styles."""

import re
from collections.abc import Mapping
from itertools import chain

from readladder.crawler.equations import name_of
from readladder.crawler.formats.office.markup import DEEPEST_LIST, integer
from readladder.crawler.formats.office.numbering import Counters
from readladder.crawler.formats.office.open_xml import SCHEMAS
from readladder.crawler.html.lists import numeral
from readladder.crawler.html.tree import Element

NAMESPACE = f"{SCHEMAS}/wordprocessingml/2006/main"
W = f"{{{NAMESPACE}}}"

Properties = dict[str, str]  # by name; one that is merely present is "1"

UNKNOWN = "?"  # a colour that is no plain one

_LONGEST_CHAIN = 30  # of styles that are based on each other, which may be a circle
_ATTRIBUTES = {"rFonts": "ascii", "framePr": "dropCap"}
_NUMERALS = {"lowerLetter": "a", "upperLetter": "A", "lowerRoman": "i", "upperRoman": "I"}


def properties_in(element: Element | None) -> Properties:
    """What a pPr, an rPr or the like states itself."""
    found: Properties = {}
    for child in () if element is None else element:
        name = name_of(child)
        if name == "numPr":
            found |= properties_in(child)
        elif name == "tabs":  # For each stop, whether a line leads to it
            stops = (each for each in child if each.get(f"{W}val") != "clear")
            found[name] = "".join(str(int(e.get(f"{W}leader", "none") != "none")) for e in stops)
        elif name == "pBdr":
            found[name] = properties_in(child).get("bottom", "none").replace("nil", "none")
        elif name == "shd":
            found[name] = _shade(child)
        elif name in ("textOutline", "textFill"):  # Word writes an empty outline on plain text.
            found[name] = str(int(child.find("{*}noFill") is None))
        elif name in _ATTRIBUTES:
            if value := child.get(f"{W}asciiTheme") or child.get(W + _ATTRIBUTES[name]):
                found[name] = value
        else:
            found[name] = child.get(f"{W}val", "1")
    return found


def _shade(shading: Element) -> str:
    """Its colour, or "" if it is clear."""
    pattern, fill = shading.get(f"{W}val", "clear"), shading.get(f"{W}fill", "auto")
    if pattern == "solid":
        return str(shading.get(f"{W}color", "auto").replace("auto", "000000"))
    return {"nil": "", "clear": str(fill.replace("auto", ""))}.get(pattern, UNKNOWN)


def is_on(properties: Mapping[str, str], name: str) -> bool:
    return properties.get(name, "0") not in ("0", "false", "off", "none")


class Styles:
    def __init__(self, root: Element) -> None:
        self._elements = {each.get(f"{W}styleId"): each for each in root.iterfind(f"{W}style")}
        self._resolved: dict[str, Properties] = {}
        default = root.find(f"{W}style[@{W}type='paragraph'][@{W}default='1']")
        self.default: str = "" if default is None else default.get(f"{W}styleId", "")

    def __getitem__(self, style: str) -> Properties:
        """Both kinds of property, and the style's "name"."""
        if style not in self._resolved:
            lineage = self._lineage(style)
            stated = (properties_in(e.find(W + kind)) for e in lineage for kind in ("pPr", "rPr"))
            name = properties_in(lineage[-1]).get("name", style) if lineage else style
            inherited = dict(chain.from_iterable(each.items() for each in stated))
            self._resolved[style] = inherited | {"name": name.lower()}
        return self._resolved[style]

    def fills(self, style: str) -> dict[str, str]:
        """The shading of a table's style, by the part of the table that it is for."""
        return {
            shading.getparent().getparent().get(f"{W}type", ""): fill
            for each in self._lineage(style)
            for shading in each.iter(f"{W}shd")
            if (fill := _shade(shading))
        }

    def _lineage(self, style: str) -> list[Element]:
        lineage: list[Element] = []
        while style in self._elements and len(lineage) < _LONGEST_CHAIN:
            lineage.insert(0, self._elements[style])
            style = properties_in(lineage[0]).get("basedOn", "")
        return lineage


class Lists:
    """Counts the items of a document's lists. Those with one definition share their numbers."""

    def __init__(self, root: Element, styles: Styles) -> None:
        self._styles = styles
        self._lists = {each.get(f"{W}numId"): each for each in root.iterfind(f"{W}num")}
        self._definitions = {
            each.get(f"{W}abstractNumId"): each for each in root.iterfind(f"{W}abstractNum")
        }
        self._levels: dict[str, tuple[Counters, list[Properties]]] = {}
        self._counters: dict[Element, Counters] = {}

    def advance(self, paragraph: Properties) -> tuple[int, str] | None:
        """The paragraph's depth and its number, which is "" for a bullet, or None outside lists."""
        if (name := paragraph.get("numId", "0")) not in self._lists:
            return None
        if name not in self._levels:
            self._levels[name] = self._begin(self._lists[name])
        counters, levels = self._levels[name]
        styled = (n for n, e in enumerate(levels) if e.get("pStyle", "") == paragraph.get("pStyle"))
        level = max(0, min(integer(paragraph.get("ilvl"), next(styled, 0)), DEEPEST_LIST - 1))
        numbers = counters.advance(level, [integer(each.get("start")) for each in levels])
        if levels[level].get("numFmt") == "bullet":
            return level + 1, ""

        def shown(match: re.Match[str]) -> str:
            at = min(int(match[1]) - 1, level)
            form = "" if is_on(levels[level], "isLgl") else levels[at].get("numFmt", "")
            text = numeral(numbers[at], _NUMERALS.get(form, "1"))
            return "" if form == "none" else text.zfill(2 * (form == "decimalZero"))

        return level + 1, re.sub("%([1-9])", shown, levels[level].get("lvlText", "")[:100])

    def _begin(self, listing: Element) -> tuple[Counters, list[Properties]]:
        definition = self._definition(listing)
        if style := properties_in(definition).get("numStyleLink"):
            definition = self._definition(
                self._lists.get(self._styles[style].get("numId"), listing)
            )
        counters = self._counters.setdefault(definition, Counters())
        stated = chain(definition.iter(f"{W}lvl"), listing.iter(f"{W}lvl"))
        levels = {integer(each.get(f"{W}ilvl")): properties_in(each) for each in stated}
        for override in listing.iterfind(f"{W}lvlOverride"):
            if start := properties_in(override).get("startOverride"):
                level = integer(override.get(f"{W}ilvl"))
                levels.setdefault(level, {})["start"] = start
                counters.last.pop(level, None)
        return counters, [levels.get(level, {}) for level in range(DEEPEST_LIST)]

    def _definition(self, listing: Element) -> Element:
        return self._definitions.get(properties_in(listing).get("abstractNumId"), listing)

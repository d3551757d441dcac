"""From an OpenDocument text to HTML, and on to a draft."""

import re
from dataclasses import dataclass, field

from readladder.core.settings import ReadingSettings
from readladder.crawler.colours import BLACK, WHITE, blends, colour_of
from readladder.crawler.draft import BLANK, Draft, Skipped
from readladder.crawler.equations import name_of, tex_of_mathml
from readladder.crawler.formats.archive import Archive, opened, resolved
from readladder.crawler.formats.documents import Document
from readladder.crawler.formats.office import markup
from readladder.crawler.formats.office.markup import DEEPEST_LIST, integer
from readladder.crawler.formats.office.numbering import Counters
from readladder.crawler.formats.titles import stated_title, unless_headed
from readladder.crawler.html.fragment import read_fragment
from readladder.crawler.html.lists import numeral
from readladder.crawler.html.tree import Element
from readladder.crawler.outcome import Reason
from readladder.crawler.pictures.image import Crop
from readladder.crawler.pictures.links import held_link, member_link
from readladder.text.scripts import barred
from readladder.text.symbol_font import in_unicode
from readladder.text.tex.formulas import formula

Properties = dict[str, str]  # attributes, by their names without a namespace

_UNSEEN = {
    *("annotation", "tracked-changes", "table-of-content", "alphabetical-index", "bibliography"),
    *("illustration-index", "table-index", "forms", "number", "ruby-text", "script", "binary-data"),
    *("covered-table-cell", "desc"),
}
_CHARACTERS = {"line-break": "<br>"}
_SHAPES = ("frame", "custom-shape", "rect", "ellipse", "g")
_CAPTIONS = ("caption", "figure", "illustration", "table", "drawing")
_LONGEST_CHAIN = 30  # of styles that are based on each other, which may be a circle
_PER_INCH = {"in": 1, "cm": 2.54, "mm": 25.4, "pt": 72}
_LENGTH = re.compile(r"(-?\d{1,6}(?:\.\d+)?)(in|cm|mm|pt)")
_THROUGH = "run-through"
_UNDRAWN = held_link(drawing=1)
_UNKNOWN = "?"  # a ground that is no plain colour
_LINE, _PAGE = 1 / 6, 60  # the inches of the lowest paragraph, and the most of those on a page
_MOST_REPEATS = 64  # of one cell


def read_open_document(document: Document, settings: ReadingSettings) -> Draft:
    with opened(document.data, "OpenDocument", settings) as archive:
        if archive.optional_xml("META-INF/manifest.xml").find(".//{*}encryption-data") is not None:
            raise Skipped(Reason.UNREADABLE, "it needs a password; save a copy without")
        blocks = read_fragment(html_of(archive), typed=True)
        title = archive.optional_xml("meta.xml").findtext("{*}meta/{*}title", "")
        return Draft(blocks, unless_headed(stated_title(title), blocks))


def html_of(archive: Archive) -> str:
    content, common = archive.xml("content.xml"), archive.optional_xml("styles.xml")
    styles = {
        (_attributes(each).get("family", name_of(each)), _attributes(each).get("name", "")): each
        for part in (common, content)
        for each in part.iter("{*}style", "{*}list-style", "{*}outline-style")
    }
    converter = _Converter(archive, styles)
    converter.find_overlaid(content)
    papers = {_fill(_attributes(e)) or "white" for e in common.iter("{*}page-layout-properties")}
    pictured = any(
        len(e) or e.attrib for e in common.iterfind(".//{*}page-layout//{*}background-image")
    )
    page = {"ground": _UNKNOWN if pictured else " ".join(papers) or "white"}
    html = "".join(converter.inside(body, page) for body in content.iterfind("{*}body"))
    return html + "".join(converter.notes)


@dataclass
class _Converter:
    archive: Archive
    styles: dict[tuple[str, str], Element]  # by family and name
    notes: list[str] = field(default_factory=list)
    anchored: list[str] = field(default_factory=list)  # what follows the open paragraph
    lists: dict[str, Counters] = field(default_factory=dict)  # by id, and the last of each style
    outline: Counters = field(default_factory=Counters)
    counters: Counters = field(default_factory=Counters)  # of the open list
    marker: str | None = None  # of the item whose first paragraph is next
    overlaid: set[Element] = field(default_factory=set)  # paragraphs that a shape may lie behind

    def find_overlaid(self, content: Element) -> None:
        """Text flows around the other shapes, or has them in its line."""
        paragraphs = {each: at for at, each in enumerate(content.iter("{*}p", "{*}h"))}
        in_order = list(paragraphs)
        for shape in content.iter(*(f"{{*}}{name}" for name in _SHAPES)):
            own = _attributes(shape)
            style = self._style("graphic", own)
            anchor = (style | own).get("anchor-type", "" if "wrap" in style else "as-char")
            if anchor == "as-char" or style.get("wrap", _THROUGH) != _THROUGH:
                continue
            if (at := paragraphs.get(next(shape.iterancestors("{*}p", "{*}h"), None))) is None:
                self.overlaid.update(in_order[: _PAGE * integer(own.get("anchor-page-number"), 1)])
                continue
            extent = sum(map(abs, _inches(f"{own.get('y')} {own.get('height')}")))
            near = extent and style.get("vertical-rel") == "paragraph"
            reach = min(int(extent / _LINE) + 1, _PAGE) if near else _PAGE
            self.overlaid.update(in_order[max(at - reach, 0) : at + reach + 1])

    def inside(self, element: Element, style: Properties) -> str:
        parts = [_text(element.text, style)]
        for child in element:
            parts += self._html(child, style), _text(child.tail, style)
        return markup.joined(parts)

    def _html(self, element: Element, style: Properties) -> str:
        name, own = name_of(element), _attributes(element)
        hidden = own.get("display") == "none" or own.get("is-hidden") == "true"
        if name in _UNSEEN or hidden or (name == "title" and "svg" in element.tag):
            return ""
        if name in ("p", "h"):
            behind = (
                {"ground": _UNKNOWN} if element in self.overlaid and "boxed" not in style else {}
            )
            return self._paragraph(element, _over(style | behind, self._style("paragraph", own)))
        if name in ("table", "table-row", "table-cell", "section"):
            style = style | _ground(self._style(name, own))
        if name == "span":
            stated = self._style("text", own)
            return self.inside(element, _over(style, stated) | {"marked": _fill(stated)})
        if name == "list":
            return self._list(element, own, style)
        if name in ("list-item", "list-header"):
            return self._item(element, own, style)
        if name == "table-cell":
            spans = (integer(own.get(f"number-{way}-spanned"), 1) for way in ("rows", "columns"))
            ground = {"ground": style.get("ground", _UNKNOWN)}
            header = name_of(element.getparent().getparent()) == "table-header-rows"
            cell = markup.cell(self.inside(element, ground), next(spans), next(spans), header)
            repeats = min(integer(own.get("number-columns-repeated"), 1), _MOST_REPEATS)
            return cell * (repeats if len(cell) < 200 else 1)
        if name in ("table", "table-row", "a"):
            tag = {"table-row": "tr"}.get(name, name)
            return f"<{tag}{' href=link' * (tag == 'a')}>{self.inside(element, style)}</{tag}>"
        if name == "note":
            return "" if _is_unseen(style) else self._note(element)
        if name in _SHAPES:
            return "" if _is_unseen(style) else self._shape(element)
        spaces = " " * min(integer(own.get("c"), 1), 3) if name == "s" else "\t" * (name == "tab")
        if spaces and (_is_underlined(style) or (name == "tab" and "led" in style)):
            return BLANK if len(spaces) > 1 or name == "tab" else spaces
        return spaces or _CHARACTERS.get(name) or self.inside(element, style)

    def _style(self, family: str, own: Properties) -> Properties:
        """The properties of the element's style, and the "name" that its author knows."""
        found: Properties = {}
        name = own.get("style-name", "")
        for _ in range(_LONGEST_CHAIN):
            if (style := self.styles.get((family, name))) is None:
                break
            for properties in style:
                found = _attributes(properties) | found
                if properties.xpath("*/*/@*[local-name()='leader-style'][. != 'none']"):
                    found["led"] = "true"  # A line leads to its tab stops.
            if name_of(style.getparent()) != "automatic-styles":
                found.setdefault("name", name.lower())
            name = _attributes(style).get("parent-style-name", "")
        return found

    def _paragraph(self, element: Element, style: Properties) -> str:
        marker, self.marker = self.marker, None
        outer, self.anchored = self.anchored, []
        html, own = self.inside(element, style), _attributes(element)
        after, self.anchored = "".join(self.anchored), outer
        hiding = map(_attributes, element.iterfind("{*}hidden-paragraph"))
        if any(each.get("is-hidden") == "true" for each in hiding):
            return after
        if not html:
            return after or "<p></p>"  # An empty line may end a stanza.
        if name_of(element) == "h" or style.get("name") == "title":
            rank = max(1, min(integer(own.get("outline-level"), 1), DEEPEST_LIST))
            if marker is None and name_of(element) == "h" and own.get("is-list-header") != "true":
                outline = self.styles.get(("outline-style", "Outline"))
                marker = _number(outline, rank - 1, self.outline)
            return f"<h{min(rank, 6)}>{markup.run(marker or '')} {html}</h{min(rank, 6)}>{after}"
        if depth := integer(style.get("depth")):
            return markup.item(html, depth, marker or "") + after
        tag = "figcaption" if style.get("name") in _CAPTIONS else "p"
        return f"<{tag}>{html}</{tag}>{after}"

    def _list(self, element: Element, own: Properties, style: Properties) -> str:
        name, depth = own.get("style-name") or style.get("list", ""), integer(style.get("depth"))
        outer = self.counters
        if not depth:
            earlier = own.get("continue-list") or name * (own.get("continue-numbering") == "true")
            self.counters = self.lists.get(earlier or "-", Counters())
            self.lists[name] = self.lists[own.get("id", "")] = self.counters
        html = self.inside(element, style | {"list": name, "depth": str(depth + 1)})
        self.counters = outer
        return html

    def _item(self, element: Element, own: Properties, style: Properties) -> str:
        level = min(integer(style.get("depth"), 1), DEEPEST_LIST) - 1
        if "start-value" in own:
            self.counters.last[level] = integer(own["start-value"]) - 1
        if name_of(element) == "list-item" and len(element) and name_of(element[0]) != "list":
            listing = self.styles.get(("list-style", style.get("list", "")))
            self.marker = _number(listing, level, self.counters)
        return self.inside(element, style)

    def _note(self, note: Element) -> str:
        mark = note.findtext("{*}note-citation", "")
        text = "".join(self.inside(body, {}) for body in note.iterfind("{*}note-body"))
        self.notes.append(markup.item(text, 1, mark))
        return markup.run(mark, 1)

    def _shape(self, shape: Element) -> str:
        """A formula stands in its sentence. Anything else follows the paragraph that holds it."""
        for link in shape.iterfind("{*}object"):
            part = resolved(_attributes(link).get("href", "") + "/content.xml", "")
            math = link[0] if len(link) else self.archive.optional_xml(part)
            if name_of(math) == "math":
                return markup.run(formula(tex_of_mathml(math)))
        description = shape.findtext("{*}desc") or shape.findtext("{*}title", "")
        ground = {"boxed": "true"} | _ground(self._style("graphic", _attributes(shape)))
        html = self._picture(shape, description) + self.inside(shape, ground)
        if next(shape.iterancestors("{*}p", "{*}h"), None) is None:
            return html
        self.anchored.append(html)
        return " " * (_attributes(shape).get("anchor-type") == "as-char")

    def _picture(self, shape: Element, description: str) -> str:
        """HTML for a frame's picture. A chart has its figures, and a drawing is missing."""
        own = _attributes(shape)
        for link in shape.iterfind("{*}object"):
            part = resolved(_attributes(link).get("href", "") + "/content.xml", "")
            tables = self.archive.optional_xml(part).iter("{*}table")
            return markup.picture(description, _UNDRAWN) + "".join(
                self._html(e, {}) for e in tables
            )
        if (image := shape.find("{*}image")) is None:
            return markup.picture(description, _UNDRAWN) * (name_of(shape) == "g")
        style = self._style("graphic", own)
        top, right, bottom, left = [*_inches(style.get("clip", "")), 0, 0, 0, 0][:4]
        mirrored = ("horizontal" in (mirror := style.get("mirror", ""))) + 2 * (
            "vertical" in mirror
        )
        crop = Crop(left, top, right, bottom, 0, mirrored, any([left, top, right, bottom]))
        link = member_link(resolved(_attributes(image).get("href", ""), ""), crop)
        return markup.picture(description, link, round(96 * sum(_inches(own.get("width", "")))))


def _inches(lengths: str) -> list[float]:
    return [float(number) / _PER_INCH[unit] for number, unit in _LENGTH.findall(lengths)]


def _attributes(element: Element) -> Properties:
    return {name.rpartition("}")[2]: value for name, value in element.items()}


def _fill(style: Properties) -> str:
    """The colour that a style fills with, or "" if it is clear."""
    if (fill := style.get("fill", "none")) != "none":
        plain = fill == "solid" and style.get("opacity", "100%") == "100%"
        return style.get("fill-color", _UNKNOWN) if plain else _UNKNOWN
    return style.get("background-color", "").replace("transparent", "")


def _ground(style: Properties) -> Properties:
    return {"ground": fill} if (fill := _fill(style)) else {}


def _over(outer: Properties, stated: Properties) -> Properties:
    """A colour that is stated ends the outer text's automatic one."""
    coloured = {"use-window-font-color": "false"} if "color" in stated else {}
    return outer | coloured | stated | _ground(stated)


def _is_underlined(style: Properties) -> bool:
    return style.get("text-underline-style", "none") != "none"


def _is_unseen(style: Properties) -> bool:
    """Text in the automatic colour turns white on a dark ground, but not under a highlighter."""
    automatic = style.get("use-window-font-color") == "true" or "color" not in style
    ink = (BLACK if style.get("marked") else None) if automatic else colour_of(style["color"])
    ink = None if style.get("text-outline") == "true" else ink
    grounds = map(colour_of, style.get("ground", _UNKNOWN).split() or [_UNKNOWN])
    return style.get("display") == "none" or blends(ink, grounds)


def _text(text: str | None, style: Properties) -> str:
    if not text or _is_unseen(style):
        return " " * (" " in (text or "") and style.get("display") != "none")
    position = style.get("text-position", "")
    shift = position.startswith("super") - position.startswith("sub") or integer(position)
    # Two fonts of one name are told apart by a number, which Wingdings 2 has of its own.
    font = re.sub(r"(?<! )\d$", "", style.get("font-name") or style.get("font-family", ""))
    text = in_unicode(text, font)
    over = style.get("text-overline-style", "none") != "none"
    html = markup.run(barred(text) if over else text, shift)
    return markup.styled(
        html,
        u=_is_underlined(style),
        b=style.get("font-weight") == "bold" and not shift,
        i=style.get("font-style") == "italic" and not shift,
        mark=colour_of(style.get("marked", "")) not in (None, WHITE) and not shift,
        s=style.get("text-line-through-style", "none") != "none",
    )


def _number(listing: Element | None, level: int, counters: Counters) -> str:
    """Count an item, and return its number as the list's style shows it."""
    stated = (
        {} if listing is None else {_attributes(e).get("level"): _attributes(e) for e in listing}
    )
    levels = [stated.get(str(n + 1), {}) for n in range(level + 1)]
    numbers = counters.advance(level, [integer(each.get("start-value"), 1) for each in levels])
    own = levels[-1]
    if not own.get("num-format"):
        return ""
    forms = (each.get("num-format", "") for each in levels)
    shown = [numeral(n, form) or str(n) for n, form in zip(numbers, forms, strict=True) if form]
    text = ".".join(shown[-integer(own.get("display-levels"), 1) :])
    return own.get("num-prefix", "") + text + own.get("num-suffix", "")

"""What Word's and PowerPoint's XML share: alternatives, equations, drawn text and the title."""

from lxml import etree

from readladder.crawler.equations import tex_of_omml
from readladder.crawler.formats.archive import Archive
from readladder.crawler.formats.office import markup
from readladder.crawler.formats.office.charts import chart_table
from readladder.crawler.formats.office.markup import integer
from readladder.crawler.formats.office.numbering import Counters
from readladder.crawler.formats.titles import stated_title
from readladder.crawler.html.lists import numeral
from readladder.crawler.html.tree import Element
from readladder.crawler.pictures.image import Crop
from readladder.crawler.pictures.links import member_link
from readladder.text.symbol_font import in_unicode
from readladder.text.tex.formulas import formula

SCHEMAS = "http://schemas.openxmlformats.org"
A = f"{{{SCHEMAS}/drawingml/2006/main}}"
M = f"{{{SCHEMAS}/officeDocument/2006/math}}"
R = f"{{{SCHEMAS}/officeDocument/2006/relationships}}"
PIXEL, POINT = 9525, 12_700  # in Open XML's unit of length
METAFILES = (".emf", ".wmf", ".emz", ".wmz")

_NUMERALS = {"alphaLc": "a", "alphaUc": "A", "romanLc": "i", "romanUc": "I"}
_AROUND = {"ParenBoth": "({})", "ParenR": "{})", "Plain": "{}"}


def title_of(archive: Archive) -> str:
    core = archive.optional_xml(archive.related("").get("core-properties"))
    return stated_title(core.findtext("{*}title", ""))


def choose_alternatives(root: Element) -> None:
    """Keep one of the copies that are written for newer and for older programs."""
    for choices in list(root.iter("{*}AlternateContent")):
        rich = (c for c in choices if next(c.iter("{*}t", "{*}docPr"), None) is not None)
        choices[:] = list(next(rich, choices[-1])) if len(choices) else []
    etree.strip_tags(root, "{*}AlternateContent")


def is_filled(shape: Element) -> bool:
    """Whether a shape is filled with paint that nothing shows through."""
    styled = any(each.get("idx") != "0" for each in shape.iterfind(f"{{*}}style/{A}fillRef"))
    fills = {each.tag: each for each in shape.iterfind("{*}spPr/*") if each.tag.endswith("Fill")}
    alphas = (e.get("val") for fill in fills.values() for e in fill.iter(f"{A}alpha"))
    clear = f"{A}noFill" in fills or any(integer(each) < 100_000 for each in alphas)
    return (styled or f"{A}solidFill" in fills or f"{A}gradFill" in fills) and not clear


def equation(element: Element) -> str:
    """An oMath as TeX, between the marks for a display if it has a line of its own."""
    tex = formula(tex_of_omml(element))
    return rf"\[{tex[2:-2]}\]" if tex and element.getparent().tag == f"{M}oMathPara" else tex


def diagram_html(drawing: Element, archive: Archive, related: dict[str, str]) -> str:
    """The labels of the SmartArt and the charts in a drawing, and the charts' figures."""
    html = ""
    for link in drawing.iter("{*}relIds", "{*}chart"):
        part = archive.optional_xml(related.get(link.get(f"{R}dm") or link.get(f"{R}id")))
        labels = filter(None, map(drawn_line, part.iter(f"{A}p")))
        html += "".join(markup.item(label, 1) for label in labels) + chart_table(part)
    return html


def picture_link(
    shape: Element, related: dict[str, str], covers: tuple[float, ...] = ()
) -> str | None:
    """The link to a shape's picture, "" if it has none, and None if it has to be drawn."""
    if (blip := shape.find(f".//{A}blip")) is None:
        return ""
    name = related.get(blip.get(f"{R}embed"), "")
    if name.lower().endswith(METAFILES):
        return None
    cut, set_ = (dict(next(shape.iter(A + tag), shape).attrib) for tag in ("srcRect", "xfrm"))
    left, top, right, bottom = (integer(cut.get(side)) / 100_000 for side in "ltrb")
    mirrored = sum(n * (set_.get(f"flip{way}") in ("1", "true")) for n, way in enumerate("HV", 1))
    turn = integer(set_.get("rot")) / 60_000
    return member_link(name, Crop(left, top, right, bottom, turn, mirrored, covers=covers))


def drawn_line(paragraph: Element) -> str:
    """HTML for what a paragraph of DrawingML holds."""
    runs = []
    for each in paragraph.iter(f"{A}r", f"{A}fld", f"{A}br", f"{M}oMath"):
        if each.tag == f"{A}br":
            runs.append("<br>")
        elif each.tag == f"{M}oMath":
            runs.append(markup.run(equation(each)))
        else:
            text = in_unicode(each.findtext(f"{A}t", ""), _attribute(each, "rPr/latin", "typeface"))
            font = _attribute(each, "rPr/sym", "typeface")
            text = "".join(in_unicode(c, font) if "\uf000" < c < "\uf100" else c for c in text)
            underlined = _attribute(each, "rPr", "u") not in ("", "none")
            shift = integer(_attribute(each, "rPr", "baseline"))
            html = markup.styled(
                markup.run(markup.with_blanks(text) if underlined else text, shift),
                u=underlined,
                b=_attribute(each, "rPr", "b") in ("1", "true") and not shift,
                i=_attribute(each, "rPr", "i") in ("1", "true") and not shift,
                mark=each.find(f"{A}rPr/{A}highlight") is not None and not shift,
                s=_attribute(each, "rPr", "strike") not in ("", "noStrike"),
            )
            runs.append(html)
    return markup.joined(runs).strip()


def drawn_text(body: Element, bulleted: bool = False) -> str:
    """HTML for a shape's paragraphs. With `bulleted`, they are items unless they say otherwise."""
    counters, parts = Counters(), list[str]()
    for paragraph in body.iterfind(f"{A}p"):
        if not (line := drawn_line(paragraph)):
            parts += ["<p></p>"] * bool(parts)  # An empty line may end a stanza.
            continue
        level = max(0, min(integer(_attribute(paragraph, "pPr", "lvl")), markup.DEEPEST_LIST))
        if style := _attribute(paragraph, "pPr/buAutoNum", "type"):
            start = integer(_attribute(paragraph, "pPr/buAutoNum", "startAt"), 1)
            number = counters.advance(level, [1] * level + [start])[-1]
            around = next((form for end, form in _AROUND.items() if style.endswith(end)), "{}.")
            marker = around.format(numeral(number, _NUMERALS.get(style[:7], "1")))
            parts.append(markup.item(line, level + 1, marker))
            continue
        counters = Counters({at: n for at, n in counters.last.items() if at < level})
        plain = paragraph.find(f"{A}pPr/{A}buNone") is not None
        listed = _attribute(paragraph, "pPr/buChar", "char") or (bulleted and not plain)
        parts.append(markup.item(line, level + 1) if listed else f"<p>{line}</p>")
    return "".join(parts)


def _attribute(element: Element, path: str, name: str) -> str:
    found = element.find(A + path.replace("/", f"/{A}"))
    return "" if found is None else str(found.get(name, ""))

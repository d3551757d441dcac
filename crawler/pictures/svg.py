"""An SVG with nothing but its drawing: no script, link, outside file or metadata."""

import re

from lxml import etree

from readladder.crawler.pictures.image import DAMAGED, SVG, Absent, Image

_NAMESPACE = "http://www.w3.org/2000/svg"
# An HTML parser lowers their case, so these map back to it.
_TAGS = {
    name.lower(): name
    for name in """svg g defs symbol use switch style path rect circle ellipse line polyline polygon
    text tspan textPath image marker pattern mask clipPath linearGradient radialGradient stop filter
    feBlend feColorMatrix feComposite feDropShadow feFlood feGaussianBlur feMerge feMergeNode
    feOffset""".split()  # noqa: SIM905
} | {"a": "g"}
_ATTRIBUTES = {
    name.lower(): name
    for name in """viewBox preserveAspectRatio refX refY markerWidth markerHeight markerUnits
    gradientUnits gradientTransform patternUnits patternTransform clipPathUnits startOffset
    textLength stdDeviation""".split()  # noqa: SIM905
}
_WITHIN = re.compile(r"#|data:image/(?:png|jpeg|gif|webp)[;,]")
_OUTSIDE = re.compile(r"@import[^;]*|url\((?!\s*['\"]?(?:#|data:))[^)]*\)", re.IGNORECASE)
_LENGTH = re.compile(r"\s*(\d{1,6}(?:\.\d+)?)\s*(px|pt|mm|cm|in|em|)\s*")
_PIXELS = {"px": 1, "": 1, "pt": 4 / 3, "mm": 3.78, "cm": 37.8, "in": 96, "em": 16}
_MOST_ELEMENTS = 100_000


def inert_svg(data: bytes) -> Image | Absent:
    parser = etree.XMLParser(recover=True, resolve_entities="internal", remove_comments=True)
    try:
        source = etree.fromstring(data.lstrip(), parser)
    except etree.XMLSyntaxError:
        return DAMAGED
    if source is None or _name(source.tag) != "svg":
        return DAMAGED
    if source.xpath("count(//*)") > _MOST_ELEMENTS:
        return Absent(f"it has over {_MOST_ELEMENTS:,} shapes; save it as PNG")
    root = etree.Element(f"{{{_NAMESPACE}}}svg", nsmap={None: _NAMESPACE})
    _copy(source, root)
    box = re.findall(r"-?\d{0,9}\.?\d{1,20}", root.get("viewBox", ""))[2:4]
    size = [_length(root.get(side, "")) for side in ("width", "height")]
    if not all(size):  # It fills whatever holds it.
        shape = float(box[1]) / (float(box[0]) or 1) if len(box) == 2 else 0.5
        size = [width := size[0] or 640, width * min(shape, 100)]
    if not box:
        root.set("viewBox", f"0 0 {size[0]:g} {size[1]:g}")
    return Image(etree.tostring(root), SVG, round(size[0]), round(size[1]))


def _copy(source: etree._Element, target: etree._Element) -> None:
    for key, value in source.items():
        name = _name(key)
        foreign = (key[0] == "{" or ":" in key) and name != "href"
        if foreign or name.startswith(("on", "xmlns")) or not re.fullmatch(r"[a-z][\w-]*", name):
            continue
        if name != "href" or _WITHIN.match(value):
            target.set(
                _ATTRIBUTES.get(name, key if key.isalpha() else name), _OUTSIDE.sub("", value)
            )
    target.text = _OUTSIDE.sub("", source.text or "")
    for child in source:
        hidden = child.get("display") == "none" or "display:none" in child.get("style", "")
        if isinstance(child.tag, str) and (tag := _TAGS.get(_name(child.tag))) and not hidden:
            _copy(child, copy := etree.SubElement(target, f"{{{_NAMESPACE}}}{tag}"))
            copy.tail = child.tail


def _name(qualified: str) -> str:
    return re.split("[}:]", qualified)[-1].lower()


def _length(text: str) -> float:
    found = _LENGTH.fullmatch(text)
    return float(found[1]) * _PIXELS[found[2]] if found else 0

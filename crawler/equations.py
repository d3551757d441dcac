"""TeX from the two XML notations for formulas: MathML, and Word's OMML."""

from itertools import islice
from typing import Any

from readladder.text.tex.formulas import escaped

_MAX_DEPTH = 40
# Each number stands for a child, in order.
_MATHML = {
    "msup": "{{{0}}}^{{{1}}}",
    "msub": "{{{0}}}_{{{1}}}",
    "msubsup": "{{{0}}}_{{{1}}}^{{{2}}}",
    "mover": "{{{0}}}^{{{1}}}",
    "munder": "{{{0}}}_{{{1}}}",
    "munderover": "{{{0}}}_{{{1}}}^{{{2}}}",
    "mfrac": r"\frac{{{0}}}{{{1}}}",
    "mroot": r"\sqrt[{1}]{{{0}}}",
    "semantics": "{0}",
    "maction": "{0}",
    "mspace": r"\ ",
    "mphantom": "",
}
_ACCENTS = {
    mark: name
    for name, marks in {
        "overline": "¯‾―_\u0304\u0305",
        "vec": "→\u20d7",
        "hat": "^ˆ\u0302",
        "tilde": "~˜\u0303",
        "dot": "˙\u0307",
        "ddot": "¨\u0308",
    }.items()
    for mark in marks
}
_ENCLOSURES = {"top": "overline", "radical": "sqrt", "strike": "cancel", "box": "boxed"}
# Each name stands for the child that has it.
_OMML = {
    "sSup": "{{{e}}}^{{{sup}}}",
    "sSub": "{{{e}}}_{{{sub}}}",
    "sSubSup": "{{{e}}}_{{{sub}}}^{{{sup}}}",
    "f": r"\frac{{{num}}}{{{den}}}",
    "rad": r"\sqrt[{deg}]{{{e}}}",
    "nary": "{sign}_{{{sub}}}^{{{sup}}} {e}",
    "sPre": "{{}}_{{{sub}}}^{{{sup}}}{{{e}}}",
    "limUpp": "{{{e}}}^{{{lim}}}",
    "limLow": "{{{e}}}_{{{lim}}}",
    "func": r"\operatorname{{{fName}}} {e}",
    "bar": r"\overline{{{e}}}",
}


def tex_of_mathml(element: Any, depth: int = 0) -> str:
    name = name_of(element)
    if name in ("mi", "mn", "mo", "mtext", "ms") or depth > _MAX_DEPTH or not len(element):
        text = escaped("".join(element.itertext()))
        if name == "mtext":
            return rf"\text{{{text}}}"
        text = text.strip()
        if name == "mi" and len(text) > 1 and text.isalpha():
            return rf"\operatorname{{{text}}}"
        return text or (r"\ " if name == "mspace" else "")
    parts = [tex_of_mathml(child, depth + 1) for child in element]
    if name == "mover" and (accent := _ACCENTS.get((element[-1].text or "").strip())):
        return rf"\{accent}{{{parts[0]}}}"
    if name == "mfrac" and element.get("linethickness", "").rstrip("pxtem") == "0":
        return _matrix(parts)
    if name == "menclose":
        command = next((v for k, v in _ENCLOSURES.items() if k in element.get("notation", "")), "")
        return rf"\{command}{{{''.join(parts)}}}" if command else f"({''.join(parts)})"
    if name == "mmultiscripts":
        names = [*map(name_of, element), "mprescripts"]
        cut = names.index("mprescripts")
        return f"{{}}{_scripts(parts[cut + 1 :])}{{{parts[0]}}}{_scripts(parts[1:cut])}"
    if name in _MATHML:
        return _MATHML[name].format(*parts, "", "")
    if name == "msqrt":
        return rf"\sqrt{{{''.join(parts)}}}"
    if name == "mfenced":
        return _fenced(element.get("open", "("), ",".join(parts), element.get("close", ")"))
    if name == "mtable":
        return _matrix(parts)
    return (" & " if name == "mtr" else "").join(parts)


def tex_of_omml(element: Any, depth: int = 0) -> str:
    name = name_of(element)
    if name == "t" or depth > _MAX_DEPTH:
        return r"\ ".join(map(escaped, "".join(element.itertext()).split(" ")))
    children = [child for child in element if not name_of(child).endswith("Pr")]
    parts = [tex_of_omml(child, depth + 1) for child in children]
    if name == "acc":
        accent = _ACCENTS.get(_option(element, "chr", "^"), "hat")
        return rf"\{accent}{{{''.join(parts)}}}"
    if name == "phant" and _option(element, "show", "1") in ("0", "off", "false"):
        return ""
    if name == "borderBox" and any(
        name_of(e).startswith("strike") for e in element.iterfind("*/*")
    ):
        return rf"\cancel{{{''.join(parts)}}}"
    if name == "f" and _option(element, "type", "") == "noBar":
        return _matrix(parts)
    if name in _OMML:
        named = dict.fromkeys(("e", "sup", "sub", "num", "den", "deg", "lim", "fName"), "")
        named.update(zip(map(name_of, children), parts, strict=True))
        sign = escaped(_option(element, "chr", "∫"))
        return _OMML[name].format_map(named | {"sign": sign}).replace(r"\sqrt[]", r"\sqrt")
    if name == "d":
        opening, closing = _option(element, "begChr", "("), _option(element, "endChr", ")")
        return _fenced(opening, escaped(_option(element, "sepChr", ",")).join(parts), closing)
    if name in ("m", "eqArr"):
        return _matrix(parts)
    return (" & " if name == "mr" else "").join(parts)


def name_of(element: Any) -> str:
    """The element's name without a namespace or a prefix."""
    return str(element.tag).rpartition("}")[2].rpartition(":")[2]


def _option(element: Any, name: str, default: str) -> str:
    options = (option for properties in islice(element, 1) for option in properties)
    values = (value for each in options if name_of(each) == name for value in each.values())
    return str(next(values, default))


def _fenced(opening: str, tex: str, closing: str) -> str:
    return escaped(opening) + tex + escaped(closing)


def _scripts(parts: list[str]) -> str:
    """From lowered and raised parts in turn."""
    return "".join(f"{'_^'[at % 2]}{{{part}}}" for at, part in enumerate(parts) if part)


def _matrix(rows: list[str]) -> str:
    return r"\begin{matrix}" + r" \\ ".join(rows) + r"\end{matrix}"

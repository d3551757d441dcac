"""Every way that a web page writes a formula, brought to TeX in the text, once."""

import re
from urllib.parse import unquote

from readladder.crawler.equations import name_of, tex_of_mathml
from readladder.crawler.html.tree import Element, overwrite, text_of
from readladder.text.tex.formulas import FORMULA, formula, with_formulas
from readladder.text.tex.macros import Macro, defines, expanded, macros_in, without_definitions

DISPLAY = "\u2028"  # stands on both sides of a displayed formula, and is white space to all else

# Each of these holds one formula, in several notations.
_WRAPPERS = {"mwe-math-element", "katex", "MathJax", "MathJax_SVG", "MathJax_CHTML"}
_STYLE = re.compile(r"\{\\(?:display|text|script)style\b(.*)\}", re.DOTALL)
_TEX_IMAGE = re.compile(r"\b(?:tex|texrender|latex|math|equation_image|mwe-math-fallback)\b")
_TEX_ALT = re.compile(r"\\(?:\w+style|frac|sqrt|sum|int|cdot|times|left|math\w\w)\b")
_DELIMITED = re.compile(r"\$+([^$]*)\$+|\\[(\[](.*)\\[)\]]", re.DOTALL)
# Authors set a sentence's punctuation inside a formula, to keep the two on one line.
_PUNCTUATED = re.compile(r"(?:\\text\{([.,;:?!])\}|(?<![\\.])(?<!\\right)([.,;])) ?$")
_DISPLAY = re.compile(r"\\begin\{(equation\*?|displaymath)\}(.*)\\end\{\1\}")


def write_formulas(root: Element) -> None:
    for script in list(root.iter("script")):
        if script.get("type", "").startswith("math/tex"):
            _drop_renderings(script)
            overwrite(script, _placed(script.text or "", "display" in script.get("type")))
    for math in list(root.iter("math", "m:math", "mml:math")):
        tex, wrapper = _unwrapped(_tex_of(math)), _wrapper(math)
        for twin in (wrapper.getprevious(), wrapper.getnext()):
            if twin is not None and twin.tag == "img" and _unwrapped(twin.get("alt", "")) == tex:
                overwrite(twin)
        alone = math.get("display") == "block" or wrapper.get("display") == "true"
        overwrite(wrapper, _placed(tex, alone))
    for image in list(root.iter("img")):
        alt = image.get("alt", "")
        if alt and (_TEX_IMAGE.search(image.get("class", "")) or _TEX_ALT.search(alt)):
            overwrite(image, formula(_unwrapped(unquote(alt).removeprefix("LaTeX:"))))


def macros_of(root: Element) -> dict[str, Macro]:
    """The macros that the page defines, as a rule in a hidden element."""
    macros: dict[str, Macro] = {}
    for text in filter(defines, root.itertext()):
        for tex in FORMULA.findall(with_formulas(text)):
            macros |= macros_in(tex)
    return macros


def settled(text: str, macros: dict[str, Macro], edge: str = "") -> str:
    """The text with each formula marked, free of the page's macros and of punctuation."""

    def settle(match: re.Match[str]) -> str:
        tex = without_definitions(match[1]) if macros and defines(match[1]) else match[1]
        if display := _DISPLAY.fullmatch(tex):
            tex = display[2]
        tex = expanded(tex, macros) if macros else tex
        if end := _PUNCTUATED.search(tex, max(len(tex) - 12, 0)):
            return formula(tex[: end.start()]) + (end[1] or end[2])
        return formula(tex)

    return FORMULA.sub(settle, with_formulas(text, edge))


def _placed(tex: str, alone: bool) -> str:
    return f"{DISPLAY}{formula(tex)}{DISPLAY}" if alone else formula(tex)


def _tex_of(math: Element) -> str:
    notes = (each for each in math.iter() if name_of(each) == "annotation")
    tex = next((text_of(note) for note in notes if "tex" in note.get("encoding", "").lower()), "")
    alt = math.get("alttext", "")
    # Some publishers put a spoken form there: "x squared".
    spoken = len(math) and "\\" not in alt and re.search("[a-z]{4}", alt)
    return tex or ("" if spoken else alt) or tex_of_mathml(math)


def _unwrapped(tex: str) -> str:
    tex = tex.strip()
    if match := _STYLE.fullmatch(tex) or _DELIMITED.fullmatch(tex):
        return match[match.lastindex or 0].strip()
    return tex


def _wrapper(math: Element) -> Element:
    element = math
    for _ in range(3):
        if (element := element.getparent()) is None:
            break
        if element.tag == "mjx-container" or _WRAPPERS & set(element.get("class", "").split()):
            return element
    parent = math.getparent()
    alone = parent is not None and math.getnext() is None and math.getprevious() is None
    if alone and parent.tag == "span" and not f"{parent.text or ''}{math.tail or ''}".strip():
        return parent  # which may be what hides it
    return math


def _drop_renderings(script: Element) -> None:
    """A page saved from a browser has MathJax's drawings of a formula before its source."""
    for sibling in script.itersiblings(preceding=True):
        if not sibling.get("class", "").startswith("MathJax") or (sibling.tail or "").strip():
            return
        overwrite(sibling)

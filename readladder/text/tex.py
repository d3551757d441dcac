r"""Formulas in text: finding them, and writing them in Unicode for a reader.

A formula stands in a block's text as TeX between `\(` and `\)`.
"""

import re
import unicodedata

from readladder.text import tex_symbols

# Group 1 is the TeX. A failed match stops at the next opening, so a scan takes linear time.
FORMULA = re.compile(r"\\\((?<!\\\\\()((?:[^\\]++|\\[^()])*+)\\\)")

_DELIMITED = re.compile(
    r"""
      \\\( (?<!\\\\\() ((?:[^\\]++|\\[^()])*+) \\\)
    | \\\[ (?<!\\\\\[) ((?:[^\\]++|\\[^\[\]])*+) \\\]
    | \$\$ ([^$]++) \$\$
    | (\\begin\{(?P<name>(?:equation|align|alignat|gather|multline|eqnarray)\*?)\}
        (?:(?!\\(?:begin|end)\{(?P=name)\}).)*+ \\end\{(?P=name)\})
    # Pandoc's rule tells $x$ from prices: no space inside either dollar, no digit after the last.
    | \$ (?<![\\\w]\$) (?P<inline>[^\s$][^$\n]*+) (?<![\s\\(/–-]) \$ (?!\d)
    """,
    re.VERBOSE | re.DOTALL,
)


_PRICE_AND_WORDS = re.compile(r"\d[\d.,]*+ [a-z]{2,} ")
_TOKEN = re.compile(r"\\[A-Za-z]+|\\.|\s+|.", re.DOTALL)
_ESCAPE = re.compile(r"\\(.|\Z)", re.DOTALL)
_SIMPLE = re.compile(r"[\w.′∞∂!√\u0300-\u036f]*|\([^()]*\)")
_LOOSE_SPACE = re.compile(r"(?<=[(\[⟨]) | (?=[)\]⟩,;])")
_MAX_DEPTH = 40
_ESCAPES = str.maketrans(
    {"\\": r"\backslash ", "^": r"\wedge ", "~": r"\sim "}
    | {mark: f"\\{mark}" for mark in "{}$%#&_"}
    | dict.fromkeys("\u2061\u2062\u2063\u2064", "")  # invisible operators
)

_FRACTIONS = {"frac", "dfrac", "tfrac", "cfrac", "sfrac", "nicefrac"}
_SPACES = {",", ";", ":", " ", "\n", "quad", "qquad", "enspace", "thinspace"}
_ROW_ENDS = {"\\", "cr", "newline"}
_WITH_UNSEEN_ARGUMENT = re.compile(r"label|tag|[hv]space|[hv]?phantom|(text)?color|cline")
_UNSEEN = re.compile(
    r"\w*style|math[a-z]+|text[a-z]*|[Bb]igg?[lrm]?|middle|(no)?limits|operatorname|boldsymbol"
    r"|[mhf]box|boxed|bm|bf|rm|it|cal|sf|tt|emph|underline|(over|under)(brace|set)|stackrel"
    r"|hline|nonumber|notag|strut|small|[Ll]arge|cancel|ce|[^A-Za-z]?"
)
_BRACKETS = {"pmatrix": "()", "bmatrix": "[]", "vmatrix": "||", "Bmatrix": "{}", "cases": "{}"}


def formula(tex: str) -> str:
    """The TeX as it stands in a block: exactly one match of FORMULA, or "" if there is none."""
    tex = _ESCAPE.sub(lambda match: match[1] if match[1] in "()" else match[0], tex)
    tex = " ".join(tex.split())
    if not tex:
        return ""
    return rf"\({tex} \)" if tex.endswith("\\") else rf"\({tex}\)"


def escaped(text: str) -> str:
    """TeX that shows the text as it is."""
    return text.translate(_ESCAPES)


def with_formulas(text: str, edge: str = "") -> str:
    r"""The text with `$..$`, `$$..$$`, `\[..\]` and TeX's displays brought to `\(..\)`.

    `edge` is put on both sides of each formula that is set on a line of its own.
    """
    if "$" not in text and "\\" not in text:
        return text
    return _DELIMITED.sub(lambda match: _as_formula(match, edge), text)


def _as_formula(match: re.Match[str], edge: str) -> str:
    if match["inline"] and _PRICE_AND_WORDS.match(match["inline"]):
        return match[0]
    tex = next(group for group in match.groups() if group is not None)
    # TeX allows no empty line in a formula, so these two marks are not a pair.
    if "\n\n" in tex.strip().replace("\r\n", "\n"):
        return match[0]
    return formula(tex) if match["inline"] or match[1] is not None else edge + formula(tex) + edge


def plain(text: str) -> str:
    """The text with every formula made legible."""
    return FORMULA.sub(lambda match: legible(match[1]), text)


def legible(tex: str) -> str:
    """One line of Unicode with no TeX commands: r², (a + b)/2, α ≤ β."""
    tokens = _TOKEN.findall(tex)[::-1]
    parts = []
    while tokens:  # A stray closing brace ends a group early.
        parts.append(_group(tokens, 0))
    text = _LOOSE_SPACE.sub("", " ".join("".join(parts).split()))
    return unicodedata.normalize("NFC", text)


def _group(tokens: list[str], depth: int, end: str = "}") -> str:
    """Each of these functions takes what it needs off the end of `tokens`."""
    parts = []
    while tokens and tokens[-1] != end:
        parts.append(_atom(tokens, depth))
    del tokens[-1:]
    return "".join(parts)


def _argument(tokens: list[str], depth: int) -> str:
    while tokens and tokens[-1].isspace():
        tokens.pop()
    return _atom(tokens, depth) if tokens and tokens[-1] != "}" else ""


def _atom(tokens: list[str], depth: int) -> str:
    token = tokens.pop()
    if depth > _MAX_DEPTH:
        return token if token.isalnum() else ""
    if token == "{":
        return _group(tokens, depth + 1)
    if token in ("^", "_"):
        return _script(token, _argument(tokens, depth + 1).strip())
    if token.startswith("\\"):
        return _command(token[1:], tokens, depth + 1)
    if token in ("=", "<", ">"):
        return f" {token} "
    return {"&": " ", "~": " ", "'": "′", "}": ""}.get(token, token)


def _command(name: str, tokens: list[str], depth: int) -> str:
    def argument() -> str:
        return _argument(tokens, depth).strip()

    if name in tex_symbols.OPERATORS:
        return f" {tex_symbols.OPERATORS[name]} "
    if name in tex_symbols.SYMBOLS:
        return tex_symbols.SYMBOLS[name]
    if name in tex_symbols.ACCENTS:
        return argument() + tex_symbols.ACCENTS[name]
    if name in _FRACTIONS:
        return f"{_bracketed(argument())}/{_bracketed(argument())}"
    if name in ("binom", "tbinom", "dbinom"):
        return f"C({argument()}, {argument()})"
    if name == "sqrt":
        degree = _group(tokens, depth, end="]")[1:] if tokens[-1:] == ["["] else ""
        return f"{_script('^', degree)}√{_bracketed(argument())}"
    if name == "mathbb":
        return argument().translate(tex_symbols.DOUBLE_STRUCK)
    if name == "pmod":
        return f" (mod {argument()})"
    if name in ("begin", "end"):
        environment = argument()
        if name == "begin" and environment in ("array", "alignedat", "alignat", "alignat*"):
            argument()  # the layout of the columns
        return _BRACKETS.get(environment, "  ")[name == "end"]
    if name in ("left", "right"):
        return argument().strip(".")
    if name in _ROW_ENDS:
        return "; " if _row_follows(tokens) else ""
    if name in _SPACES:
        return " "
    if _WITH_UNSEEN_ARGUMENT.fullmatch(name):
        argument()
        return ""
    if _UNSEEN.fullmatch(name):
        return ""
    # What is left reads best as its name: sin, lim, det, or an author's own macro.
    return f" {name}" if tokens[-1:] in (["("], ["_"], ["^"]) else f" {name} "


def _row_follows(tokens: list[str]) -> bool:
    return next((token for token in reversed(tokens) if not token.isspace()), r"\end") != r"\end"


def _script(mark: str, text: str) -> str:
    small = tex_symbols.SUPERSCRIPTS if mark == "^" else tex_symbols.SUBSCRIPTS
    packed = text.replace(" ", "")
    if all(character in small for character in packed):
        return "".join(small[character] for character in packed)
    return mark + (text if len(text) == 1 else f"({text})")


def _bracketed(text: str) -> str:
    return text if _SIMPLE.fullmatch(text) else f"({text})"

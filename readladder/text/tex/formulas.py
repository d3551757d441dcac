r"""Formulas in text: marking them, finding them, and replacing them with legible text.

A formula stands in a block's text as TeX between `\(` and `\)`.
"""

import re
import unicodedata

from readladder.text.tex.unicode import in_one_line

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
_ESCAPE = re.compile(r"\\(.|\Z)", re.DOTALL)
_ESCAPES = str.maketrans(
    {"\\": r"\backslash ", "^": r"\wedge ", "~": r"\sim "}
    | {mark: f"\\{mark}" for mark in "{}$%#&_"}
    | dict.fromkeys("\u2061\u2062\u2063\u2064", "")  # invisible operators
)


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

    def written(match: re.Match[str]) -> str:
        return legible(
            match[1], text[match.start() - 1 : match.start()], text[match.end() : match.end() + 1]
        )

    return FORMULA.sub(written, text)


def legible(tex: str, left: str = "", right: str = "") -> str:
    """One line of Unicode with no TeX commands: r², (a + b)/2, α ≤ β.

    It doesn't run together with the characters that touch it, `left` and `right`.
    """
    left, right = (each if each.isalnum() else "" for each in (left, right))
    text = in_one_line(left + "{" + tex + "}" + right)
    text = text.removeprefix(left).removesuffix(right)
    return unicodedata.normalize("NFC", text)

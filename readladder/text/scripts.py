"""Raised, lowered, barred and stacked text, written on one line with its meaning kept."""

import re
import unicodedata

from readladder.text.languages import cue
from readladder.text.tex.formulas import FORMULA, escaped, formula, legible
from readladder.text.tex.symbols import SUBSCRIPTS, SUPERSCRIPTS

_ORDINAL = re.compile(cue("ordinal"), re.IGNORECASE)
_MARKS = re.compile(r"[*†‡§¶®©™℠°′″'’]+")  # These mean the same on the line.
_TERM = re.compile(r"\d+(?:[.,]\d+)*|[^\W\d_]|[^\W\d_]{3,}")
_NAME = re.compile(r"[^\W\d_]{3,}(?: [^\W\d_]+)*")
_SMALL = [
    (
        mark,
        re.compile(f"[{''.join(sorted(set(table.values()) - set('*′°')))}]+"),
        {ord(small): full for full, small in reversed(table.items())},
    )
    for mark, table in (("^", SUPERSCRIPTS), ("_", SUBSCRIPTS))
]


def shifted(text: str, raised: bool, before: str = "") -> str:
    """A raised or lowered run, in Unicode's small characters or else as a formula.

    `before` is the text that it follows, which tells the "th" of 4th from a power.
    """
    run = text.strip()
    if not run or _MARKS.fullmatch(run) or (raised and _ORDINAL.search(f"{before[-3:]}^{run}")):
        return text
    if raised and run in ("o", "O", "º", "◦") and before.rstrip()[-1:].isdecimal():
        return text.replace(run, "°")  # as typed where the keyboard has no degree sign
    small = SUPERSCRIPTS if raised else SUBSCRIPTS
    packed = re.sub(r"\s*([-+−–=()])\s*", r"\1", run)
    if all(character in small for character in packed):
        written = "".join(small[character] for character in packed)
    else:
        written = formula(f"{{}}{'^' if raised else '_'}{{{tex_of(run)}}}")
    return text.replace(run, written)


def barred(text: str) -> str:
    """Text with a line over it: a mean, a conjugate, a line segment or recurring decimals."""
    run = text.strip()
    if run.isdecimal():
        return text.replace(run, "".join(f"{digit}\u0305" for digit in run))
    if len(run) == 1:
        return text.replace(run, unicodedata.normalize("NFC", f"{run}\u0304"))
    return text.replace(run, formula(rf"\overline{{{tex_of(run)}}}")) if run else text


def fraction(above: str, below: str, alone: bool) -> str:
    """20/5 where nothing touches it and no bracket is needed, and otherwise a formula."""
    above, below = above.strip(), below.strip()
    if alone and _TERM.fullmatch(above) and _TERM.fullmatch(below):
        return f"{above}/{below}"
    return formula(rf"\frac{{{tex_of(above)}}}{{{tex_of(below)}}}")


def rooted(text: str) -> str:
    """What stands under the bar of a root sign."""
    return text if re.fullmatch(r"[\d.]+|.", legible(tex_of(text))) else f"({text.strip()})"


def tex_of(text: str) -> str:
    """A block's text as TeX, with its formulas and small characters."""
    pieces = FORMULA.split(text)
    pieces[::2] = map(_tex_of_words, pieces[::2])
    return "".join(pieces)


def _tex_of_words(text: str) -> str:
    tex = escaped(text)
    for mark, pattern, full in _SMALL:
        for run in sorted(set(pattern.findall(tex)), key=len, reverse=True):
            tex = tex.replace(run, f"{mark}{{{run.translate(full)}}}")
    return tex if "\\" in tex else _NAME.sub(r"\\text{\g<0>}", tex)

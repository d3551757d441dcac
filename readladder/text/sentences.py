"""Where sentences end, by rule: a parser is a hundred times too slow to run on every page."""

import re

from readladder.text.tex import FORMULA

# These come before a name or a number, so a capital or a digit after them starts nothing new.
_ABBREVIATIONS = {
    "en": "al approx ca cf ch dr e.g eq eqs fig figs gen gov i.e jr mr mrs ms mt pp prof "
    "ref rep rev sec sen sr st u.k u.s viz vol vs",
    "sv": "bl.a ca d.v.s dr dvs e.kr el exkl f.d f.kr fig fr.o.m inkl jfr kap kl nr p.g.a pga "
    "prof resp s s.k sid st t.ex t.o.m tel",
}
_SHORTENED = {language: frozenset(words.split()) for language, words in _ABBREVIATIONS.items()}
_LONGEST = 8
# Before a number only: "No. 5", "3 jan. 2020"; but "He said no. Then".
_COUNTED = re.compile(r"no|jan|febr?|mar|apr|ju[nl]|aug|sept?|o[ck]t|nov|dec", re.IGNORECASE)
# A word that is written with a capital only where it opens a sentence.
_OPENER = re.compile(r"(?:The|This|These|That|There|It|They|We|But|If|In|Det|Den|Men) ")

STOP = r"""[.!?…。]["'”’»)\]]{0,3}(?:\[[\w ,–-]{1,20}\]){0,8}"""
"""What closes a sentence, with any quotation marks and footnote marks: `."[2]`."""
_END = re.compile(STOP + r"""\s+(?=(?:[-–—] ?)?["'“”‘«»(\[]{0,2}(\w\w?))""")


def sentences(text: str, language: str) -> list[str]:
    """The sentences of one block. Nothing inside a formula ends a sentence."""
    masked = FORMULA.sub(_mask, text) if "\\(" in text else text
    found, start = [], 0
    for end in _END.finditer(masked):
        if _ends_sentence(masked, start, end, language):
            found.append(text[start : end.end()].strip())
            start = end.end()
    if rest := text[start:].strip():
        found.append(rest)
    return found


def _mask(formula: re.Match[str]) -> str:
    """A word of the same length. A displayed formula often holds its sentence's full stop."""
    closes = formula[0][:-2].rstrip().endswith(".")
    return "X" * (len(formula[0]) - 1) + ("." if closes else "X")


def _ends_sentence(text: str, start: int, end: re.Match[str], language: str) -> bool:
    stop, following = end.start(), end[1]
    before = text[max(start, stop - _LONGEST) : stop].rpartition(" ")[2].lstrip("([\"'“‘")
    if following[0].islower() and following.islower():  # "pH" and "mRNA" may open a sentence.
        # Text typed without capitals still has sentences; "E. coli" and "etc. and" are not ends.
        return text[start].islower() and before.isalpha() and not _is_short(before, language)
    if text[stop] != "." or (before.isupper() and _OPENER.match(text, end.end())):
        return True
    if before.lower() in _SHORTENED[language]:
        return False
    if _COUNTED.fullmatch(before):
        return not following[0].isdigit()
    if len(before) == 1 and before.isupper():
        return not _is_initial(text, stop, end.end())
    return True


def _is_short(word: str, language: str) -> bool:
    return len(word) < 2 or word in _SHORTENED[language] or word in ("etc", "osv")


def _is_initial(text: str, stop: int, after: int) -> bool:
    """Tells "John F. Kennedy" and "J. R. Tolkien" from "vitamin A. It" and "the set S. Then"."""
    previous = text[max(0, stop - 30) : stop - 1].split()
    return not previous or previous[-1][0].isupper() or text[after + 1 : after + 2] == "."

"""A hit's snippet: the passage that holds most of the query, wherever in its section it is."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from readladder.core.page import Block, Kind
from readladder.ranker.search.highlight import Highlighter, Match
from readladder.text.sentences import has_full_stop, sentence_starts
from readladder.text.tex.formulas import FORMULA, legible

_REPEAT, _TOGETHER = 0.05, 0.5  # of a word's weight: for being there again; for being in a pair
_SPAN = 0.7  # of a snippet, for the words that were found. The rest is for what leads up to them
_LEAD = 40  # characters shown before the first of them, in a sentence too long to show
_LONGEST_FORMULA = 60  # characters
_MASK = re.compile("\0\1*")
_BLOCK_ENDS = {Kind.HEADING: ":", Kind.ITEM: ";", Kind.CELL: ";", Kind.CAPTION: "."}


class Snippet(NamedTuple):
    text: str
    marks: tuple[tuple[int, int], ...]


def snippet(
    blocks: Sequence[Block], highlighter: Highlighter, length: int, otherwise: float = 0.0
) -> Snippet:
    """Where the blocks have none of the query's words, it starts at the share `otherwise`."""
    text, formulas = _masked(_running_text(blocks))
    matches = highlighter.matches(text)
    first = last = int(otherwise * len(text))
    if matches:
        first, last = _best(text, matches, highlighter, _SPAN * length)
    start, opening = _opening(text, first, max(0, last - length + 4), highlighter.language)
    stop = text.find(" ", start + length) % (len(text) + 1)  # none found is the text's end
    passage, shift = opening + text[start:stop][: 4 * length], start - len(opening)
    if "\0" in passage:
        rest = iter(formulas[text.count("\0", 0, start) :])
        passage = _MASK.sub(lambda mask: _legible(next(rest), mask), passage)
        matches, start, shift = highlighter.matches(passage), 0, 0
    end = len(passage)
    if end > length or stop < len(text):
        if end > length - 2:
            space = passage.rfind(" ", length // 2, length - 1)
            end = length - 2 if space < 0 else space
        passage = passage[:end] + ("" if has_full_stop(passage[:end]) else " …")
    marks = [(a - shift, b - shift) for a, b, _ in matches if a >= start and b - shift <= end]
    return Snippet(passage, tuple(marks))


def _best(
    text: str, matches: list[Match], highlighter: Highlighter, span: float
) -> tuple[int, int]:
    """Where the best run of places starts and ends. Of equal runs, the earliest."""
    weights = highlighter.weights
    terms: list[tuple[int, int, object, float]] = []  # words and pairs: start, end, name, weight
    for at, match in enumerate(matches):
        start, end, stem = match
        terms.append((start, end, stem, weights.get(stem, 0)))
        if (
            at
            and highlighter.pairs
            and highlighter.together(text, before := matches[at - 1], match)
        ):
            weight = _TOGETHER * (weights.get(before[2], 0) + weights.get(stem, 0))
            terms.append((before[0], end, (before[2], stem), weight))
    held: dict[object, int] = {}
    best, score, top, behind = matches[0][:2], 0.0, 0.0, 0
    for ahead, (_, end, name, weight) in enumerate(terms):
        held[name] = times = held.get(name, 0) + 1
        score += weight if times == 1 else _REPEAT * weight
        while behind < ahead and end - terms[behind][0] > span:
            _, _, name, weight = terms[behind]
            held[name] -= 1
            score -= _REPEAT * weight if held[name] else weight
            behind += 1
        if score > top + 1e-6:
            best, top = (terms[behind][0], end), score
    return best


def _opening(text: str, first: int, earliest: int, language: str) -> tuple[int, str]:
    """Where to start so as to show `first`, and the sign that this is in mid-sentence, if it is."""
    lead = text[earliest : first + 1].replace(": ", ". ")  # A heading ends in a colon here.
    if starts := [at for at in sentence_starts(lead, language) if lead[at].isupper()]:
        return earliest + starts[-1], ""
    if not earliest:
        return 0, ""
    space = text.find(" ", max(earliest, first - _LEAD), first)
    return space + 1 if space >= 0 else first, "… "


def _running_text(blocks: Sequence[Block]) -> str:
    ended = [
        text + _BLOCK_ENDS[kind] if kind in _BLOCK_ENDS and text[-1:].isalnum() else text
        for kind, text, *_ in blocks
    ]
    return " ".join(ended).removesuffix(";").replace("\n", " ").replace("\0", " ")


def _masked(text: str) -> tuple[str, list[str]]:
    """The text with each formula as a run of about its length that holds no space and no word."""
    formulas: list[str] = []

    def mask(found: re.Match[str]) -> str:
        formulas.append(found[1])
        return "\0".ljust(min(len(found[1]), _LONGEST_FORMULA), "\1")

    return FORMULA.sub(mask, text) if "\\(" in text else text, formulas


def _legible(tex: str, mask: re.Match[str]) -> str:
    (start, end), around = mask.span(), mask.string
    text = legible(tex[: 20 * _LONGEST_FORMULA], around[start - 1 : start], around[end : end + 1])
    return text if len(text) <= _LONGEST_FORMULA else text[: _LONGEST_FORMULA - 1] + "…"

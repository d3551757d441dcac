"""A hit's snippet: it starts at the sentence that says most on the query, by words and meaning."""

import math
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from readladder.core.page import Block, Kind
from readladder.ranker.search.highlight import Highlighter, Match
from readladder.text.sentences import has_full_stop, sentence_starts
from readladder.text.tex.formulas import FORMULA, legible, plain

# A sentence scores the share of the query's words that it has, and these, by the same measure.
_NAMED = 0.3  # of a word's weight, if the title or the heading has it: all the section is about it
_TOGETHER = 0.5  # of a word's weight, more, for being in one of the query's pairs
_OPENING, _FADING = 0.7, 400  # for opening a section that is named for the query; in characters
_NUMBER = 0.4  # for having one, if one is asked for
_MEANING = 2.0  # for each unit of its passage's cosine
_SPAN = 0.7  # of a snippet, for the words that were found. The rest is for what leads up to them
_LEAD = 40  # characters shown before the first of them, in a sentence too long to show
_LONGEST_FORMULA = 60  # characters
_END = re.compile(r"[.!?؟।] ")
_DIGIT = re.compile(r"\d")
_MASK = re.compile("\0\1*")
_BLOCK_ENDS = {Kind.HEADING: ":", Kind.ITEM: ";", Kind.CELL: ";", Kind.CAPTION: "."}


class Snippet(NamedTuple):
    text: str
    marks: tuple[tuple[int, int], ...]


class Setting(NamedTuple):
    """What is known of a section, beside its text."""

    names: str = ""  # its title and its heading
    cosines: Sequence[float] = (0.0,)  # of its passages with the query
    wants_number: bool = False


_UNKNOWN = Setting()


def snippet(
    blocks: Sequence[Block], highlighter: Highlighter, length: int, setting: Setting = _UNKNOWN
) -> Snippet:
    text, formulas = _masked(_running_text(blocks))
    matches = highlighter.matches(text)
    if formulas and not matches:  # The words may be in a formula.
        text, formulas = plain(_running_text(blocks)), []
        matches = highlighter.matches(text)
    first, last = 0, 0
    if len(text) > length:
        first, last = _best(text, matches, highlighter, _SPAN * length, setting)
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
    text: str, matches: list[Match], highlighter: Highlighter, span: float, setting: Setting
) -> tuple[int, int]:
    """Where the query's words start and end in the best sentence. Of equal ones, the earliest."""
    names, cosines, wants_number = setting
    named = {stem for _, _, stem in highlighter.matches(names)}
    whole = sum(highlighter.weights.values()) or 1
    shares = {stem: weight / whole for stem, weight in highlighter.weights.items()}
    opening = _OPENING * sum(shares.get(stem, 0) for stem in named)
    shares |= {stem: _NAMED * shares.get(stem, 0) for stem in named}

    def score(place: tuple[int, int, float]) -> float:
        first, last, held = place
        has_number = wants_number and _DIGIT.search(text, max(first - _LEAD, 0), last + 2 * _LEAD)
        near = _MEANING * cosines[first * len(cosines) // len(text)]
        return held + opening * math.exp(-first / _FADING) + near + _NUMBER * bool(has_number)

    # A passage may be near in meaning, and have none of the words.
    nearest = -(-cosines.index(max(cosines)) * len(text) // len(cosines))
    places = [*_sentences(text, matches, highlighter, span, shares), (nearest, nearest, 0.0)]
    return max(places, key=score)[:2]


def _sentences(
    text: str, matches: list[Match], highlighter: Highlighter, span: float, shares: dict[str, float]
) -> Iterator[tuple[int, int, float]]:
    """For each sentence with matches, where they start and end, and their share of the query."""
    held: dict[object, float] = {}
    first, before = 0, (0, 0, "")
    for match in matches:
        start, end, stem = match
        if held and (end - first > span or _END.search(text, before[1], start)):
            yield first, before[1], sum(held.values())
            held = {}
        if not held:
            first = start
        elif highlighter.together(text, before, match):
            held[before[2], stem] = _TOGETHER * (shares.get(before[2], 0) + shares.get(stem, 0))
        held[stem], before = shares.get(stem, 0), match
    if held:
        yield first, before[1], sum(held.values())


def _opening(text: str, first: int, earliest: int, language: str) -> tuple[int, str]:
    """Where to start so as to show `first`, and the sign that this is in mid-sentence, if it is."""
    lead = text[earliest : first + 1]
    if starts := [at for at in sentence_starts(lead, language) if _may_open(lead[at])]:
        return earliest + starts[-1], ""
    if not earliest:
        return 0, ""
    space = text.find(" ", max(earliest, first - _LEAD), first)
    return space + 1 if space >= 0 else first, "… "


def _may_open(letter: str) -> bool:
    """A capital, or a letter of a script that has none."""
    return letter in "¿¡" or (letter.isalpha() and not letter.islower())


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

"""Short forms of names: surnames, and abbreviations after Schwartz and Hearst (2003)."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping

import numpy as np

from readladder.indexer.concepts.keyphrases.sample import Sample

_SHORT = re.compile(r"(?=.*[A-Z].*[A-Z])[A-Za-z]{2,6}")
_LONGEST = 6  # words
_IN_FULL = 0.05  # of a surname's uses, at the least: "America" is not "Latin America".


def abbreviations(sample: Sample) -> dict[str, str]:
    """Each one's commonest long form, unless it also stands for something that begins otherwise."""
    longs = defaultdict[str, Counter[str]](Counter)
    for short, long in _pairs(sample):
        longs[short][long] += 1
    plain = {
        short: each for short, each in longs.items() if len({x[:4].lower() for x in each}) == 1
    }
    return {short: each.most_common(1)[0][0] for short, each in plain.items()}


def surnames(counts: Mapping[str, int], sample: Sample) -> dict[str, str]:
    """Each with the one full name that these phrases have for it.

    A forename mostly stands before another capital, unlike "Spanish", and is no common word.
    """
    is_capital = np.array([each[0].isupper() for each in sample.spellings])[sample.tokens]
    before_capital = np.bincount(sample.tokens, np.where(np.roll(is_capital, -1), 1, -1))
    leaning = dict(zip(sample.spellings, before_capital.tolist(), strict=False))
    full = defaultdict[str, list[str]](list)
    for name, times in counts.items():
        *first, last = name.split()
        if first and name.istitle() and times >= _IN_FULL * counts.get(last, math.inf):
            full[last].append(name)
    return {
        last: name
        for last, (name, *others) in full.items()
        if not others and leaning.get(name.split()[0], 0) > 0
        if not any(word in leaning for word in name.lower().split())
    }


def _pairs(sample: Sample) -> Iterator[tuple[str, str]]:
    """From "random access memory (RAM)", "RAM (random access memory)" and "RAM: Random…"."""

    def places(mark: str) -> list[int]:
        found = sample.tokens == (sample.spellings.index(mark) if mark in sample.spellings else -1)
        return list(np.flatnonzero(found).tolist())

    def spelt(start: int, end: int) -> list[str]:
        return [sample.spellings[each] for each in sample.tokens[max(start, 0) : end].tolist()]

    for at in places(":"):
        (short,) = spelt(at - 1, at)
        words = spelt(at + 1, at + 1 + len(short))
        if _SHORT.fullmatch(short) and "".join(each[0] for each in words).upper() == short:
            yield short, " ".join(words)
    for at in places("("):
        before, inside = spelt(at - _LONGEST, at), spelt(at + 1, at + _LONGEST + 2)
        inside = inside[: inside.index(")")] if ")" in inside else []
        if len(inside) == 1:
            short, longs = inside[0], [before[-size:] for size in range(1, len(before) + 1)]
        else:
            short, longs = before[-1], [inside]
        if _SHORT.fullmatch(short):
            short = short.removesuffix("s")
            fitting = [each for each in longs if each and _spells(each, short)]
            # "International Tennis Institute (ITI)" could also begin at "Institute".
            initials = [each for each in fitting if len(each) == len(short)]
            for words in [*initials, *fitting][:1]:
                yield short, " ".join(words)


def _spells(words: list[str], short: str) -> bool:
    """Whether the words begin as the abbreviation does, and have its other letters in order."""
    long = " ".join(words).lower()
    letters = iter(long)
    return (
        all(word[0].isalpha() for word in words)
        and len(words) <= len(short) + 2 < len(long)
        and not "".join(words).isupper()
        and long[0] == short[0].lower()
        and all(letter in letters for letter in short.lower())
    )

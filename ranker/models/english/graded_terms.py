"""Graded terms: for words and two-word phrases, the level at which a reader first meets them.

Each file in `terms/` is one subject's model-labelled list: a level in brackets, then its terms.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from hashlib import blake2b
from pathlib import Path

from readladder.text.words import form

_FOLDER = Path(__file__).with_name("terms")
_SECTION = re.compile(r"^\[([1-7])\]$([^\[]*)", re.MULTILINE)


@dataclass(frozen=True, eq=False)
class GradedTerms:
    """Keys are in lower case and uninflected."""

    words: dict[str, int]
    phrases: dict[tuple[str, ...], int]
    digest: str


@cache
def graded(without: tuple[str, ...] = ()) -> GradedTerms:
    """The terms of all subjects but those named. A term in several takes its lowest level."""
    levels: dict[tuple[str, ...], int] = {}
    for subject in subjects():
        if subject not in without:
            for term, level in _terms(_FOLDER / f"{subject}.txt"):
                levels[term] = min(level, levels.get(term, level))
    return GradedTerms(
        {term[0]: level for term, level in levels.items() if len(term) == 1},
        {term: level for term, level in levels.items() if len(term) > 1},
        blake2b(repr(levels).encode(), digest_size=8).hexdigest(),
    )


def subjects() -> tuple[str, ...]:
    return tuple(sorted(path.stem for path in _FOLDER.glob("*.txt")))


def _terms(path: Path) -> Iterator[tuple[tuple[str, ...], int]]:
    for level, terms in _SECTION.findall(path.read_text(encoding="utf-8")):
        for term in terms.split(","):
            yield tuple(form(word, "en") for word in term.split()), int(level)

"""What the authors of a sample have singled each phrase out by, summed over their pages."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from readladder.indexer.concepts.scanning import Finding, Scan, Way, sets_off_terms

_WORTH_COUNTING = 0.2  # the chance from which a wording makes its term a candidate


@dataclass(slots=True)
class Marks:
    spellings: set[str] = field(default_factory=set)  # under which it is to be looked for
    best_wording: float = 0.0  # the chance that a sentence defines it
    defined: float = 0.0  # the same, of those that can be quoted
    wordings: float = 0.0  # the sum of such chances
    classed: bool = False  # whether a sentence says what kind of thing it is
    headings: int = 0  # titles and headings that consist of it
    emphases: int = 0
    in_glossary: bool = False
    set_as_term: bool = False  # emphasised where that is mostly done to define a term


def marks_of(scans: Iterable[Scan]) -> dict[str, Marks]:
    """By each phrase's `name_key`."""
    found = defaultdict[str, Marks](Marks)
    scans = [*scans]
    habits = [sets_off_terms(x.found) for x in scans if any(y.way == Way.EMPHASIS for y in x.found)]
    is_usual = 2 * sum(habits) > len(habits)
    for scan in scans:
        sets_off = is_usual or sets_off_terms(scan.found)
        for each in scan.found:
            _note(found[each.key], each)
            found[each.key].set_as_term |= sets_off and each.way == Way.EMPHASIS
    return dict(found)


def _note(marks: Marks, each: Finding) -> None:
    if each.way == Way.WORDING:
        marks.best_wording = max(marks.best_wording, each.chance)
        marks.defined = max(marks.defined, each.chance * (each.end > 0))
        marks.classed |= each.shapes.startswith("is_a_kind")
        marks.wordings += each.chance
    marks.headings += each.way in (Way.HEADING, Way.TITLE)
    marks.emphases += each.way == Way.EMPHASIS
    marks.in_glossary |= each.way == Way.GLOSSARY
    if each.way != Way.WORDING or each.chance >= _WORTH_COUNTING:
        marks.spellings.add(each.term)

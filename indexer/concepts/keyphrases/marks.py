"""What the authors of a sample have singled each phrase out by, summed over their pages."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from readladder.indexer.concepts.scanning import Scan, Way

_WORTH_COUNTING = 0.2  # the chance from which a wording makes its term a candidate


@dataclass(slots=True)
class Marks:
    spellings: set[str] = field(default_factory=set)  # under which it is to be looked for
    best_wording: float = 0.0  # the chance that a sentence defines it
    defined: float = 0.0  # the same, of those that can be quoted
    wordings: float = 0.0  # the sum of such chances
    headings: int = 0  # titles and headings that consist of it
    emphases: int = 0
    in_glossary: bool = False


def marks_of(scans: Iterable[Scan]) -> dict[str, Marks]:
    """By each phrase's `name_key`."""
    found = defaultdict[str, Marks](Marks)
    for each in (finding for scan in scans for finding in scan.found):
        marks = found[each.key]
        if each.way == Way.WORDING:
            marks.best_wording = max(marks.best_wording, each.chance)
            marks.defined = max(marks.defined, each.chance * (each.end > 0))
            marks.wordings += each.chance
        marks.headings += each.way in (Way.HEADING, Way.TITLE)
        marks.emphases += each.way == Way.EMPHASIS
        marks.in_glossary |= each.way == Way.GLOSSARY
        if each.way != Way.WORDING or each.chance >= _WORTH_COUNTING:
            marks.spellings.add(each.term)
    return dict(found)

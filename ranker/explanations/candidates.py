"""The pages that may introduce each concept and the sentences that may define it, at any level."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from readladder.core.arrays import Array
from readladder.core.concept import Concept
from readladder.indexer.catalog.pages import Catalog
from readladder.indexer.concepts.mentions import Mentions, treatments_of
from readladder.indexer.concepts.scanning import Finding, Scan, Way
from readladder.indexer.concepts.treatment import PASSING
from readladder.ranker.explanations.definitions import (
    SURE,
    WORTH_READING,
    Passage,
    chances,
    shortlist,
)
from readladder.text.words import name_keys

# A page's score is about the log of the odds that its author introduces the concept there.
_DWELLING = 1.5  # for the log of its treatment
_WORDED, _SURELY = 1.5, 2.0  # for any wording that may define it, and for that wording's chance
_TEACHING, _ASSUMING = 0.8, 3.0  # for the log of the terms that it defines; its share of exercises
_MARKED = 0.5  # the chance of a wording that a heading or bold type is worth
_KEPT = 10  # sentences of a concept
INTRODUCES = 1.0  # the score of a page that explains a concept and no other term


class Candidates(NamedTuple):
    # A row for each such page of each concept, in the order of the concepts and then of the pages
    concepts: Array
    pages: Array
    sections: Array  # where it introduces the concept
    scores: Array
    worded: Array  # whether it defines the concept
    # A row for each possible definition
    rows: Array  # its page's, above
    chances: Array  # by its words
    quotations: Array  # the fields of a `Quotation` that place it
    roles: Array  # for each section of the catalog
    taught: Array  # for each concept, whether it is a term to learn


class Evidence:
    """What the pages that use each concept in its sense have singled it out by.

    An *edge* is a concept and a page that mentions it; they are in the order of `Candidates`.
    """

    def __init__(
        self,
        firsts: Array,
        concepts: Sequence[Concept],
        mentions: Mentions,
        scans: Iterable[Scan],
        language: str,
    ) -> None:
        """`firsts` are the catalog's `section_bounds`."""
        assert mentions.senses
        self.edges, self.uses = treatments_of(mentions).tocsc(), mentions.senses.sections.tocsc()
        self._firsts, self._concepts, self._language = firsts.tolist(), concepts, language
        self._found = defaultdict[str, list[tuple[int, Finding]]](list)
        teaching, roles = [], bytearray()
        for page, (assuming, found, own_roles, _) in enumerate(scans):
            roles.extend(own_roles)
            terms = sum(each.chance for each in found if each.way == Way.WORDING)
            teaching.append(_TEACHING * np.log1p(terms) - _ASSUMING * assuming)
            for each in found:
                self._found[each.key].append((page, each))
        self.teaching, self.roles = np.array(teaching), np.array(roles, np.uint8)

    def findings(self, concept: int) -> Iterator[tuple[int, Finding]]:
        """Each with its edge, and with its section numbered as in the catalog."""
        names = self._concepts[concept].names
        keys = sorted({key for name in names for key in name_keys(name, self._language)})
        if not (found := [each for key in keys for each in self._found.get(key, ())]):
            return
        start, end = self.edges.indptr[concept : concept + 2].tolist()
        edges = dict(zip(self.edges.indices[start:end].tolist(), range(start, end), strict=True))
        using = set(self.uses.indices[slice(*self.uses.indptr[concept : concept + 2])].tolist())
        for page, each in found:
            if (section := self._firsts[page] + each.section) in using:
                yield edges[page], each._replace(section=section)

    def passages(self, findings: Sequence[tuple[int, Finding]]) -> list[Passage]:
        """Those of one concept's findings that are worth judging as definitions."""
        titled = {edge for edge, each in findings if each.way == Way.TITLE}
        headed = {each.section for _, each in findings if each.way == Way.HEADING}
        bold = {each[3:5] for _, each in findings if each.way == Way.EMPHASIS}
        return shortlist(
            [
                Passage(
                    each, page := self.edges.indices.item(edge), self.edges.data.item(edge),
                    self.teaching.item(page), edge in titled or each.section in headed,
                    each[3:5] in bold,
                )
                for edge, each in findings
                if each.end
            ]
        )  # fmt: skip


def find_candidates(
    catalog: Catalog,
    concepts: Sequence[Concept],
    mentions: Mentions,
    scans: Iterable[Scan],
    language: str,
) -> Candidates:
    firsts = catalog.section_bounds
    evidence = Evidence(firsts, concepts, mentions, scans, language)
    edges, uses = evidence.edges.tocoo(), evidence.uses.tocoo()
    numbers, pages, treatments = edges.col.astype(np.int64), edges.row, edges.data
    using = uses.col.astype(np.int64) * firsts[-1] + uses.row  # ascending, as are the edges
    sections = uses.row[using.searchsorted(numbers * firsts[-1] + firsts[pages])]  # its first use
    marked, worded, strongest = np.zeros((3, len(pages)))
    defining: list[tuple[int, float, Finding]] = []
    for number in range(len(concepts)):
        findings = [*evidence.findings(number)]
        for edge, each in findings:
            if each.way != Way.GLOSSARY:  # which is no introduction
                strength = each.chance if each.way == Way.WORDING else _MARKED
                gains = worded if each.way == Way.WORDING else marked
                gains[edge] = max(gains[edge], strength)
                if strength > strongest[edge]:
                    strongest[edge], sections[edge] = strength, each.section
        if passages := evidence.passages(findings):
            edge_of = {each: edge for edge, each in findings}
            judged = sorted(zip(chances(passages), passages, strict=True), key=lambda x: -x[0])
            likely = [(edge_of[x.finding], p, x.finding) for p, x in judged if p >= WORTH_READING]
            defining += likely[:_KEPT]

    gains = np.where(worded, _WORDED + _SURELY * worded, 0) + (marked > 0)
    gains[(strongest == 0) & (treatments < PASSING)] = -np.inf
    scores = _DWELLING * np.log(treatments) + evidence.teaching[pages] + gains
    rows = np.array([edge for edge, _, _ in defining], np.int64)
    likelihood = np.array([chance for _, chance, _ in defining])
    defined = rows[likelihood >= _MARKED]
    # What is no name, such as "farmer", is a term only if a page defines it or marks it.
    taught = np.array([" " in x.name and not x.name.islower() for x in concepts], bool)
    taught[np.r_[numbers[(marked > 0) | (worded >= SURE)], numbers[defined]]] = True
    kept = np.union1d(np.flatnonzero(scores >= INTRODUCES), rows)
    return Candidates(
        numbers[kept], pages[kept], sections[kept], scores[kept], np.isin(kept, defined),
        kept.searchsorted(rows), likelihood,
        np.array([each[3:7] for _, _, each in defining], np.int64).reshape(-1, 4), evidence.roles,
        taught,
    )  # fmt: skip

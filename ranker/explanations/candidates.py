"""The pages that may introduce each concept and the sentences that may define it, at any level."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from readladder.core.arrays import Array
from readladder.core.concept import Concept
from readladder.indexer.catalog.pages import Catalog
from readladder.indexer.concepts.mentions import Mentions, treatments_of
from readladder.indexer.concepts.treatment import PASSING
from readladder.ranker.explanations.scanning import Scan
from readladder.text.definitions.wordings import HINT, POSSIBLE
from readladder.text.words import name_keys

# A page's score is about the log of the odds that its author introduces the concept there.
_DWELLING = 1.5  # for the log of its treatment
_WORDED = 1.5  # for any wording that may define it
_TEACHING, _ASSUMING = 0.8, 3.0  # for the log of the terms that it defines; its share of exercises
INTRODUCES = 1.0  # the score of a page that explains a concept and no other term

_STATED = np.dtype(
    [
        ("concept", np.int64), ("page", np.int64), ("start", np.int32), ("end", np.int32),
        ("strength", float), ("quotable", bool), ("section", np.int64), ("block", np.int32),
        ("listed", bool),
    ]
)  # fmt: skip


class Candidates(NamedTuple):
    # A row for each such page of each concept, in the order of the concepts and then of the pages
    concepts: Array
    pages: Array
    sections: Array  # where it introduces the concept
    scores: Array
    worded: Array  # whether it has more than a hint of a definition
    # A row for each sentence, each concept's strongest first
    rows: Array  # its page's, above
    strengths: Array
    quotations: Array  # the fields of a `Quotation`
    roles: Array  # for each section of the catalog


def find_candidates(
    catalog: Catalog,
    concepts: Sequence[Concept],
    mentions: Mentions,
    scans: Iterable[Scan],
    language: str,
) -> Candidates:
    assert mentions.senses
    firsts, count = catalog.section_bounds, len(catalog)
    edges, uses = treatments_of(mentions).tocsc().tocoo(), mentions.senses.sections.tocsc().tocoo()
    numbers, pages, treatments = edges.col.astype(np.int64), edges.row, edges.data
    using = uses.col.astype(np.int64) * firsts[-1] + uses.row  # ascending, as are the edges
    stated, teaching, roles = _statements(scans, concepts, language)
    stated["section"] += firsts[stated["page"]]
    stated = stated[np.isin(stated["concept"] * firsts[-1] + stated["section"], using)]
    stated = stated[np.lexsort((-stated["strength"], stated["concept"]))]
    rows = (numbers * count + pages).searchsorted(stated["concept"] * count + stated["page"])

    sections = uses.row[using.searchsorted(numbers * firsts[-1] + firsts[pages])]  # its first use
    told, told_at = stated[~stated["listed"]], rows[~stated["listed"]]
    telling, strongest = np.unique(told_at, return_index=True)
    sections[telling] = told["section"][strongest]
    headed, worded = strengths = np.zeros((2, len(pages)))
    np.maximum.at(strengths, ((told["end"] > 0).astype(int), told_at), told["strength"])
    gains = np.where(worded, _WORDED + np.maximum(worded - HINT, 0), 0) + (headed > 0)
    gains[(worded + headed == 0) & (treatments < PASSING)] = -np.inf
    scores = _DWELLING * np.log(treatments) + teaching[pages] + gains

    quotable = stated["quotable"] & (stated["strength"] > POSSIBLE)
    stated, rows = stated[quotable], rows[quotable]
    kept = np.union1d(np.flatnonzero(scores >= INTRODUCES), rows)
    return Candidates(
        numbers[kept], pages[kept], sections[kept], scores[kept], worded[kept] > HINT,
        kept.searchsorted(rows), stated["strength"],
        np.column_stack([stated[name] for name in ("section", "block", "start", "end")]), roles,
    )  # fmt: skip


def _statements(
    scans: Iterable[Scan], concepts: Sequence[Concept], language: str
) -> tuple[Array, Array, Array]:
    """What pages say of each concept, how far each introduces terms at all, and sections' roles."""
    said, teaching, roles = defaultdict(list), [], bytearray()
    for page, (assuming, found, own_roles) in enumerate(scans):
        roles.extend(own_roles)
        told = (each for each in found if each.end and not each.listed)
        defined = {each.term for each in told if each.strength >= POSSIBLE}
        teaching.append((len(defined), assuming))
        for each in found:
            said[each.term].append((page, *each[1:]))
    stated = [
        (number, *each)
        for number, concept in enumerate(concepts)
        for key in sorted({key for name in concept.names for key in name_keys(name, language)})
        for each in said.get(key, ())
    ]
    terms, exercises = np.array(teaching).reshape(-1, 2).T
    introducing = _TEACHING * np.log1p(terms) - _ASSUMING * exercises
    return np.array(stated, _STATED), introducing, np.array(roles, np.uint8)

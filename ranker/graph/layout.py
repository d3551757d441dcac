"""Lays a build's concept graph out as arrays. Whatever concerns one concept waits for a reader."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from readladder.core.arrays import Array, Arrays, pack_strings, save_arrays
from readladder.core.concept import Concept
from readladder.indexer.concepts.mentions import Mentions, Senses, treatments_of
from readladder.indexer.concepts.treatment import EXPLAINS, topicality
from readladder.ranker.graph.concept_graph import NAME_SEPARATOR, PROFILE, folded
from readladder.ranker.levels.table import Levels
from readladder.text.alphabet import alphabetical


def write_graph(
    folder: Path,
    concepts: Sequence[Concept],
    mentions: Mentions,
    levels: Levels,
    given: Sequence[tuple[int, int, bool]] = (),
    language: str = "en",
) -> None:
    """Write what `ConceptGraph.open` reads.

    Each of `given` is a concept, another, and whether the operator says that it needs the other.
    """
    senses = mentions.senses or Senses(mentions.counts, mentions.distinct, {})
    sections = senses.sections.tocsc()
    by_concept = treatments_of(mentions).tocsc()
    page_counts = np.diff(by_concept.indptr)
    names = [folded(concept.name) for concept in concepts]
    terms = mentions.distinct & (senses.terms & (page_counts > 0) | levels.pinned_concepts)
    orders = _orders([each.name for each in concepts], language, levels.of_concepts, page_counts)
    hardest_first = orders["by_hardest"][terms[orders["by_hardest"]]]
    # Columns in that order make each page's row come out hardest first, with no sort.
    by_page = by_concept[:, hardest_first].tocsr()
    explanations = np.flatnonzero(by_concept.data >= EXPLAINS)
    explaining = np.diff(explanations.searchsorted(by_concept.indptr))
    headed = (mentions.in_title + mentions.in_heading).sign().sum(axis=0)
    save_arrays(
        folder,
        {
            "page_counts": page_counts,
            "topicality": topicality(page_counts, explaining, headed).astype(np.float32),
            "terms": terms,
            "given": np.array(given, np.int32).reshape(-1, 3),
            "section_bounds": sections.indptr,
            "sections": sections.indices,
            **{PROFILE + name: each for name, each in senses.profiles.items()},
            "distinct": mentions.distinct,
            "concept_bounds": by_concept.indptr,
            "concept_pages": by_concept.indices,
            "concept_treatments": by_concept.data,
            "page_bounds": by_page.indptr,
            "page_concepts": hardest_first[by_page.indices],
            "page_treatments": by_page.data.astype(np.float16),
            **orders,
            **pack_strings("names", (NAME_SEPARATOR.join(each.names) for each in concepts)),
            **_lookup(concepts, names),
        },
    )


def _orders(names: list[str], language: str, levels: Array, page_counts: Array) -> Arrays:
    """In each, the concepts that no page mentions come last."""
    places = [*map(alphabetical(language), names)]
    by_name = np.array(sorted(range(len(names)), key=places.__getitem__), np.int32)
    unmet = (page_counts == 0) & np.isnan(levels)
    keys = {"easiest": levels, "hardest": -levels, "pages": -page_counts, "name": unmet}
    return {
        f"by_{name}": by_name[np.lexsort((key[by_name], unmet[by_name]))]
        for name, key in keys.items()
    }


def _lookup(concepts: Sequence[Concept], names: list[str]) -> Arrays:
    """Every name and alias with its concept. Where two concepts share one, a name comes first."""
    entries = [(name, False, number) for number, name in enumerate(names)]
    entries += [
        (folded(alias), True, n) for n, each in enumerate(concepts) for alias in each.aliases
    ]
    entries.sort()
    return {
        "lookup_concepts": np.array([number for _, _, number in entries], np.int32),
        **pack_strings("lookup", (name for name, _, _ in entries)),
    }

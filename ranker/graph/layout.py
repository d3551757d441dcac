"""Lays a build's concept graph out as arrays. Whatever concerns one concept waits for a reader."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from readladder.core.arrays import Array, Arrays, pack_strings, save_arrays
from readladder.core.concept import Concept
from readladder.indexer.concepts.mentions import Mentions, treatments_of
from readladder.indexer.concepts.treatment import EXPLAINS, topicality
from readladder.ranker.graph.concept_graph import NAME_SEPARATOR, folded
from readladder.ranker.levels.table import Levels
from readladder.text.languages import LANGUAGES

# A list may well hold "lemma" or "definition". They stay concepts, but make poor neighbours.
_VAGUE = {noun for language in LANGUAGES.values() for noun in language.grammar.vague_nouns.split()}
_VAGUE_WEIGHT = 0.1


def write_graph(
    folder: Path, concepts: Sequence[Concept], mentions: Mentions, levels: Levels
) -> None:
    """Write what `ConceptGraph.open` reads."""
    by_concept = treatments_of(mentions).tocsc()
    page_counts = np.diff(by_concept.indptr)
    names = [folded(concept.name) for concept in concepts]
    orders = _orders(names, levels.of_concepts, page_counts)
    hardest_first = orders["by_hardest"][mentions.distinct[orders["by_hardest"]]]
    # Columns in that order make each page's row come out hardest first, with no sort.
    by_page = by_concept[:, hardest_first].tocsr()
    explanations = np.flatnonzero(by_concept.data >= EXPLAINS)
    explaining = np.diff(explanations.searchsorted(by_concept.indptr))
    headed = (mentions.in_title + mentions.in_heading).sign().sum(axis=0)
    vague = np.array([name in _VAGUE or name.removesuffix("s") in _VAGUE for name in names], bool)
    topics = topicality(page_counts, explaining, headed) * np.where(vague, _VAGUE_WEIGHT, 1)
    save_arrays(
        folder,
        {
            "page_counts": page_counts,
            "topicality": topics.astype(np.float32),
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


def _orders(names: list[str], levels: Array, page_counts: Array) -> Arrays:
    by_name = np.array(sorted(range(len(names)), key=names.__getitem__), np.int32)
    keys = {"by_easiest": levels, "by_hardest": -levels, "by_pages": -page_counts}
    orders = {name: by_name[key[by_name].argsort(kind="stable")] for name, key in keys.items()}
    return {"by_name": by_name, **orders}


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

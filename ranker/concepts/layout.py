"""Lays a build's concept graph out as arrays. Whatever concerns one concept waits for a reader."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from crawler.concept import Concept
from indexer.arrays import Array, Arrays, pack_strings, save_arrays
from indexer.mentions import Mentions
from ranker.concepts.graph import NAME_SEPARATOR, folded
from ranker.concepts.treatment import treatment
from ranker.levels.table import Levels


def write_graph(
    folder: Path, concepts: Sequence[Concept], mentions: Mentions, levels: Levels
) -> None:
    """Write what `ConceptGraph.open` reads."""
    by_concept = mentions.counts.tocsc()
    page_counts = np.diff(by_concept.indptr)
    names = [folded(concept.name) for concept in concepts]
    orders = _orders(names, levels.of_concepts, page_counts)
    hardest_first = orders["by_hardest"][mentions.distinct[orders["by_hardest"]]]
    # Columns in that order make each page's row come out hardest first, with no sort.
    by_page = by_concept[:, hardest_first].tocsr()
    save_arrays(
        folder,
        {
            "page_counts": page_counts,
            "distinct": mentions.distinct,
            "concept_bounds": by_concept.indptr,
            "concept_pages": by_concept.indices,
            "treatments": _treatments(by_concept, mentions),
            "page_bounds": by_page.indptr,
            "page_concepts": hardest_first[by_page.indices],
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
    aliases = {folded(alias): n for n, each in enumerate(concepts) for alias in each.aliases}
    numbers = aliases | {name: number for number, name in enumerate(names)}
    lookup = sorted(numbers)
    return {
        "lookup_concepts": np.array([numbers[name] for name in lookup], np.int32),
        **pack_strings("lookup", lookup),
    }


def _treatments(by_concept: Any, mentions: Mentions) -> Array:
    """Each edge's treatment, in the order of `by_concept`."""
    edges = by_concept.astype(bool).astype(np.int8)
    # A sum keeps the edges' places, so the zones arrive aligned with the counts.
    zones = edges + 2 * (mentions.in_title > 0).tocsc().multiply(edges)
    zones = zones + 4 * (mentions.in_heading > 0).tocsc().multiply(edges)
    zones.sort_indices()
    counts = by_concept.data.astype(np.float32)
    totals = mentions.counts @ mentions.distinct.astype(np.float32)
    share = counts / np.maximum(totals[by_concept.indices], counts)
    return treatment(counts, zones.data & 2, zones.data & 4, share).astype(np.float16)

"""The concept counter: how often each page mentions each concept, from term vectors.

A mention is a whole name or alias, with inflection and case folded. It loses to a longer one
that overlaps it: "prime number theorem" is not also "prime number".
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
from scipy.sparse import csr_array

from readladder.core.arrays import Array
from readladder.core.concept import Concept
from readladder.core.page import Page
from readladder.core.tasks import batched
from readladder.indexer.concepts.names import name_key, precedence
from readladder.indexer.index.term_vectors import TermVectors, Zone, numbering
from readladder.text.words import GAP, form

_BATCH = 1000  # pages


@dataclass(frozen=True)
class Mentions:
    """Three pages x concepts matrices of counts."""

    counts: csr_array  # anywhere in the page, its title and headings included
    in_title: csr_array
    in_heading: csr_array
    distinct: Array  # per concept; of those whose names fold alike, true for one only


def count_mentions(
    vectors: Iterable[TermVectors], concepts: Sequence[Concept], language: str, pages: int
) -> Mentions:
    keys = [[name_key(name, language) for name in concept.names] for concept in concepts]
    trie = _Trie.of(sorted({key for names in keys for key in names if key}))
    number_of = cache(lambda word: trie.forms.get(form(word, language), 0))
    found = [np.empty((3, 0), np.int32)]
    for batch in vectors:
        known = np.fromiter(map(number_of, batch.vocabulary), np.int32)
        slots, nodes = _longest(trie, known.take(batch.words))
        found.append(np.array([batch.page_of_slots()[slots], nodes, batch.zones[slots]], np.int32))
    page, node, zone = np.concatenate(found, axis=1)

    links = {(trie.nodes[key], number) for number, names in enumerate(keys) for key in names if key}
    named, owner = np.array(sorted(links), np.int32).reshape(-1, 2).T
    owners = _tally(named, owner, (len(trie), len(concepts)))

    def counted(chosen: Array | slice) -> csr_array:
        counts = _tally(page[chosen], node[chosen], (pages, len(trie))) @ owners
        counts.sort_indices()
        return counts

    return Mentions(
        counted(slice(None)),
        counted(zone == Zone.TITLE),
        counted(zone == Zone.HEADING),
        _distinct(concepts, keys),
    )


def mentions_in(pages: Sequence[Page], concepts: Sequence[Concept], language: str) -> Mentions:
    """The same counts for pages that are in no index."""
    vectors = (
        TermVectors.of([pages[number] for number in numbers], numbers, language)
        for numbers in batched(range(len(pages)), _BATCH)
    )
    return count_mentions(vectors, concepts, language, len(pages))


@dataclass(frozen=True)
class _Trie:
    """The names, word by word, as arrays that a whole batch can walk at once. 0 is nowhere."""

    forms: dict[str, int]
    nodes: dict[str, int]  # by the words that lead to each
    first: Array  # the node that each form leads to from the root
    edges: Array  # node * len(forms) + form, ascending, closed by one that no walk takes
    targets: Array
    is_name: Array

    @classmethod
    def of(cls, keys: list[str]) -> "_Trie":
        forms, nodes = numbering(GAP), numbering("")
        steps = {}
        for key in keys:
            path, node = "", 0
            for word in key.split(" "):
                path = f"{path} {word}" if path else word
                steps[node, forms[word]] = nodes[path]
                node = nodes[path]
        edges = np.array([node * len(forms) + word for node, word in steps] + [2**62])
        targets = np.array([*steps.values(), 0], np.int32)
        order = edges.argsort()
        first = np.array([nodes.get(word, 0) for word in forms], np.int32)
        is_name = np.zeros(len(nodes), bool)
        is_name[[nodes[key] for key in keys]] = True
        return cls(dict(forms), dict(nodes), first, edges[order], targets[order], is_name)

    def __len__(self) -> int:
        return len(self.nodes)

    def matches(self, forms: Array) -> Iterator[tuple[int, Array, Array]]:
        """For each length in turn: the slots where a name of that length starts, and its node."""
        slots = np.flatnonzero((self.first > 0).take(forms))
        nodes = self.first[forms[slots]]
        length = 1
        while len(slots):
            whole = self.is_name[nodes]
            yield length, slots[whole], nodes[whole]
            wanted = nodes.astype(np.int64) * len(self.forms) + forms[slots + length]
            at = self.edges.searchsorted(wanted)
            onward = self.edges[at] == wanted
            slots, nodes, length = slots[onward], self.targets[at[onward]], length + 1


def _longest(trie: _Trie, forms: Array) -> Array:
    """Two rows: the slot and the node of each match that no longer match overlaps."""
    taken = np.zeros(len(forms), bool)
    winners = [np.empty((2, 0), np.int64)]
    for length, slots, nodes in reversed(list(trie.matches(forms))):
        covered = slots[:, None] + np.arange(length)
        free = ~taken[covered].any(axis=1)
        taken[covered[free]] = True
        winners.append(np.array([slots[free], nodes[free]]))
    return np.concatenate(winners, axis=1)


def _tally(rows: Array, columns: Array, shape: tuple[int, int]) -> csr_array:
    return csr_array((np.ones(len(rows), np.int32), (rows, columns)), shape=shape)


def _distinct(concepts: Sequence[Concept], keys: list[list[str]]) -> Array:
    distinct = np.ones(len(concepts), bool)
    claimed: set[str] = set()
    for number in precedence(concepts):
        distinct[number] = not claimed.issuperset(keys[number])
        claimed.update(keys[number])
    return distinct

"""The concept matcher, for pages, queries and texts from outside alike.

A match is a whole name or alias, with inflection and case folded. It loses to a longer one that
overlaps it: "prime number theorem" is not also "prime number". Names of one length may overlap,
so "prime number theory" has both "prime number" and "number theory".
"""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from readladder.core.arrays import Array, Arrays, pack_json, unpack_json
from readladder.core.concept import Concept
from readladder.indexer.index.term_vectors import numbering
from readladder.text.words import GAP, form, name_key, name_keys, tokens, words

Span = tuple[int, int, int]  # start, end, concept number

_TRIE = ("first", "edges", "targets", "bounds")


def precedence(concepts: Sequence[Concept]) -> list[int]:
    """The order in which concepts get a name that they share, whatever the list's order."""
    ranks = [(-len(concept.aliases), len(concept.name), concept.name) for concept in concepts]
    return sorted(range(len(concepts)), key=ranks.__getitem__)


def merged(concepts: Sequence[Concept], language: str) -> list[Concept]:
    """The concepts in their order, with names that differ in inflection or by "the" as one."""
    names: dict[str | int, list[str]] = {}
    bare = (re.sub("(?i)^the ", "", each.name) for each in concepts)
    keys = [name_key(name, language) or number for number, name in enumerate(bare)]
    for number in precedence(concepts):
        names.setdefault(keys[number], []).extend(concepts[number].names)
    joined = (dict.fromkeys(names[key]) for key in dict.fromkeys(keys))
    return [Concept(name, tuple(aliases)) for name, *aliases in joined]


@dataclass(frozen=True)
class ConceptMatcher:
    """A trie of the names, as arrays that a whole batch of pages can walk at once.

    forms     the word forms that occur in names; any other word has the number 0
    first     for each form, the node that it leads to from the root, or 0
    edges     node * len(forms) + form, ascending, closed by one that no walk takes
    targets   for each edge, its node
    owners    the concepts that each node names, by `precedence`, between its `bounds`
    distinct  for each concept, false if others have taken all of its names
    """

    arrays: Arrays
    language: str

    @classmethod
    def of(cls, concepts: Sequence[Concept], language: str) -> "ConceptMatcher":
        forms, nodes = numbering(GAP), numbering((0, 0))  # a node by its parent and its form
        owners: dict[int, list[int]] = {}
        distinct = np.zeros(len(concepts), bool)
        for number in precedence(concepts):
            keys = (key for name in concepts[number].names for key in name_keys(name, language))
            for key in dict.fromkeys(keys):
                node = 0
                for word in key.split():
                    node = nodes[node, forms[word]]
                distinct[number] |= node not in owners
                owners.setdefault(node, []).append(number)
        named = [[], *(owners.get(node, []) for node in range(1, len(nodes)))]
        edges = np.array([node * len(forms) + word for node, word in nodes] + [2**62])
        order = edges.argsort()
        arrays = {
            "forms": pack_json(list(forms)),
            "first": np.array([nodes.get((0, word), 0) for word in range(len(forms))], np.int32),
            "edges": edges[order],
            "targets": order.astype(np.int32),
            "owners": np.array([number for each in named for number in each], np.int32),
            "bounds": np.cumsum([0, *map(len, named)], dtype=np.int32),
            "distinct": distinct,
        }
        return cls(arrays, language)

    def find(self, text: str) -> int | None:
        """The concept that the whole text names."""
        run = list(filter(None, words(text, self.language)))
        return next((at for start, end, at in self.among(run) if end - start == len(run)), None)

    def spans(self, text: str) -> list[Span]:
        """Where the text mentions concepts, by character, in order."""
        found = list(tokens(text, self.language))
        among = self.among([token.word for token in found])
        return [(found[start].start, found[end - 1].end, number) for start, end, number in among]

    def among(self, run: Sequence[str]) -> list[Span]:
        """Like `spans`, by index into a run of folded words.

        It walks the trie as `matches` does, but word by word, which is quicker for a query.
        """
        first, edges, targets, bounds = (self.arrays[name].data for name in _TRIE)
        forms, found = self.numbers([*run, GAP]).tolist(), []
        for start in range(len(run)):
            node, end = first[forms[start]], start + 1
            while node:
                if bounds[node + 1] > bounds[node]:
                    found.append((start, end, self.arrays["owners"].item(bounds[node])))
                at = bisect_left(edges, wanted := node * len(first) + forms[end])
                node, end = targets[at] if edges[at] == wanted else 0, end + 1
        taken, winners = [0] * len(run), []  # for each word, the length of the match that has it
        for start, end, number in sorted(found, key=lambda span: span[0] - span[1]):
            if max(taken[start:end]) <= end - start:
                taken[start:end] = [end - start] * (end - start)
                winners.append((start, end, number))
        return sorted(winners)

    def numbers(self, run: Iterable[str]) -> Array:
        """The number of each folded word's form, for `matches`."""
        known, language = self._forms, self.language
        return np.array([known.get(form(word, language), 0) for word in run], np.int32)

    def matches(self, forms: Array) -> Array:
        """Three rows: the start, the end and the node of each match. `forms` ends with a gap."""
        taken = np.zeros(len(forms), bool)
        winners = [np.empty((3, 0), np.int64)]
        for length, starts, nodes in reversed(list(self._walk(forms))):
            covered = starts[:, None] + np.arange(length)
            free = ~taken[covered].any(axis=1)
            taken[covered[free]] = True
            winners.append(np.array([starts[free], starts[free] + length, nodes[free]]))
        return np.concatenate(winners, axis=1)

    def _walk(self, forms: Array) -> Iterator[tuple[int, Array, Array]]:
        """For each length in turn: where a name of that length starts, and its node."""
        first, edges, targets, bounds = map(self.arrays.__getitem__, _TRIE)
        nodes = first.take(forms)
        starts = np.flatnonzero(nodes)
        nodes, length = nodes[starts], 1
        while len(starts):
            whole = bounds[nodes + 1] > bounds[nodes]
            yield length, starts[whole], nodes[whole]
            wanted = nodes.astype(np.int64) * len(first) + forms[starts + length]
            at = edges.searchsorted(wanted)
            onward = edges[at] == wanted
            starts, nodes, length = starts[onward], targets[at[onward]], length + 1

    @cached_property
    def _forms(self) -> dict[str, int]:
        return {each: number for number, each in enumerate(unpack_json(self.arrays["forms"]))}

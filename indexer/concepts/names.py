"""Concept names as they are recognised in text: whole phrases, inflection and case folded."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from readladder.core.arrays import Arrays, pack_json, unpack_json
from readladder.core.concept import Concept
from readladder.text.words import form, forms, tokens, words

Span = tuple[int, int, int]  # start, end, concept number


@lru_cache(1 << 15)  # a build asks for each name several times
def name_key(name: str, language: str) -> str:
    """Equal for names that are counted as one. Empty for a name that has no word."""
    return " ".join(forms(name, language))


def precedence(concepts: Sequence[Concept]) -> list[int]:
    """The order in which concepts claim a name that they share, whatever the list's order."""
    ranks = [(-len(concept.aliases), len(concept.name), concept.name) for concept in concepts]
    return sorted(range(len(concepts)), key=ranks.__getitem__)


@dataclass(frozen=True)
class ConceptNames:
    """Every name and alias of a domain's concepts. Its tables are read on first use."""

    arrays: Arrays
    language: str

    @classmethod
    def of(cls, concepts: Sequence[Concept], language: str) -> "ConceptNames":
        owners: dict[str, int] = {}
        spelt: dict[str, int] = {}
        aliased: dict[int, list[list[str]]] = {}
        for number in precedence(concepts):
            names = concepts[number].names
            for name in names:
                if key := name_key(name, language):
                    owners.setdefault(key, number)
                    spelt.setdefault(" ".join(filter(None, words(name, language))), number)
            if len(names) > 1:
                variants = (list(filter(None, words(name, language))) for name in names)
                aliased[number] = list(filter(None, variants))
        openings = set()
        for key in owners:
            while key := key.rpartition(" ")[0]:
                openings.add(key)
        arrays = {
            "keys": pack_json([*owners, *sorted(openings - owners.keys())]),
            "owners": np.array(list(owners.values()), np.int32),
            "spelt": pack_json(spelt),
            "aliased": pack_json(aliased),
        }
        return cls(arrays, language)

    def find(self, text: str) -> int | None:
        """The concept that the whole text names."""
        number = self._owners.get(" ".join(forms(text, self.language)), -1)
        return number if number >= 0 else None

    def spans(self, text: str) -> list[Span]:
        """Where the text mentions concepts, by character, in order and without overlap."""
        found = list(tokens(text, self.language))
        among = self.among([form(token.word, self.language) for token in found])
        return [(found[start].start, found[end - 1].end, number) for start, end, number in among]

    def among(self, forms: Sequence[str]) -> list[Span]:
        """Like `spans`, by index into a run of forms. The longest match wins, then the first."""
        matches = list(self._matches(forms))
        if len(matches) < 2:
            return matches
        taken: set[int] = set()
        winners = []
        for start, end, number in sorted(matches, key=lambda match: match[0] - match[1]):
            if taken.isdisjoint(range(start, end)):
                taken.update(range(start, end))
                winners.append((start, end, number))
        return sorted(winners)

    @cached_property
    def has_aliases(self) -> bool:
        return bool(self._aliased)

    def variants(self, number: int) -> list[list[str]]:
        """The words of each of a concept's names, if it has more than one."""
        return self._aliased.get(str(number), [])

    def complete(self, prefix: str) -> tuple[list[int], list[int]]:
        """The concepts with a name that starts so, and those with a later word that does."""
        typed = " ".join(filter(None, words(prefix, self.language)))
        if not typed:
            return [], []
        inside = f" {typed}"
        first = [number for name, number in self._spelt.items() if name.startswith(typed)]
        return first, [number for name, number in self._spelt.items() if inside in name]

    def _matches(self, forms: Sequence[str]) -> Iterator[Span]:
        owners = self._owners
        for start, key in enumerate(forms):
            end = start + 1
            while (number := owners.get(key)) is not None:
                if number >= 0:
                    yield start, end, number
                if end == len(forms):
                    break
                key = f"{key} {forms[end]}"
                end += 1

    @cached_property
    def _owners(self) -> dict[str, int]:
        """Each name's concept, and -1 for words that only begin a name."""
        keys = unpack_json(self.arrays["keys"])
        owners = self.arrays["owners"].tolist()
        return dict(zip(keys, owners + [-1] * (len(keys) - len(owners)), strict=True))

    @cached_property
    def _spelt(self) -> dict[str, int]:
        return dict(unpack_json(self.arrays["spelt"]))

    @cached_property
    def _aliased(self) -> dict[str, list[list[str]]]:
        return dict(unpack_json(self.arrays["aliased"]))

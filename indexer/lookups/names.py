"""Concept names as they are spelt, for completion and for query expansion."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from readladder.core.arrays import Arrays, pack_json, unpack_json
from readladder.core.concept import Concept
from readladder.indexer.concepts.matcher import precedence
from readladder.text.words import words


@dataclass(frozen=True)
class ConceptNames:
    """Its tables are read on first use."""

    arrays: Arrays
    language: str

    @classmethod
    def of(cls, concepts: Sequence[Concept], language: str) -> "ConceptNames":
        spelt: dict[str, int] = {}
        aliased: dict[int, list[str]] = {}
        for number in precedence(concepts):
            names = [name for each in concepts[number].names if (name := _folded(each, language))]
            for name in names:
                spelt.setdefault(name, number)
            if len(names) > 1:
                aliased[number] = names
        return cls({"spelt": pack_json(spelt), "aliased": pack_json(aliased)}, language)

    def aliases(self, number: int) -> list[list[str]]:
        """The words of each of a concept's names, if it has more than one."""
        return [name.split() for name in self._aliased.get(str(number), [])]

    def complete(self, prefix: str) -> tuple[list[int], list[int]]:
        """The concepts with a name that starts so, and those with a later word that does."""
        if not (typed := _folded(prefix, self.language)):
            return [], []
        inside = f" {typed}"
        first = [number for name, number in self._spelt.items() if name.startswith(typed)]
        return first, [number for name, number in self._spelt.items() if inside in name]

    @cached_property
    def _spelt(self) -> dict[str, int]:
        return dict(unpack_json(self.arrays["spelt"]))

    @cached_property
    def _aliased(self) -> dict[str, list[str]]:
        return dict(unpack_json(self.arrays["aliased"]))


def _folded(text: str, language: str) -> str:
    return " ".join(filter(None, words(text, language)))

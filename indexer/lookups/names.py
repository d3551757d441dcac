"""Concept names as they are spelt, for query expansion."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from readladder.core.arrays import Arrays, pack_json, unpack_json
from readladder.core.concept import Concept
from readladder.text.words import words


@dataclass(frozen=True)
class ConceptNames:
    """Its table is read on first use."""

    arrays: Arrays
    language: str

    @classmethod
    def of(cls, concepts: Sequence[Concept], language: str) -> "ConceptNames":
        aliased = {}
        for number, concept in enumerate(concepts):
            names = [name for each in concept.names if (name := _folded(each, language))]
            if len(names) > 1:
                aliased[number] = names
        return cls({"aliased": pack_json(aliased)}, language)

    def aliases(self, number: int) -> list[list[str]]:
        """The words of each of a concept's names, if it has more than one."""
        return [name.split() for name in self._aliased.get(str(number), [])]

    @cached_property
    def _aliased(self) -> dict[str, list[str]]:
        return dict(unpack_json(self.arrays["aliased"]))


def _folded(text: str, language: str) -> str:
    return " ".join(filter(None, words(text, language)))

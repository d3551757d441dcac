"""A concept: a term of the subject, with the other names that it goes by."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Concept:
    name: str
    aliases: tuple[str, ...] = ()

    @property
    def names(self) -> tuple[str, ...]:
        return (self.name, *self.aliases)

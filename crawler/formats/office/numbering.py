"""The numbers that an office program shows before items and headings, which no file holds."""

from collections.abc import Sequence
from dataclasses import dataclass, field


@dataclass
class Counters:
    """The last number at each level of one list."""

    last: dict[int, int] = field(default_factory=dict)

    def advance(self, level: int, starts: Sequence[int]) -> list[int]:
        """Count an item, and return the numbers of every level down to its own."""
        number = self.last.get(level, starts[level] - 1) + 1
        self.last = {above: self.last.get(above, starts[above]) for above in range(level)}
        self.last[level] = number
        return list(self.last.values())

"""How a setting is declared. config.toml is written from these declarations."""

from dataclasses import dataclass, field
from typing import TypeVar

T = TypeVar("T")


@dataclass(frozen=True)
class Rule:
    doc: str
    low: float | None
    high: float | None
    choices: tuple[str, ...]


def setting(
    default: T,
    doc: str,
    *,
    low: float | None = None,
    high: float | None = None,
    choices: tuple[str, ...] = (),
    secret: bool = False,
) -> T:
    """A dataclass field of type bool, int, float, str or tuple[str, ...]. `doc` gives the unit."""
    return field(default=default, repr=not secret, metadata={"rule": Rule(doc, low, high, choices)})

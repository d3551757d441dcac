"""Arguments as programs give them."""

from collections.abc import Iterable, Mapping
from typing import Any

from readladder.core.concept import Concept


def listed(given: Any) -> tuple[Any, ...]:
    """One name, path or row stands for a list of one, and not for its letters or keys."""
    is_many = isinstance(given, Iterable) and not isinstance(given, str | Mapping | Concept)
    return tuple(given) if is_many else (given,)

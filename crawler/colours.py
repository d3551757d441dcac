"""Whether text can be seen against what lies behind it. Every format's reader asks this."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from tinycss2.color3 import RGBA, parse_color

Colour = tuple[int, ...]  # red, green and blue, from 0 to 255

WHITE, BLACK = (255, 255, 255), (0, 0, 0)
FAINT = 16  # of 255: a smaller difference is not read, as that of the palest grey from white


@lru_cache(maxsize=256)
def colour_of(name: str) -> Colour | None:
    """A colour as CSS writes it, or as six bare hex digits. None if it is unknown or not opaque."""
    found = (parse_color(name) or parse_color(f"#{name}")) if len(name) < 40 else None
    if not isinstance(found, RGBA) or found.alpha < 1:
        return None
    return tuple(round(255 * part) for part in found[:3])


def blends(ink: Sequence[int] | None, grounds: Iterable[Sequence[int] | None]) -> bool:
    """Whether the ink is lost on each of the colours that may be behind it. None is unknown."""
    return all(
        ink and ground and max(abs(a - b) for a, b in zip(ink, ground, strict=True)) < FAINT
        for ground in grounds
    )

"""A picture as it is stored and served, and the lines that were recognised in it."""

from typing import NamedTuple

from readladder.crawler.original import digest_of

WEBP, SVG = "image/webp", "image/svg+xml"

SURE = 0.85  # A recognised line with less confidence is left to the picture.


class Image(NamedTuple):
    data: bytes
    media_type: str
    width: int
    height: int

    @property
    def digest(self) -> str:
        return digest_of(self.data)


class Absent(NamedTuple):
    """Why there is no picture. No one misses an ornament, so that has no `cause`."""

    cause: str = ""
    transient: bool = False  # Another try may bring it.


ORNAMENT = Absent()
DAMAGED = Absent("it is damaged, or in a format that can't be shown; save it as PNG or JPEG")


class Recognised(NamedTuple):
    """A line. Its corners are in pixels from the top left, clockwise from where it starts."""

    text: str
    corners: list[list[float]]
    confidence: float


class Crop(NamedTuple):
    """What an author did to a picture: the shares that are cut off, and then a turn."""

    left: float = 0
    top: float = 0
    right: float = 0
    bottom: float = 0
    turn: float = 0  # degrees, clockwise
    mirrored: float = 0  # 1 from side to side, 2 upside down, 3 both
    in_inches: float = 0  # 1 if what is cut off is given so, and not as shares
    covers: tuple[float, ...] = ()  # the left, top, right and bottom of each, as shares

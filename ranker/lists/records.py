"""What is kept of a reading list. It names its texts and holds none, so it can't leak one."""

import secrets
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from readladder.core.scale import EASIEST, HARDEST
from readladder.indexer.identity.sketches import SKETCH_BYTES

MOST_ITEMS, LONGEST_TITLE, LONGEST_NOTE = 100, 200, 2000
_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # none that is mistaken for another on paper
ID_PATTERN = f"^[{_LETTERS}]{{10}}$"

Step = Annotated[int, Field(ge=EASIEST, le=HARDEST)]
Sketch = Annotated[str, Field(pattern=f"^[0-9a-f]{{{2 * SKETCH_BYTES}}}$")]


def new_id() -> str:
    return "".join(secrets.choice(_LETTERS) for _ in range(10))


class _Record(BaseModel):
    model_config = ConfigDict(frozen=True)


class SectionMark(_Record):
    number: int = Field(ge=0)  # holds only while the page's digest does
    heading: str | None
    unique: bool  # whether no other section of the page had the heading
    sketch: Sketch


class Item(_Record):
    """A page or sections, with what it takes to find it again after it has moved or changed."""

    id: str = Field(default_factory=new_id, pattern=ID_PATTERN)
    identity: str = Field(pattern="^[0-9a-f]{16}$")
    title: str  # for the operator, once the page has gone
    digest: str = Field(pattern="^[0-9a-f]{16}$")
    section: SectionMark | None = None
    further: tuple[SectionMark, ...] = ()  # later sections that are read with it
    words: int | None = Field(default=None, gt=0)  # after about which it is cut
    easiest: bool = False  # drafted for a group for which nothing was easy enough
    level: Step | None = None  # its column in a list for a mixed class; None is for everyone
    concepts: tuple[str, ...] = ()  # those of a path that it stands for


class ReadingList(_Record):
    id: str = Field(default_factory=new_id, pattern=ID_PATTERN)
    title: str = Field(max_length=LONGEST_TITLE)
    note: str = Field(default="", max_length=LONGEST_NOTE)
    changed: float = 0  # seconds since 1970
    topic: str = ""  # what a list for a mixed class was searched for
    levels: tuple[Step, ...] = Field(default=(), max_length=3)  # its columns
    words: int = 0  # how long each column was asked to be
    left_out: tuple[str, ...] = ()  # concepts that the teacher struck from its glossary
    items: tuple[Item, ...] = Field(default=(), max_length=MOST_ITEMS)

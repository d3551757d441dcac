"""The bytes that pages were read from, kept so that a better reader can read them again."""

import zlib
from dataclasses import dataclass
from hashlib import sha256

ROW_TEXT = "text/x-row"
"""The content type of a JSON Lines row's `text`."""


@dataclass(frozen=True)
class Original:
    location: str
    content_type: str | None
    digest: str
    packed: bytes
    has_unread: bool = False  # whether its pages lack the text that its pictures may show

    @classmethod
    def of(cls, location: str, content_type: str | None, data: bytes) -> "Original":
        return cls(location, content_type, digest_of(data), zlib.compress(data))

    @property
    def data(self) -> bytes:
        return zlib.decompress(self.packed)


def digest_of(data: bytes) -> str:
    return sha256(data).hexdigest()[:32]

"""The form in which the store and the catalog hold a page."""

import json
from collections.abc import Iterable
from typing import NamedTuple

from readladder.core.errors import Damaged, Remedy
from readladder.core.hosts import host_of
from readladder.core.page import Block, Page

_ARCHIVES = (".warc", ".warc.gz", ".arc", ".arc.gz", ".zim", ".zimaa")


class Record(NamedTuple):
    """A page as the store and the catalog hold it: its blocks stay JSON until they are needed."""

    key: str
    digest: str
    id: str
    title: str
    url: str | None
    path: str | None
    source: str
    rank: int | None
    date: str | None
    licence: str | None
    words: int
    blocks: str

    @classmethod
    def of(cls, page: Page) -> "Record":
        return cls(
            page.key, page.digest, page.id, page.title, page.url, page.path, page.source,
            page.rank, page.date, page.licence,
            words=sum(block.text.count(" ") + 1 for block in page.blocks if block.text),
            blocks=blocks_as_json(page.blocks),
        )  # fmt: skip

    def page(self) -> Page:
        try:
            blocks = tuple(map(Block.unpacked, json.loads(self.blocks)))
        except (ValueError, TypeError, KeyError):
            raise Damaged(f"The page {self.id} is damaged", Remedy.REBUILD) from None
        return Page(
            self.id, self.title, blocks, self.url, self.path, self.source, self.rank, self.date,
            self.licence,
        )  # fmt: skip

    def picture_links(self) -> list[str]:
        page = self.sound_page() if '["picture",' in self.blocks else None
        return list(dict.fromkeys(each.link for each in page.pictures)) if page else []

    def sound_page(self) -> Page | None:
        """The page, or None if its text no longer fits its digest."""
        try:
            page = self.page()
            return page if (page.key, page.digest) == (self.key, self.digest) else None
        except (Damaged, TypeError, AttributeError):
            return None


def blocks_as_json(blocks: Iterable[Block]) -> str:
    packed = [block.packed() for block in blocks]
    return json.dumps(packed, ensure_ascii=False, separators=(",", ":"))


class PageOrigin(NamedTuple):
    """What tells which source a page belongs to."""

    id: str
    origin: str  # the URL or file that it was read from
    url: str | None
    source: str

    @classmethod
    def at(cls, place: str) -> "PageOrigin":
        """Of whatever page a file or a URL may give."""
        return cls("", place, None, "")

    def is_within(self, name: str) -> bool:
        """Whether it has this id, is of this book or site, or lies in this file, folder or URL."""
        if name == self.id or name.casefold() == self.source.casefold():
            return True
        stem = name.rstrip("/\\")
        return bool(stem) and any(
            place == stem
            or place.startswith((f"{stem}/", f"{stem}\\"))
            or (
                "/" not in stem
                and host_of(place).removeprefix("www.") == stem.lower().removeprefix("www.")
            )
            for place in filter(None, (self.origin, self.url))
        )


def is_crawled(origin: str) -> bool:
    """Whether pages from here are a site's, and not the operator's own files or rows."""
    origin = origin.lower()
    return origin.startswith(("http://", "https://", "zim:")) or origin.endswith(_ARCHIVES)

"""What the operator has retired stays out when the folder, file or site around it is read again.

It comes back only when it is asked for by its own name.
"""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from readladder.app.intake.inputs import Input
from readladder.core.arrays import Array
from readladder.core.files import is_missing
from readladder.core.page import Page
from readladder.crawler.outcome import Outcome, Reason
from readladder.indexer.identity.matching import EDITED, Arrival, Departure, match
from readladder.indexer.identity.signatures import copies_among, from_hex, to_hex, whole_signature
from readladder.indexer.identity.sketches import resemblance
from readladder.indexer.store.database import Store
from readladder.indexer.store.records import PageOrigin, Record, is_crawled
from readladder.indexer.store.retirements import Retirement
from readladder.indexer.store.source_names import UPLOADED, shown_name, source_of


def note_retired(store: Store, name: str, ids: Collection[str], origins: Collection[str]) -> None:
    """Keep this source out, and each of these files of it. Call it while their pages are stored."""
    _in_force(store)
    store.retirements.put(Retirement.of(name, name, None))
    for origin in origins:
        own = store.ids_from(origin)
        if not is_crawled(origin) and all(each in ids for each in own):
            parts = store.identities.document(own[0])
            pages = [*filter(None, map(Record.sound_page, store.page_records(parts)))]
            whole = to_hex(whole_signature(pages)) if len(pages) == len(own) else None
            store.retirements.put(Retirement.of(origin, name, whole))


def left_out(location: str, like: str = "") -> Outcome:
    what = f"it is much the same as {shown_name(like)}, which you retired" if like else ""
    return Outcome(location, Reason.REMOVED, f"{what or 'you retired it'}; add it alone to have it")


@dataclass(frozen=True)
class Retired:
    store: Store
    by_origin: dict[str, Retirement]
    uploads: Collection[str]  # the origins of those that come with this command

    @classmethod
    def of(cls, store: Store, uploads: Collection[str] = ()) -> "Retired":
        return cls(store, _in_force(store), uploads)

    def excludes(self, page: PageOrigin, *asked_for: str) -> bool:
        """Whether it is of a retired source, and nothing in that source was asked for again."""
        return any(
            page.is_within(name) and not _has_any(map(PageOrigin.at, asked_for), name)
            for name in self._names
        )

    def excludes_file(self, each: Input, adding: bool) -> bool:
        if retirement := self.by_origin.get(each.origin):
            return not (adding and each.depth <= retirement.depth)
        return self.excludes(PageOrigin.at(each.origin), each.asked_for)

    def excludes_text(self, each: Input, pages: Sequence[Page], adding: bool) -> Outcome | None:
        """Why a new file stays out, if it is a retired one renamed. Its new name is noted too.

        One that only nearly agrees is taken for it only if the retired file itself is gone.
        """
        if not self._texts or all(self.store.ids_with_digest(page.digest) for page in pages):
            return None
        (signature,) = own = whole_signature(pages)
        alike = resemblance(signature["sketch"], self._signatures["sketch"]) >= EDITED
        near = np.flatnonzero(alike | copies_among(self._signatures, own)).tolist()
        gone = [self._departure(self._texts[at], self._signatures[at]) for at in near]
        found = match(gone, [Arrival(each.origin, each.asked_for, signature, named=True)])
        if not found:
            return None
        retirement = self.by_origin[found[0].departure.id]
        if adding and each.depth <= retirement.depth:
            self.store.retirements.lift(x.departure.id for x in found if x.departure.recent)
            return None
        self.store.retirements.put(retirement._replace(origin=each.origin, signature=to_hex(own)))
        return left_out(each.origin, retirement.origin)

    def _departure(self, retirement: Retirement, signature: Array) -> Departure:
        origin = retirement.origin
        gone = (
            origin not in self.uploads if origin.startswith(UPLOADED) else is_missing(Path(origin))
        )
        source = self.store.named_for(origin) or source_of(origin, {})
        return Departure(origin, origin, source, signature, recent=gone, watched=gone)

    @cached_property
    def _names(self) -> list[str]:
        return [each.name for each in self.by_origin.values() if each.origin == each.name]

    @cached_property
    def _texts(self) -> list[Retirement]:
        return [each for each in self.by_origin.values() if each.signature]

    @cached_property
    def _signatures(self) -> Array:
        return from_hex(each.signature or "" for each in self._texts)


def _in_force(store: Store) -> dict[str, Retirement]:
    """By origin. The others are dropped: one lapses once a page of it is added or restored."""
    found = store.retirements.all()
    pages = [*store.page_origins()] if found else []
    stored = {page.origin for page in pages}
    lapsed = {x.origin for x in found if x.origin in stored}
    lapsed |= {x.name for x in found if x.origin == x.name and _has_any(pages, x.name)}
    store.retirements.lift(lapsed)
    return {each.origin: each for each in found if each.origin not in lapsed}


def _has_any(pages: Iterable[PageOrigin], name: str) -> bool:
    return any(page.is_within(name) for page in pages)

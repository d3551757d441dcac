"""Which stored pages a build holds: all but the blocked, the hidden and the copies.

This is decided anew for each build, so it never depends on the order in which pages came, and a
copy comes back if the page that stood for it goes.
"""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from readladder.core.arrays import Array, Arrays, Strings
from readladder.core.hosts import within
from readladder.indexer.catalog.pages import place_of
from readladder.indexer.identity.signatures import copies_among, copy_keys, from_hex
from readladder.indexer.identity.sketches import near_originals
from readladder.indexer.store.operator import Exclusions, Hide


@dataclass(frozen=True)
class Selection:
    """Arrays with a row for each page that was stored, in the order of their keys.

    keys, identities, ids, host_of, signatures
    firsts     the row of the first part of its document
    merits     its place in the order of preference: the best ranked, then the fullest
    alike      pairs of texts that nearly agree: see `comparison.py`
    twins      the row that is preferred among its copies, which may be its own
    stand_ins  the row that readers get for it: its own, a copy's, or -1 if it is excluded
    """

    arrays: Arrays

    @cached_property
    def ids(self) -> Strings:
        return Strings(self.arrays, "ids")

    @cached_property
    def shown(self) -> Array:
        """The rows of the pages that stand for themselves."""
        stand_ins = self.arrays["stand_ins"]
        return np.flatnonzero(stand_ins == np.arange(len(stand_ins)))

    @cached_property
    def copies(self) -> dict[str, str]:
        """The id of each page that is left out as a copy, and of the page that stands for it."""
        stand_ins = self.arrays["stand_ins"]
        rows = np.flatnonzero((stand_ins >= 0) & (stand_ins != np.arange(len(stand_ins))))
        return {self.ids[row]: self.ids[stand_ins[row]] for row in rows.tolist()}

    def row(self, key: str) -> int | None:
        """The row of the page with this key. Any string may be asked for."""
        return place_of(key, self.arrays["keys"])

    def identity(self, row: int) -> str:
        return f"{self.arrays['identities'].item(row):016x}"

    def parts(self, text: int) -> Array:
        """The rows of one of the texts in `alike`."""
        return np.array([text]) if text >= 0 else np.flatnonzero(self.arrays["firsts"] == ~text)

    def having(self, identities: Iterable[str]) -> Array:
        """For each row, whether its identity is one of these."""
        wanted = np.array([int(each, 16) for each in identities], np.uint64)
        return np.isin(self.arrays["identities"], wanted)

    def hidden_by(self, hides: Collection[Hide]) -> Array:
        """For each row, whether it is one of these pages, or a copy of a text of theirs."""
        signatures = self.arrays["signatures"]
        hidden = self.having(each.identity for each in hides)
        if not hides:
            return hidden
        texts = np.concatenate([from_hex(each.signature for each in hides), signatures[hidden]])
        hidden |= copies_among(signatures, texts)
        twins = self.arrays.get("twins", np.arange(len(hidden)))
        return np.isin(twins, twins[hidden])

    def blocked_by(self, hosts: Collection[str]) -> Array:
        blocked = [within(host, hosts) for host in Strings(self.arrays, "hosts")]
        return np.asarray(np.array(blocked, bool)[self.arrays["host_of"]])

    def without(self, exclusions: Exclusions) -> "Selection":
        """With more pages excluded. No copy takes the place of one until the next build."""
        gone = self.hidden_by(exclusions.hides) | self.blocked_by(exclusions.blocks)
        stand_ins = self.arrays["stand_ins"]
        return Selection(
            {**self.arrays, "stand_ins": np.where(gone | gone[stand_ins], -1, stand_ins)}
        )


def select_pages(compared: Arrays, exclusions: Exclusions, preferred: Collection[str]) -> Arrays:
    """`twins` and `stand_ins`. Among copies, a page whose identity is `preferred` is kept first."""
    pages, signatures = Selection(compared), compared["signatures"]
    wanted, blocked = pages.having(preferred), pages.blocked_by(exclusions.blocks)
    order = np.lexsort((compared["merits"], ~wanted))
    order = order[~blocked[order]]
    twins = _first_sharing(copy_keys(signatures), order)
    crawled = order[signatures["crawled"][order] & (twins[order] == order)]
    if len(crawled):
        near = np.arange(len(twins))
        near[crawled] = crawled[
            near_originals(signatures["sketch"][crawled], np.arange(len(crawled)))
        ]
        twins = near[twins]
    hidden = Selection({**compared, "twins": twins}).hidden_by(exclusions.hides)
    # Of documents that say the same in other parts, one stands for the rest. One with a part
    # hidden is no longer whole, and a page that is on a list is never replaced by a longer one.
    firsts = compared["firsts"]
    whole = ~np.isin(firsts, firsts[hidden | blocked])
    leaders = _first_sharing(signatures["whole"], order[whole[order]])
    recut = signatures["cut"][leaders] != signatures["cut"]
    recut &= ~np.isin(firsts, firsts[wanted]) & ~np.isin(twins, twins[~recut])
    stand_ins = np.where(recut, twins[firsts[leaders]], twins)
    return {"twins": twins, "stand_ins": np.where(hidden | blocked, -1, stand_ins)}


def _first_sharing(keys: Array, order: Array) -> Array:
    """For each row, the first in `order` that shares one of its two keys; else the row itself."""
    found, first = np.arange(len(keys)), dict[int, int]()
    pairs = keys[order]
    distinct = np.r_[pairs[:, 0], pairs[pairs[:, 0] != pairs[:, 1], 1]]
    values, counts = np.unique(distinct, return_counts=True)
    for row in order[np.isin(pairs, values[counts > 1]).any(axis=1)].tolist():
        own = keys[row].tolist()
        found[row] = next((first[key] for key in own if key in first), row)
        first.update({key: found.item(row) for key in own if key not in first})
    return found

"""The pages that a build leaves out as copies, and those that nearly agree and are both in it."""

from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from readladder.app.domain.home import Home
from readladder.app.intake.changes import Copy, Version, Versions
from readladder.core.arrays import Array
from readladder.core.page import Page
from readladder.indexer.catalog.selection import Selection
from readladder.indexer.identity.edits import differences
from readladder.indexer.store.database import Store
from readladder.indexer.store.records import Record
from readladder.indexer.store.source_names import ids_named, shown_name


class _Text(NamedTuple):
    id: str
    title: str
    shown: bool
    words: str


def copies(home: Home, domain: str, ids: Collection[str] | None = None) -> list[Copy]:
    """All of them, or those that are one of these pages or that one of these stands for."""
    found = home.build(domain).selection.copies
    pairs = sorted(pair for pair in found.items() if ids is None or any(x in ids for x in pair))
    with home.store(domain) as store:
        titles = {x.id: x.title for x in store.page_records({x for pair in pairs for x in pair})}
    return [Copy(a, titles.get(a, ""), b, titles.get(b, "")) for a, b in pairs]


def versions(home: Home, domain: str, ids: Collection[str] | None = None) -> Iterator[Versions]:
    """The pairs of which readers have at least one: all, or those with any of these pages."""
    selection = home.build(domain).selection
    stand_ins, twins, firsts = (selection.arrays[x] for x in ("stand_ins", "twins", "firsts"))
    wanted = {
        twins.item(row) for row, each in enumerate(selection.ids) if ids is None or each in ids
    }
    alike = selection.arrays["alike"].tolist()
    wholes = {frozenset(pair) for pair in alike}
    for pair in alike:
        one, other = map(selection.parts, pair)
        # A part is no version of its own document, and needn't repeat its document's pair.
        documents = frozenset(~firsts.item(each[0]) for each in (one, other))
        if len(documents) == 1 or (documents in wholes and documents != frozenset(pair)):
            continue
        rows, readers_get = [*one, *other], [set(stand_ins[each].tolist()) for each in (one, other)]
        if wanted.isdisjoint(twins[rows].tolist()) or readers_get[0] == readers_get[1]:
            continue
        with home.store(domain) as store:
            a, b = sorted(_text(store, selection, each) for each in (one, other))
        own = map(tuple, differences(a.words, b.words))
        yield Versions(
            *(Version(*text[:3], words) for text, words in zip((a, b), own, strict=True))
        )


def still_shown(home: Home, domain: str, names: Iterable[str]) -> list[Versions]:
    """The other versions of these hidden pages or files that readers still have."""
    with home.store(domain) as store:
        ids = {page_id for name in names for page_id in ids_named(store, name)}
    return [each for each in versions(home, domain, ids) if each.one.shown != each.other.shown]


def _text(store: Store, selection: Selection, rows: Array) -> _Text:
    """A page goes by the copy that readers get, and several by their file."""
    stand_ins = selection.arrays["stand_ins"][rows]
    if len(rows) == 1 and stand_ins[0] == selection.arrays["twins"][rows[0]]:
        rows = stand_ins
    name = selection.ids[rows.item(0)]
    ids = store.identities.document(name) if len(rows) > 1 else [name]
    pages: list[Page] = [*filter(None, map(Record.sound_page, store.page_records(ids)))]
    name = name.rpartition("#")[0] if len(rows) > 1 else name
    title = (pages[0].source if pages[1:] else pages[0].title) if pages else shown_name(name)
    return _Text(name, title, bool(stand_ins.max() >= 0), "\n".join(page.text for page in pages))

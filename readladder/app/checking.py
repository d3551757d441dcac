"""Verifying a domain, without changing it."""

from collections.abc import Iterator
from dataclasses import asdict

from readladder.app.domain.checksums import damaged_files
from readladder.app.domain.home import Home
from readladder.app.domain.writer import locked
from readladder.core.errors import Damaged, NotFound, Unavailable
from readladder.indexer.store.database import Store, open_store
from readladder.ranker.search import engine


def check(home: Home, name: str) -> list[str]:
    """The domain's faults, each as a line with its cure."""
    folder = home.domain(name)
    with locked(home, folder):
        faults = list(_build_faults(home, folder.name))
        if folder.store.exists():
            with open_store(folder.store) as store:
                faults += _store_faults(store, folder.name)
                if not faults and home.build(name).manifest.inputs != store.summary():
                    faults.append(
                        "The store has changes that the build lacks: "
                        f"run `readladder rebuild {folder.name}`."
                    )
    return faults


def _build_faults(home: Home, name: str) -> Iterator[str]:
    try:
        current = home.domain(name).current()
        if current and (damaged := damaged_files(current)):
            more = f" and {len(damaged) - 1} more" if damaged[1:] else ""
            yield f"The build is damaged ({damaged[0]}{more}): run `readladder rebuild {name}`."
        else:
            asdict(engine.search(home.build(name), "check", home.settings.search))
    except (Damaged, NotFound, Unavailable) as error:
        yield str(error)


def _store_faults(store: Store, name: str) -> Iterator[str]:
    (verdict,) = store.db.execute("PRAGMA integrity_check(1)").fetchone()
    if verdict != "ok":
        yield f"The store is damaged ({verdict}): restore it, or import an export."
        return
    for page_id in store.damaged_pages():
        cure = (
            "run `readladder rebuild {}`" if store.originals.provenance(page_id) else "add it again"
        )
        yield f"The stored page {page_id} is damaged: {cure.format(name)}."

"""Verifying a domain, without changing it."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict

from readladder.app.builds.ledger import read_ledger
from readladder.app.builds.stages import stored_inputs
from readladder.app.domain.home import Home
from readladder.app.jobs.queue import Jobs
from readladder.app.lists import damaged_lists
from readladder.app.storage.writer import locked
from readladder.core.errors import Damaged, NotFound, Problem, Remedy, Unavailable
from readladder.indexer.store.database import Store
from readladder.ranker.search import engine


def check(home: Home, name: str) -> list[str]:
    """The domain's faults, each as a line with its cure."""
    folder = home.domain(name)
    faults: list[Problem] = []
    with suppress(Damaged, NotFound):
        home.build(name)  # An outdated build is remade now, while the domain is not locked.
    with locked(home, folder):
        for find in (_of_build, _of_store, _of_lists):
            try:
                faults += find(home, folder.name)
            except (Damaged, NotFound, Unavailable) as error:
                faults.append(error.problem)
        faults = faults or [*_unpublished(home, folder.name)]
    return [*dict.fromkeys(map(str, faults)), *Jobs(home).faults(folder.name)]


def _of_build(home: Home, name: str) -> Iterator[Problem]:
    if current := home.domain(name).current():
        ledger = read_ledger(current)
        damaged = [x for each in ledger.stages for x in ledger.damaged(each)] if ledger else []
        if damaged or not ledger:
            more = f" and {len(damaged) - 1} more" if damaged[1:] else ""
            what = f"{damaged[0]}{more}" if damaged else "its ledger or its manifest"
            yield Problem(f"The build is damaged ({what})", Remedy.REBUILD, name)
            return
    asdict(engine.search(home.build(name), "check", home.settings.search))


def _of_store(home: Home, name: str) -> Iterator[Problem]:
    if home.domain(name).store.exists():
        with home.store(name) as store:
            yield from _of_pages(store, name)


def _of_pages(store: Store, name: str) -> Iterator[Problem]:
    (verdict,) = store.db.execute("PRAGMA integrity_check(1)").fetchone()
    if verdict != "ok":
        yield Problem(f"The store is damaged ({verdict}): restore it, or import an export.")
        return
    for page_id in store.damaged_pages():
        cause = f"The stored page {page_id} is damaged"
        mendable = store.originals.provenance(page_id)
        yield (
            Problem(cause, Remedy.REBUILD, name) if mendable else Problem(f"{cause}: add it again.")
        )


def _unpublished(home: Home, name: str) -> Iterator[Problem]:
    folder, build = home.domain(name), home.build(name)
    if folder.store.exists() and (ledger := read_ledger(build.folder)):
        undone = build.exclusions.beyond(home.operator_state(folder).exclusions)
        with home.store(name) as store:
            if any(undone) or not stored_inputs(store).items() <= ledger.inputs.items():
                yield Problem("The store has changes that the build lacks", Remedy.REBUILD, name)


def _of_lists(home: Home, name: str) -> Iterator[Problem]:
    for list_id in damaged_lists(home, name):
        yield Problem(f"The reading list {list_id} is damaged: open Lists, and delete it.")

"""The Python interface for changing domains. Each function does what its command does.

`data` and `config` stand in for READLADDER_DATA and --config.
"""

from collections.abc import Iterable, Mapping
from os import PathLike
from pathlib import Path
from typing import Any

from readladder.app import adding, corrections, transfer
from readladder.app.corrections import Order
from readladder.app.crawl import seeding, starters
from readladder.app.crawl.ending import SeedReport
from readladder.app.crawl.plan import SeedPlan, completed
from readladder.app.domain.writer import language_of, writing
from readladder.app.intake.changes import Changes
from readladder.app.intake.concept_list import list_of
from readladder.app.jobs.discarding import remove_with_jobs
from readladder.app.jobs.queue import Jobs
from readladder.app.python.api import AnyPath, home_at
from readladder.app.transfer import Transferred
from readladder.core.concept import Concept
from readladder.core.tasks import Progress, silent

Source = AnyPath | Mapping[str, Any]
Concepts = AnyPath | Iterable[str | Concept]
Levels = Mapping[str, float | None]


def add(
    domain: str,
    sources: Source | Iterable[Source],
    level: float | None = None,
    *,
    concepts: Concepts | None = None,
    language: str | None = None,
    depth: int = 0,
    below: str | None = None,
    row_levels: bool = False,
    prune: bool = False,
    progress: Progress = silent,
    data: AnyPath | None = None,
    config: AnyPath | None = None,
) -> Changes:
    """Add files, folders, URLs and dicts with a JSON Lines row's keys. A new domain is made.

    The pages are placed at `level` on average or, with `row_levels`, each row at its own `level`.
    """
    home = home_at(data, config)
    listed: Path | tuple[Concept, ...] | None = None
    if isinstance(concepts, str | PathLike):
        listed = Path(concepts)
    elif concepts is not None:
        listed = list_of(concepts, home.settings.reading)
    return adding.add(
        home, domain, _each(sources), listed, language, depth, progress,
        level=level, row_levels=row_levels, below=below, prune=prune,
    )  # fmt: skip


def seed(
    domain: str,
    concepts: Concepts,
    *,
    wikis: str | Iterable[str] = (),
    searxng: str | None = None,
    zims: AnyPath | Iterable[AnyPath] = (),
    contact: str = "",
    hint: str = "",
    per_concept: int | None = None,
    grow: int = 0,
    budget: int | None = None,
    language: str | None = None,
    progress: Progress = silent,
    data: AnyPath | None = None,
    config: AnyPath | None = None,
) -> SeedReport:
    """Fetch each concept's top search results. With no provider named, from Wikimedia's wikis.

    `concepts` is a list of them, the path of one, or a starter's name.
    """
    home = home_at(data, config)
    spoken, reading = language_of(home, domain, language), home.settings.reading
    if isinstance(concepts, str | PathLike):
        listed, starter = starters.list_or_starter(Path(concepts), spoken, reading)
    else:
        listed, starter = list_of(concepts, reading), ""
    plan = SeedPlan(
        listed, _each(wikis), searxng, contact, hint or starter, per_concept, grow, budget,
        zims=tuple(map(str, _each(zims))),
    )  # fmt: skip
    completed(plan, home.settings, spoken)  # A plan that can't be carried out makes no domain.
    with writing(home, domain, create=True, language=language, progress=progress) as writer:
        return seeding.seed(writer, plan)


def refresh(
    domain: str,
    source: AnyPath | None = None,
    *,
    prune: bool = False,
    progress: Progress = silent,
    data: AnyPath | None = None,
    config: AnyPath | None = None,
) -> Changes:
    """Read the domain's files and URLs again, or one source's, and retire those that are gone."""
    only = None if source is None else str(source)
    return adding.refresh(home_at(data, config), domain, prune, progress, source=only)


def correct(
    domain: str,
    *,
    hide: str | Iterable[str] = (),
    unhide: str | Iterable[str] = (),
    block: str | Iterable[str] = (),
    unblock: str | Iterable[str] = (),
    pin_pages: Levels | None = None,
    pin_concepts: Levels | None = None,
    pin_sources: Levels | None = None,
    progress: Progress = silent,
    data: AnyPath | None = None,
    config: AnyPath | None = None,
) -> dict[str, int]:
    """Make all of the corrections or none. Gives the number of pages that each name stood for.

    A page is named by its id, key or URL. A level of None takes a pin back.
    """
    orders = [
        *(Order("hide", str(page), undo=True) for page in _each(unhide)),
        *(Order("block", host, undo=True) for host in _each(unblock)),
        *(Order("hide", str(page)) for page in _each(hide)),
        *(Order("block", host) for host in _each(block)),
        *(Order("pin_page", str(name), at) for name, at in (pin_pages or {}).items()),
        *(Order("pin_concept", name, at) for name, at in (pin_concepts or {}).items()),
        *(Order("pin_source", str(name), at) for name, at in (pin_sources or {}).items()),
    ]
    pages = corrections.correct(home_at(data, config), domain, orders, progress)
    return {order.subject: count for order, count in zip(orders, pages, strict=True)}


def export_domain(
    domain: str, file: AnyPath, *, data: AnyPath | None = None, config: AnyPath | None = None
) -> Transferred:
    """Write a whole domain to one new file."""
    return transfer.export_domain(home_at(data, config), domain, Path(file).expanduser())


def import_domain(
    file: AnyPath,
    name: str | None = None,
    *,
    progress: Progress = silent,
    data: AnyPath | None = None,
    config: AnyPath | None = None,
) -> Transferred:
    """Make a domain from an export, under its own name or a new one."""
    return transfer.import_domain(home_at(data, config), Path(file).expanduser(), name, progress)


def remove(domain: str, *, data: AnyPath | None = None, config: AnyPath | None = None) -> None:
    """Delete a domain and all of its pages, for good."""
    remove_with_jobs(Jobs(home_at(data, config)), domain)


def _each(given: Any) -> tuple[Any, ...]:
    """One name, path or row stands for a list of one, and not for its letters or keys."""
    is_many = isinstance(given, Iterable) and not isinstance(given, str | Mapping)
    return tuple(given) if is_many else (given,)

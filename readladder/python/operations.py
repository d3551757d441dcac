"""The Python interface for changing domains. Each function does what its command does."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any, Unpack

from readladder.app.commands.adding import Add, Refresh
from readladder.app.commands.concepts import EditConcepts, SetPrerequisites
from readladder.app.commands.correcting import (
    AnyCorrection,
    BlockHost,
    Correct,
    HidePage,
    MergeConcept,
    PinConcept,
    PinPage,
    PinSource,
    StrikeConcept,
    StrikeText,
)
from readladder.app.commands.pictures import HidePicture, SetPictures
from readladder.app.commands.rebuilding import Rebuild, Rebuilt, UseModel
from readladder.app.commands.removing import Remove
from readladder.app.commands.retiring import Restore, Restored, Retire
from readladder.app.commands.seeding import Seed
from readladder.app.commands.settings import Retitle, SetClassCode
from readladder.app.commands.transfer import Export, Import, Transferred
from readladder.app.domain.home import Home
from readladder.app.intake.changes import Changes, ConceptChange
from readladder.app.storage.writer import language_of
from readladder.core.concept import Concept
from readladder.core.tasks import Progress, silent
from readladder.crawler.concept_lists.editing import list_of
from readladder.crawler.seeding import starters
from readladder.crawler.seeding.ending import SeedReport
from readladder.crawler.seeding.plan import Estimate, SeedPlan, estimate
from readladder.python.api import AnyPath, Where, home_at
from readladder.python.arguments import listed
from readladder.text.languages import check_language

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
    multilingual: bool = False,
    depth: int = 0,
    below: str | None = None,
    row_levels: bool = False,
    prune: bool = False,
    class_code: str = "",
    progress: Progress = silent,
    **where: Unpack[Where],
) -> Changes:
    """Add files, folders, URLs and dicts with a JSON Lines row's keys. A new domain is made.

    The pages are placed at `level` on average or, with `row_levels`, each row at its own `level`.
    """
    home = home_at(**where)
    return Add.of(
        domain, listed(sources), concepts=_concepts(concepts, home), language=language, depth=depth,
        level=level, row_levels=row_levels, below=below, prune=prune, class_code=class_code,
        multilingual=multilingual,
    ).run(home, progress)  # fmt: skip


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
    multilingual: bool = False,
    progress: Progress = silent,
    **where: Unpack[Where],
) -> SeedReport:
    """Fetch each concept's top search results. With no provider named, from the usual wikis.

    `concepts` is a list of them, the path of one, or a starter's name.
    """
    home = home_at(**where)
    plan = SeedPlan(
        (), listed(wikis), searxng, contact, hint, per_concept, grow, budget,
        zims=tuple(map(str, listed(zims))),
    )  # fmt: skip
    plan = _for_concepts(plan, concepts, home, language_of(home, domain, language))
    return Seed(domain, plan, language, multilingual=multilingual).run(home, progress)


def estimate_seeding(
    concepts: Concepts,
    *,
    wikis: str | Iterable[str] = (),
    searxng: str | None = None,
    zims: AnyPath | Iterable[AnyPath] = (),
    hint: str = "",
    per_concept: int | None = None,
    grow: int = 0,
    budget: int | None = None,
    language: str = "en",
    **where: Unpack[Where],
) -> Estimate:
    """The most requests and seconds that `seed` would take. Nothing is fetched."""
    check_language(language)
    home = home_at(**where)
    plan = SeedPlan(
        (), listed(wikis), searxng, "", hint, per_concept, grow, budget,
        zims=tuple(map(str, listed(zims))),
    )  # fmt: skip
    return estimate(_for_concepts(plan, concepts, home, language), home.settings, language)


def refresh(
    domain: str,
    source: AnyPath | None = None,
    *,
    prune: bool = False,
    progress: Progress = silent,
    **where: Unpack[Where],
) -> Changes:
    """Read the domain's files and URLs again, or one source's, and retire those that are gone."""
    only = None if source is None else str(source)
    return Refresh(domain, only, prune).run(home_at(**where), progress)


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
    strike_concepts: str | Iterable[str] = (),
    unstrike_concepts: str | Iterable[str] = (),
    merge_concepts: Mapping[str, str | None] | None = None,
    strike_texts: str | Iterable[str] = (),
    unstrike_texts: str | Iterable[str] = (),
    progress: Progress = silent,
    **where: Unpack[Where],
) -> dict[str, int]:
    """Make all of the corrections or none. Gives the number of pages that each name stood for.

    A page is named by its id, key or URL, and a file stands for all of its pages.
    A level of None takes a pin back. `merge_concepts` has each concept with the one that it becomes
    a name of, or with None to undo that. A text is a definition or a passage of Find my level.
    """
    corrections: tuple[AnyCorrection, ...] = (
        *(HidePage(str(page), undo=True) for page in listed(unhide)),
        *(BlockHost(host, undo=True) for host in listed(unblock)),
        *(HidePage(str(page)) for page in listed(hide)),
        *(BlockHost(host) for host in listed(block)),
        *(PinPage(str(name), at) for name, at in (pin_pages or {}).items()),
        *(PinConcept(name, at) for name, at in (pin_concepts or {}).items()),
        *(PinSource(str(name), at) for name, at in (pin_sources or {}).items()),
        *(StrikeConcept(name, undo=True) for name in listed(unstrike_concepts)),
        *(StrikeText(text, undo=True) for text in listed(unstrike_texts)),
        *(MergeConcept(name, not to, to or "") for name, to in (merge_concepts or {}).items()),
        *map(StrikeConcept, listed(strike_concepts)),
        *map(StrikeText, listed(strike_texts)),
    )
    pages = Correct(domain, corrections).run(home_at(**where), progress)
    return {each.subject: count for each, count in zip(corrections, pages, strict=True)}


def edit_concepts(
    domain: str,
    *,
    add: str | Concept | Iterable[str | Concept] = (),
    remove: str | Concept | Iterable[str | Concept] = (),
    progress: Progress = silent,
    **where: Unpack[Where],
) -> ConceptChange:
    """Add concepts, or aliases to those that are there; remove concepts or aliases."""
    added, removed = (
        tuple(Concept(each) if isinstance(each, str) else each for each in listed(given))
        for given in (add, remove)
    )
    return EditConcepts(domain, added, removed).run(home_at(**where), progress)


def set_prerequisites(
    domain: str,
    concept: str,
    first: str | Iterable[str],
    needed: bool | None = True,
    *,
    progress: Progress = silent,
    **where: Unpack[Where],
) -> None:
    """Say that a concept needs these first, or doesn't. None leaves that to the pages again."""
    SetPrerequisites(domain, concept, listed(first), needed).run(home_at(**where), progress)


def set_pictures(domain: str, source: AnyPath, shown: bool, **where: Unpack[Where]) -> None:
    """Turn the pictures of a file, a folder or a site on or off."""
    SetPictures(domain, str(source), shown).run(home_at(**where))


def hide_picture(domain: str, address: str, undo: bool = False, **where: Unpack[Where]) -> None:
    """Hide a picture on every page that has it. Its address is a block's `src` in the JSON API."""
    HidePicture(domain, address, undo).run(home_at(**where))


def retire(
    domain: str,
    sources: AnyPath | Iterable[AnyPath],
    *,
    progress: Progress = silent,
    **where: Unpack[Where],
) -> Changes:
    """Take files, folders, sites or books out of a domain, until they are restored or named."""
    return Retire(domain, tuple(map(str, listed(sources)))).run(home_at(**where), progress)


def restore(
    domain: str,
    names: AnyPath | Iterable[AnyPath] = (),
    *,
    change: int | None = None,
    only_concepts: bool = False,
    progress: Progress = silent,
    **where: Unpack[Where],
) -> Restored:
    """Bring back these pages or sources; or else all that one change took, by default the last."""
    command = Restore(domain, tuple(map(str, listed(names))), change, only_concepts)
    return command.run(home_at(**where), progress)


def rebuild(
    domain: str,
    *,
    concepts: Concepts | None = None,
    language: str | None = None,
    multilingual: bool | None = None,
    fetch_model: bool = False,
    progress: Progress = silent,
    **where: Unpack[Where],
) -> Rebuilt:
    """Make the index and the levels anew, and read outdated pages again. It fetches no page."""
    home = home_at(**where)
    command = Rebuild(domain, _concepts(concepts, home), language, fetch_model, multilingual)
    return command.run(home, progress)


def use_model(
    domain: str, model: AnyPath | None, *, progress: Progress = silent, **where: Unpack[Where]
) -> None:
    """Rate a domain's pages by a model that `train` made. None is the shipped one."""
    UseModel(domain, Path(model).expanduser() if model else None).run(home_at(**where), progress)


def set_title(domain: str, title: str, **where: Unpack[Where]) -> None:
    """Change what readers see a domain called."""
    Retitle(domain, title).run(home_at(**where))


def set_class_code(domain: str, code: str | None = "", **where: Unpack[Where]) -> str | None:
    """Close a domain's web pages behind a new code, made up if it is empty. None opens them."""
    return SetClassCode(domain, code).run(home_at(**where))


def export_domain(domain: str, file: AnyPath, **where: Unpack[Where]) -> Transferred:
    """Write a whole domain to one new file."""
    return Export(domain, Path(file).expanduser()).run(home_at(**where))


def import_domain(
    file: AnyPath, name: str | None = None, *, progress: Progress = silent, **where: Unpack[Where]
) -> Transferred:
    """Make a domain from an export, under its own name or a new one."""
    return Import(name or "", Path(file).expanduser()).run(home_at(**where), progress)


def remove(domain: str, **where: Unpack[Where]) -> None:
    """Delete a domain and all of its pages, for good."""
    Remove(domain).run(home_at(**where))


def _concepts(concepts: Concepts | None, home: Home) -> Path | tuple[Concept, ...] | None:
    if isinstance(concepts, str | PathLike):
        return Path(concepts)
    return None if concepts is None else list_of(concepts, home.settings.reading)


def _for_concepts(plan: SeedPlan, concepts: Concepts, home: Home, language: str) -> SeedPlan:
    """A starter's name is also the plan's hint, unless it has one."""
    if not isinstance(concepts, str | PathLike):
        return replace(plan, concepts=list_of(concepts, home.settings.reading))
    terms, starter = starters.list_or_starter(Path(concepts), language, home.settings.reading)
    return replace(plan, concepts=terms, hint=plan.hint or starter)

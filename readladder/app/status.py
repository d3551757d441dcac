"""The state of a domain, whether it is whole, damaged or being changed."""

from dataclasses import dataclass, field, replace
from typing import Any

from readladder.app.builds.meaning import meaning_problem
from readladder.app.corrections import in_force
from readladder.app.domain.home import Home
from readladder.app.storage.writer import is_busy
from readladder.core.errors import Damaged, NotFound, Unavailable
from readladder.core.scale import HARDEST


@dataclass(frozen=True)
class Status:
    domain: str
    busy: bool
    title: str
    problem: str | None = None
    class_code: str | None = None
    # Of the published build
    language: str | None = None
    languages: dict[str, int] = field(default_factory=dict)  # each one's pages
    multilingual: bool = False
    built: str | None = None
    index: str | None = None
    pages: int = 0
    duplicates: int = 0
    concepts: int = 0
    extracted: bool = False
    histogram: tuple[int, ...] = (0,) * HARDEST
    unrated: int = 0
    sentence_model: str | None = None  # whose vectors the build has
    meaning_problem: str | None = None  # why search goes by words alone, and the cure
    # Of the store
    stored: int = 0
    outcomes: dict[str, int] = field(default_factory=dict)
    pinned_pages: dict[str, float] = field(default_factory=dict)
    pinned_concepts: dict[str, float] = field(default_factory=dict)
    pinned_sources: dict[str, float] = field(default_factory=dict)
    hidden: tuple[str, ...] = ()
    blocked: tuple[str, ...] = ()


def status(home: Home, name: str) -> Status:
    folder = home.domain(name)
    state = Status(folder.name, is_busy(home, name), home.title(folder.name))
    for fill in (_of_operator, _of_build, _of_store):
        try:
            state = fill(home, state)
        except (Damaged, NotFound, Unavailable) as error:
            state = replace(state, problem=str(error))
    return state


def outcomes(home: Home, domain: str, skipped: bool) -> dict[str, tuple[str, str]]:
    """The reason and the detail for each URL and file, or for those that gave no page."""
    folder = home.stored_domain(domain)
    duplicates = home.build(domain).duplicates if folder.current() else {}
    rows = {page: ("duplicate", f"of {original}") for page, original in duplicates.items()}
    with home.store(domain) as store:
        for outcome in store.outcomes():
            if outcome.reason.skipped or not skipped:
                rows.setdefault(outcome.location, (outcome.reason.value, outcome.detail))
    return rows


def _of_operator(home: Home, state: Status) -> Status:
    code = home.operator_state(home.domain(state.domain)).class_code
    return replace(state, class_code=code.text if code else None)


def _of_build(home: Home, state: Status) -> Status:
    build = home.build(state.domain)
    manifest = build.manifest
    problem = meaning_problem(build, home)
    unrated, *counts = build.histogram()
    return replace(
        state,
        language=manifest.language,
        languages=build.languages(),
        multilingual=manifest.multilingual,
        built=manifest.built,
        index=manifest.backend,
        pages=manifest.pages,
        duplicates=manifest.duplicates,
        concepts=manifest.concepts,
        extracted=manifest.extracted,
        histogram=tuple(counts),
        unrated=unrated,
        sentence_model=build.vectors.model.name if build.vectors else None,
        meaning_problem=str(problem) if problem else None,
    )


def _of_store(home: Home, state: Status) -> Status:
    folder = home.domain(state.domain)
    if not folder.store.exists():
        return state
    corrections = in_force(home, folder.name)

    def of_kind(action: str) -> dict[str, Any]:
        return {name: each.level for each, name in corrections.items() if each.action == action}

    with home.store(folder.name) as store:
        return replace(
            state,
            stored=store.page_count(),
            outcomes=store.outcome_counts(),
            pinned_pages=of_kind("pin_page"),
            pinned_concepts=of_kind("pin_concept"),
            pinned_sources=of_kind("pin_source"),
            hidden=tuple(of_kind("hide")),
            blocked=tuple(of_kind("block")),
        )

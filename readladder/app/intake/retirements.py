"""What the operator has retired stays out when the folder, file or site around it is read again."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from readladder.app.domain.source_names import covers
from readladder.app.intake.inputs import Input
from readladder.core.files import file_digest, is_missing
from readladder.crawler.outcome import Outcome, Reason
from readladder.indexer.store.database import Store
from readladder.indexer.store.records import PageOrigin

_FACT = "retired_sources"
_WHY = "you retired it; add it by its own name to bring it back"


def note_retired(store: Store, names: Iterable[str]) -> None:
    """Call it while their pages are still stored."""
    store.set(_FACT, sorted({*Retirements.of(store).names, *names}))


def left_out(location: str) -> Outcome:
    return Outcome(location, Reason.REMOVED, _WHY)


@dataclass(frozen=True)
class Retirements:
    store: Store
    names: list[str]  # of the folders, sites and books
    # Of each retired file that is missing: its digest, with its source and with its path in that
    departed: set[tuple[str, str]]

    @classmethod
    def of(cls, store: Store) -> "Retirements":
        """A name lapses once a page of it has been added or restored."""
        noted = store.get(_FACT, [])
        names = [x for x in noted if not any(covers(x, page) for page in store.page_origins())]
        if names != noted:
            store.set(_FACT, names)
        departed = set()
        for file in [each.location for each in store.outcomes(Reason.REMOVED)]:
            if (fingerprint := store.fingerprint(file)) and is_missing(Path(file)):
                digest, _, path = fingerprint.partition(" ")
                departed |= {(digest, store.named_for(file) or ""), (digest, path)}
        return cls(store, names, departed)

    def excludes(self, page: PageOrigin, *asked_for: str) -> bool:
        """Whether it is of a retired source, and nothing in that source was asked for again."""
        return any(
            covers(name, page) and not any(covers(name, PageOrigin.at(x)) for x in asked_for)
            for name in self.names
        )

    def excludes_file(self, each: Input, adding: bool) -> bool:
        """A retired file that has been renamed is noted as retired under its new name."""
        store, origin, named = self.store, each.origin, str(each.named)
        if not each.file or not each.named or (adding and origin == named):
            return False
        outcome, known_by = store.outcome(origin), store.named_for(origin)
        if outcome and outcome.reason is Reason.REMOVED and (known_by == named or not adding):
            return not store.ids_from(origin)
        digest = _digest(each.file.location) if self.departed and not known_by else None
        if self.departed & {(digest, named), (digest, each.file.path)}:
            store.put_file(origin, named, f"{digest} {each.file.path}")
            store.record(left_out(origin))
            return True
        return self.excludes(PageOrigin.at(origin), named)


def _digest(path: Path) -> str | None:
    try:
        return file_digest(path) if path.is_file() else None
    except OSError:
        return None

"""Building a domain again from its store."""

from dataclasses import dataclass
from pathlib import Path

from readladder.app.builds.building import publish
from readladder.app.domain.home import Home
from readladder.app.domain.writer import writing
from readladder.app.intake.changes import Changes
from readladder.app.intake.concept_list import replace_concepts
from readladder.app.intake.keeping import Keeper
from readladder.app.intake.rereading import reread
from readladder.core.errors import BadInput, Damaged
from readladder.core.tasks import Progress, silent
from readladder.crawler.concept_lists.reader import read_concepts
from readladder.crawler.outcome import Outcome, Reason
from readladder.indexer.manifest import Manifest
from readladder.text.languages import check_language


@dataclass(frozen=True)
class Rebuilt:
    manifest: Manifest
    changes: Changes  # from reading pages again
    without_original: int  # pages that only `refresh` or `add` can bring up to date


def rebuild(
    home: Home,
    name: str,
    concepts: Path | None = None,
    language: str | None = None,
    progress: Progress = silent,
    *,
    fetch_model: bool = False,
) -> Rebuilt:
    """Build from the store alone, trusting nothing of the last build.

    Pages that are out of date or damaged are first read again from their originals.
    """
    check_language(language)
    listed = read_concepts(concepts, home.settings.reading) if concepts else None
    with writing(home, name, progress=progress) as writer:
        store, keeper = writer.store, Keeper.of(writer)
        if language not in (None, writer.language) and store.get("model"):
            raise BadInput(
                f"{name} uses a model that was trained for {writer.language}: "
                f"go back to the shipped one first, with `readladder use-model {name} --undo`."
            )
        with store.transaction():
            store.set("language", language or writer.language)
            if listed:
                keeper.changes.concepts = replace_concepts(writer, listed)
        damaged = list(store.damaged_pages())
        reread(writer, keeper, sorted({*store.originals.outdated(keeper.stamp), *damaged}))
        with store.transaction():
            _drop_unreadable(keeper, damaged)
        keeper.changes.change = store.history.made
        manifest = publish(writer, fresh=True, fetch=fetch_model)
        return Rebuilt(manifest, keeper.changes, store.originals.lacking())


def _drop_unreadable(keeper: Keeper, damaged: list[str]) -> None:
    """A page with no text left would stop every build. Its corrections stay with its id."""
    for page_id in damaged:
        try:
            keeper.store.page(page_id)
        except Damaged:
            keeper.store.remove_page(page_id)
            why = "it is damaged, and no original is kept; add it again"
            keeper.changes.skipped.append(Outcome(page_id, Reason.UNREADABLE, why))

"""Building a domain again from its store, and rating it by another model."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from readladder.app.builds import building
from readladder.app.builds.meaning import allow_fetching, meaning_problem
from readladder.app.command import Command, Kind
from readladder.app.commands.concluding import conclude
from readladder.app.domain.home import Home
from readladder.app.intake.changes import Changes
from readladder.app.intake.concept_list import replace_concepts
from readladder.app.intake.keeping import Keeper
from readladder.app.intake.rereading import reread
from readladder.app.storage.writer import writing
from readladder.core.concept import Concept
from readladder.core.errors import BadInput, Damaged, Remedy, Unavailable
from readladder.core.tasks import Progress, silent
from readladder.crawler.concept_lists.editing import concepts_from
from readladder.crawler.outcome import Outcome, Reason
from readladder.ranker.models.classifier.model import load_classifier
from readladder.ranker.models.classifier.stored import read_classifier
from readladder.text.languages import check_language


@dataclass(frozen=True)
class Rebuilt:
    changes: Changes  # from reading pages again
    without_original: int  # pages that only `refresh` or `add` can bring up to date


@dataclass(frozen=True)
class Rebuild(Command[Rebuilt]):
    """Build from the store alone, trusting nothing of the last build.

    Pages that are out of date or damaged are first read again from their originals.
    """

    concepts: Path | tuple[Concept, ...] | None = None
    language: str | None = None
    fetch_model: bool = False
    multilingual: bool | None = None  # None leaves it as it is

    waits = False

    def __post_init__(self) -> None:
        check_language(self.language)

    @property
    def kind(self) -> Kind:
        return "change"

    def describe(self, home: Home) -> str:
        return f"Rebuild {home.title(home.stored_domain(self.domain).name)}"

    def run(self, home: Home, progress: Progress = silent) -> Rebuilt:
        listed = concepts_from(self.concepts, home.settings.reading)
        with writing(home, self.domain, progress=progress) as writer:
            store, keeper = writer.store, Keeper(writer)
            if self.language not in (None, writer.language) and store.get("model"):
                cause = f"{self.domain} uses a model that was trained for {writer.language}"
                raise BadInput(cause, Remedy.USE_SHIPPED_MODEL, self.domain)
            with store.transaction():
                if self.language:
                    store.set("language", self.language)
                if self.multilingual is not None:
                    store.set("multilingual", self.multilingual)
                if listed:
                    keeper.changes.concepts = replace_concepts(writer, listed)
            damaged = list(store.damaged_pages())
            reread(writer, keeper, sorted({*store.originals.outdated(keeper.stamps), *damaged}))
            with store.transaction():
                _drop_unreadable(keeper, damaged)
            if fetch := self.fetch_model or bool(self.multilingual):
                allow_fetching(home)
            changes = conclude(home, keeper, fresh=True, fetch=fetch)
            return Rebuilt(changes, store.originals.lacking())


@dataclass(frozen=True)
class FetchModel(Command[None]):
    """Download the sentence model and encode the domain's passages, or fail."""

    def describe(self, home: Home) -> str:
        return f"Fetch the sentence model for {home.title(home.stored_domain(self.domain).name)}"

    def run(self, home: Home, progress: Progress = silent) -> None:
        with writing(home, self.domain, progress=progress) as writer:
            allow_fetching(home)
            building.publish(writer, fetch=True)
        if problem := meaning_problem(home.build(self.domain), home):
            if problem.remedy is not Remedy.FETCH_MODEL:
                raise Unavailable(problem.cause, problem.remedy, self.domain)
            raise Unavailable(
                f"The sentence model could not be fetched. {problem.cause}: check this machine's "
                "connection to the internet, and the setting index.sentence_model."
            )


@dataclass(frozen=True)
class UseModel(Command[None]):
    """Keep a copy of a trained model in the domain, and rate its pages again."""

    model: Path | None  # None is the shipped one.

    def describe(self, home: Home) -> str:
        return f"Rate {home.title(self.domain)} by {self.model or 'the shipped model'}"

    def run(self, home: Home, progress: Progress = silent) -> None:
        data: Any = read_classifier(self.model).data() if self.model else None
        with writing(home, self.domain, progress=progress) as writer:
            if data:
                load_classifier(writer.language, data, home.settings.classifiers)  # or refuses it
            before = writer.store.get("model")
            writer.store.set("model", data)
            try:
                building.publish(writer)
            except Exception:
                writer.store.set("model", before)
                raise


def _drop_unreadable(keeper: Keeper, damaged: list[str]) -> None:
    """A page with no text left would stop every build. Its corrections stay with its key."""
    for page_id in damaged:
        try:
            keeper.store.page(page_id)
        except Damaged:
            keeper.store.remove_page(page_id)
            why = "it is damaged, and no original is kept; add it again"
            keeper.changes.skipped.append(Outcome(page_id, Reason.UNREADABLE, why))

"""Search by meaning in a domain: which model it uses, its vectors, and what stands in the way."""

import logging
from dataclasses import dataclass
from pathlib import Path

from readladder.app.storage.writer import Writer
from readladder.core.errors import Problem, Remedy, Unavailable
from readladder.core.settings import Settings
from readladder.indexer.cache import VECTORS, Cache, open_cache
from readladder.indexer.catalog.pages import Catalog
from readladder.indexer.meaning.encoder import cross_encoder_of, encoder_of
from readladder.indexer.meaning.encoding import Passages
from readladder.indexer.meaning.model import Model, find_model
from readladder.indexer.meaning.vectors import PassageVectors
from readladder.ranker.build import Build
from readladder.text.languages import LANGUAGES

_FEW = 200  # texts, which take less time to encode than a second build would


@dataclass
class Encoding:
    """The encoding for one change to a domain. A failure leaves the domain searchable by words."""

    writer: Writer
    model: Model | None = None
    _known: tuple[bytes, Passages] | None = None

    def find_model(self, fetch: bool = False) -> None:
        name = model_name(self.writer.settings, self.writer.language)
        if not name:
            return
        if fetch:
            self.writer.progress("Fetching the sentence model, once", 0, None)
        try:
            self.model = find_model(name, fetch)
        except Unavailable as error:
            if fetch:
                logging.getLogger(__name__).warning("%s.", error)

    def is_due(self, build: Path) -> bool:
        """Whether there is a model, and this build has passages without vectors."""
        try:
            vectors = PassageVectors.open(build / "vectors") if self.model else None
            return bool(self.model and not (vectors and vectors.complete))
        except (OSError, ValueError, KeyError):
            return True

    def write(self, folder: Path, catalog: Catalog, cache: Cache) -> None:
        """Lay out the catalog's vectors, as far as they are known or are quickly made."""
        shelf, passages = cache.shelf(VECTORS), self._passages(catalog)
        if 0 < passages.missing(shelf).sum() <= _FEW:
            self.finish(catalog)
        shelf.keep_only(passages.digests.tolist())
        passages.write(folder, shelf)

    def finish(self, catalog: Catalog, fetch: bool = False) -> bool:
        """Encode all that is missing, and say whether that could be done."""
        work = self.writer.executor, self.writer.progress
        try:
            with open_cache(self.writer.folder.path) as cache:
                self._passages(catalog).encode(catalog, cache.shelf(VECTORS), *work, fetch)
        except Unavailable as error:
            logging.getLogger(__name__).warning("%s.", str(error).removesuffix("."))
            return False
        return True

    def _passages(self, catalog: Catalog) -> Passages:
        """A change's two builds share them, unless a page has been hidden in between."""
        assert self.model
        if not self._known or self._known[0] != catalog.digests.tobytes():
            passages = Passages.of(catalog, self.model, self.writer.language)
            self._known = catalog.digests.tobytes(), passages
        return self._known[1]


def fetch_answer_model(writer: Writer) -> None:
    """Someone who has named their own sentence model may want no download that they didn't name."""
    index = writer.settings.index
    name = index.answer_model_for(LANGUAGES[writer.language].answer_model)
    if name and (index.sentence_model == "auto" or index.answer_model != "auto"):
        try:
            find_model(name)
        except Unavailable:
            writer.progress("Fetching the answer model, once", 0, None)
            try:
                cross_encoder_of(find_model(name, fetch=True))
            except Unavailable as error:
                logging.getLogger(__name__).warning("%s.", error)


def answering_problem(build: Build) -> Problem | None:
    """Why questions get no card though the settings ask for them, and the cure."""
    try:
        if build.answer_model:
            cross_encoder_of(find_model(build.answer_model))
    except Unavailable as error:
        cause = f"Questions get no answer card. {error}"
        return Problem(cause, Remedy.FETCH_MODEL, build.manifest.domain)
    return None


def model_name(settings: Settings, language: str) -> str | None:
    named = settings.index.sentence_model
    return {"auto": LANGUAGES[language].sentence_model, "none": None}.get(named, named)


def meaning_problem(build: Build, settings: Settings) -> Problem | None:
    """Why the build's models are not used as the settings ask, and the cure."""
    name, domain = model_name(settings, build.manifest.language), build.manifest.domain
    if not name or not len(build.catalog):
        return None
    try:
        if not (build.vectors and build.vectors.encoder):
            encoder_of(build.vectors.model.here() if build.vectors else find_model(name))
    except Unavailable as error:
        return Problem(f"Search goes by words alone. {error}", Remedy.FETCH_MODEL, domain)
    if not build.vectors or not build.vectors.complete:
        cause = "Some pages are found by their words alone, since they aren't encoded yet"
        return Problem(cause, Remedy.AWAIT_VECTORS, domain)
    return answering_problem(build) if settings.index.sentence_model == "auto" else None

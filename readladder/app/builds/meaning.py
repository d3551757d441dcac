"""Search by meaning in a domain: which model it uses, its vectors, and what stands in the way."""

import logging
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from readladder.app.storage.data_folder import DataFolder
from readladder.app.storage.writer import Writer
from readladder.core.errors import Problem, Remedy, Unavailable
from readladder.core.files import write_atomically
from readladder.core.onnx_runtime import runtime
from readladder.core.settings import Settings
from readladder.core.settings.index import MULTILINGUAL, MULTILINGUAL_SIZE
from readladder.indexer.cache import VECTORS, Cache, open_cache
from readladder.indexer.catalog.pages import Catalog
from readladder.indexer.meaning.encoder import cross_encoder_of, encoder_of
from readladder.indexer.meaning.encoding import Passages
from readladder.indexer.meaning.hub import NoAnswer
from readladder.indexer.meaning.model import Model, find_model
from readladder.indexer.meaning.passages import LONGEST, SHORT
from readladder.indexer.meaning.vectors import PassageVectors
from readladder.ranker.build import Build
from readladder.text.languages import LANGUAGES

log = logging.getLogger(__name__)

_BY_WORDS, _NO_CARDS = "Search goes by words alone", "Questions get no answer card"
_ONE_LANGUAGE = "A question finds only pages in its own language"
_FEW = 200  # texts, which take less time to encode than a second build would
_UNANSWERED = "unanswered.txt"  # in the data folder


@dataclass
class Encoding:
    """One model's encoding for one change to a domain. A failure leaves it searchable by words."""

    writer: Writer
    stage: str = VECTORS  # or MULTILINGUAL_VECTORS
    model: Model | None = None
    reader: Model | None = None  # the cross-encoder, for definitions
    _known: tuple[bytes, Passages] | None = None

    def find_model(self, fetch: bool = False) -> None:
        writer, kind, effect = self.writer, "sentence", _BY_WORDS
        name = model_name(writer.settings, writer.language)
        if self.stage != VECTORS:
            name = _multilingual_name(writer.settings, writer.store.get("multilingual"))
            kind, effect = "multilingual", _ONE_LANGUAGE
        if not name:
            return
        if fetch and name == MULTILINGUAL:
            log.warning("The multilingual model is a download of %s.", MULTILINGUAL_SIZE)
        try:
            runtime()
            self.model = _fetched(writer, name, kind) if fetch else find_model(name)
        except Unavailable as error:
            if fetch:
                log.warning("%s", _problem(effect, error, writer.folder.name))

    def find_reader(self) -> bool:
        """Whether it is newly found. Weights are fitted for the usual English model alone."""
        usual, known = LANGUAGES[self.writer.language].answer_model, self.reader
        name = self.writer.settings.index.answer_model_for(usual)
        if self.model and name and name == usual and self.writer.language == "en":
            with suppress(Unavailable):
                self.reader = find_model(name)
        return self.reader != known

    def is_due(self, build: Path) -> bool:
        """Whether there is a model, and this build has passages without vectors."""
        try:
            vectors = PassageVectors.open(build / self.stage) if self.model else None
            return bool(self.model and not (vectors and vectors.complete))
        except (OSError, ValueError, KeyError):
            return True

    def write(self, folder: Path, catalog: Catalog, cache: Cache) -> None:
        """Lay out the catalog's vectors, as far as they are known or are quickly made."""
        if not self.model:
            return
        shelf, passages = cache.shelf(self.stage), self._passages(catalog)
        if 0 < passages.missing(shelf).sum() <= _FEW:
            self.finish(catalog)
        shelf.keep_only(passages.digests.tolist())
        passages.write(folder, shelf)

    def finish(self, catalog: Catalog, fetch: bool = False) -> bool:
        """Encode all that is missing, and say whether that could be done."""
        work = self.writer.executor, self.writer.progress
        try:
            with open_cache(self.writer.folder.path) as cache:
                self._passages(catalog).encode(catalog, cache.shelf(self.stage), *work, fetch)
        except Unavailable as error:
            log.warning("%s.", str(error).removesuffix("."))
            return False
        return True

    def _passages(self, catalog: Catalog) -> Passages:
        """A change's two builds share them, unless a page has been hidden in between."""
        assert self.model
        if not self._known or self._known[0] != catalog.digests.tobytes():
            longest = LONGEST if self.stage == VECTORS else SHORT
            passages = Passages.of(catalog, self.model, self.writer.language, longest)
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
            try:
                cross_encoder_of(_fetched(writer, name, "answer"))
            except Unavailable as error:
                log.warning("%s", _problem(_NO_CARDS, error, writer.folder.name))


def allow_fetching(home: DataFolder) -> None:
    """Forget that the hub gave no answer."""
    (home.folder / _UNANSWERED).unlink(missing_ok=True)


def _unanswered(home: DataFolder) -> str:
    """Why no model is fetched until the operator asks again. Empty if they are."""
    with suppress(FileNotFoundError):
        return (home.folder / _UNANSWERED).read_text("utf-8", "replace")
    return ""


def _fetched(writer: Writer, name: str, kind: str) -> Model:
    """A refusal costs no time, so only a wait in vain is remembered."""
    if cause := _unanswered(writer.home):
        raise NoAnswer(cause)
    writer.progress(f"Fetching the {kind} model, once", 0, None)
    try:
        return find_model(name, fetch=True)
    except NoAnswer as error:
        write_atomically(writer.home.folder / _UNANSWERED, str(error))
        raise


def answering_problem(build: Build) -> Problem | None:
    """Why questions get no card though the settings ask for them, and the cure."""
    try:
        if build.answer_model:
            cross_encoder_of(find_model(build.answer_model))
    except Unavailable as error:
        return _problem(_NO_CARDS, error, build.manifest.domain)
    return None


def model_name(settings: Settings, language: str) -> str | None:
    named = settings.index.sentence_model
    return {"auto": LANGUAGES[language].sentence_model, "none": None}.get(named, named)


def _multilingual_name(settings: Settings, is_wanted: bool) -> str | None:
    index = settings.index
    return index.multilingual_model if is_wanted and index.sentence_model != "none" else None


def meaning_problem(build: Build, home: DataFolder) -> Problem | None:
    """Why the build's models are not used as the settings ask, and the cure."""
    settings, manifest = home.settings, build.manifest
    if not len(build.catalog):
        return None
    own = model_name(settings, manifest.language)
    shared = _multilingual_name(settings, manifest.multilingual)
    for name, vectors, effect in (
        (own, build.vectors, _BY_WORDS),
        (shared, build.multilingual, _ONE_LANGUAGE),
    ):
        try:
            if name and not (vectors and vectors.encoder):
                runtime()
                encoder_of(vectors.model.here() if vectors else find_model(name))
        except Unavailable as error:
            return _problem(effect, error, manifest.domain, _unanswered(home))
        if name and not (vectors and vectors.complete):
            cause = "Some pages are found by their words alone, since they aren't encoded yet"
            return Problem(cause, Remedy.AWAIT_VECTORS, manifest.domain)
    return answering_problem(build) if own and settings.index.sentence_model == "auto" else None


def _problem(effect: str, error: Unavailable, domain: str, why_missing: str = "") -> Problem:
    cause, remedy = error.problem.cause, error.problem.remedy
    cause = cause if remedy else why_missing or cause
    return Problem(f"{effect}. {cause}", remedy or Remedy.FETCH_MODEL, domain)

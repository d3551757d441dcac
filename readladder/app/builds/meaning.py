"""Search by meaning in a domain: which model it uses, its vectors, and what stands in the way."""

import logging
from dataclasses import dataclass
from pathlib import Path

from readladder.app.domain.writer import Writer
from readladder.core.errors import Unavailable
from readladder.core.settings import Settings
from readladder.indexer.catalog.pages import Catalog
from readladder.indexer.meaning.cache import open_cache
from readladder.indexer.meaning.encoder import encoder_of
from readladder.indexer.meaning.encoding import Passages
from readladder.indexer.meaning.model import SentenceModel, find_model
from readladder.indexer.meaning.vectors import PassageVectors
from readladder.ranker.build import Build
from readladder.text.languages import LANGUAGES

_FEW = 200  # texts, which take less time to encode than a second build would


@dataclass
class Encoding:
    """The encoding for one change to a domain. A failure leaves the domain searchable by words."""

    writer: Writer
    model: SentenceModel | None = None
    passages: Passages | None = None  # of the change's pages, which both of its builds share
    unfinished: bool = True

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

    def vectors(self, folder: Path, catalog: Catalog) -> PassageVectors | None:
        """Lay out the catalog's vectors, as far as they are known or are quickly made."""
        if not self.model:
            return None
        self.passages = self.passages or Passages.of(catalog, self.model, self.writer.language)
        with open_cache(self._cache) as cache:
            if 0 < self.passages.missing(cache).sum() <= _FEW:
                self.finish(catalog)
            self.unfinished = bool(self.passages.missing(cache).any())
            cache.keep_only(self.passages.digests)
            return self.passages.write(folder, cache)

    def finish(self, catalog: Catalog, fetch: bool = False) -> bool:
        """Encode all that is missing, and say whether that could be done."""
        if not self.model:
            return False
        passages = self.passages or Passages.of(catalog, self.model, self.writer.language)
        try:
            with open_cache(self._cache) as cache:
                passages.encode(catalog, cache, self.writer.executor, self.writer.progress, fetch)
        except Unavailable as error:
            logging.getLogger(__name__).warning("%s.", str(error).removesuffix("."))
            return False
        return True

    @property
    def _cache(self) -> Path:
        return self.writer.folder.path / "vectors.sqlite"


def model_name(settings: Settings, language: str) -> str | None:
    named = settings.index.sentence_model
    return {"auto": LANGUAGES[language].sentence_model, "none": None}.get(named, named)


def meaning_problem(build: Build, settings: Settings) -> str | None:
    """Why the build is not searched by meaning as the settings ask, and the cure."""
    name, domain = model_name(settings, build.manifest.language), build.manifest.domain
    if not name or not len(build.catalog):
        return None
    try:
        if not (build.vectors and build.vectors.encoder):
            encoder_of(build.vectors.model.here() if build.vectors else find_model(name))
    except Unavailable as error:
        return (
            f"Search goes by words alone. {error}: run `readladder rebuild {domain} --fetch-model` "
            "where there is a network, or name a model's folder in index.sentence_model."
        )
    if not build.vectors or not build.vectors.complete:
        return (
            "Some pages are found by their words alone, since they aren't encoded yet: wait for "
            f"the change that is running, or run `readladder rebuild {domain}`."
        )
    return None

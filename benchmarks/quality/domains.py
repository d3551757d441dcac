"""The domains that the figures are measured on, made through the Python interface.

The shipped language model was fitted on the labelled textbooks. So where a figure compares levels
with those labels, the model is refitted without the pages that it rates. Nothing else is swapped.
"""

import os
from contextlib import ExitStack
from dataclasses import dataclass
from functools import cached_property
from hashlib import blake2b
from pathlib import Path
from unittest.mock import patch

import numpy as np

import readladder
from benchmarks.corpus import read_rows
from tests.support.heldout import TERMS_OF, Corpora


@dataclass(frozen=True)
class HeldOut:
    """A language model that gives each page to one that never saw it."""

    by_id: dict
    language = "en"

    @property
    def fingerprint(self):
        models = sorted({model.fingerprint for model in self._models()})
        return blake2b(str(models).encode(), digest_size=8).hexdigest()

    def measure(self, pages):
        return np.concatenate([self.by_id[page.id].measure([page]) for page in pages])

    def _models(self):
        return {id(model): model for model in self.by_id.values()}.values()


@dataclass
class Domains:
    data: Path
    work: Path
    meaning: bool

    def __post_init__(self):
        self._made = {}

    def rows(self, file):
        return list(read_rows(self.data / f"{file}.jsonl"))

    def made(self, name, sources, model=None, meaning=True, **options):
        """The domain, as today's code builds it. Levels need no `meaning`, which takes long."""
        if name not in self._made:
            with ExitStack() as swapped:
                if model:
                    shipped = "readladder.ranker.models.english.model.shipped"
                    swapped.enter_context(patch(shipped, lambda: model))
                if not (meaning and self.meaning):
                    swapped.enter_context(patch.dict(os.environ, READLADDER_SENTENCE_MODEL="none"))
                self._made[name] = self._build(name, sources, options)
        return self._made[name]

    def textbooks(self, subject):
        """Math or biology with its list of concepts, rated for publishers that are unseen."""
        if subject in self._made:
            return self._made[subject]
        source, concepts = f"domains/{subject}.jsonl", self.data / "concepts" / f"{subject}.txt"
        model = self.unseen(subject)
        return self.made(subject, self.data / source, model, concepts=concepts)

    def unseen(self, corpus, whole_subject=False):
        """A model that knows no page's publisher and, if asked, nothing of the subject."""
        without, by_id = TERMS_OF[corpus] if whole_subject else (), {}
        examples = self.corpora.of(corpus)
        for publisher in {each.publisher for each in examples}:
            model = self.corpora.model(
                lambda each, name=publisher: (
                    each.publisher == name or (whole_subject and each.corpus == corpus)
                ),
                without,
            )
            by_id |= {each.page.id: model for each in examples if each.publisher == publisher}
        return HeldOut(by_id)

    @cached_property
    def corpora(self):
        return Corpora(self.data)

    def _build(self, name, sources, options):
        """A domain from an earlier run is kept for its vectors, unless it holds other pages."""
        if name in readladder.domains(data=self.work):
            try:
                changes = readladder.add(name, sources, data=self.work, **options)
                if not changes.stored:
                    readladder.rebuild(name, data=self.work)
                    return readladder.open(name, data=self.work)
            except readladder.ReadladderError:
                pass
            readladder.remove(name, data=self.work)
        readladder.add(name, sources, data=self.work, **options)
        return readladder.open(name, data=self.work)

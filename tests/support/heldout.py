"""Levels for the labelled corpora, from models that were not fitted on what they rate."""

from functools import cached_property
from pathlib import Path

import numpy as np

from readladder.core.settings import ReadingSettings
from readladder.crawler.concept_lists.reader import read_concepts
from readladder.indexer.concepts.mentions import mentions_in
from readladder.ranker.levels.methods import levels_by
from readladder.ranker.models.english.model import prose_rows, ratable
from readladder.ranker.training.english_corpora import read_examples
from readladder.ranker.training.english_model import fit, fit_rows

# A subject is unseen only if its graded terms are left out with its pages.
TERMS_OF = {
    "math": ("math",),
    "biology": ("biology",),
    "consumer": ("medicine",),
    "research": ("biology", "medicine"),
}


class Corpora:
    """The labelled examples, measured once for each vocabulary however many models are fitted."""

    def __init__(self, data: Path):
        self.data = data
        self._rows, self._graphs = {}, {}

    @cached_property
    def examples(self):
        return read_examples(self.data)

    def of(self, corpus):
        return [each for each in self.examples if each.corpus == corpus]

    def model(self, left_out, without=()):
        """Fitted on the open examples for which `left_out` is false."""
        kept = [n for n, each in enumerate(self.examples) if each.open and not left_out(each)]
        return fit_rows(self._measured(without)[kept], [self.examples[n] for n in kept], without)

    def unseen(self, corpus, without):
        """Language levels from a model fitted on none of the corpus's pages."""
        return self._rated(corpus, self.model(lambda each: each.corpus == corpus, without))

    def by_publisher(self, corpus, without=()):
        """Language levels, each from a model fitted on nothing by the page's publisher."""
        publishers = np.array([each.publisher for each in self.of(corpus)])
        levels = np.empty(len(publishers))
        for name in np.unique(publishers):
            model = self.model(lambda each, name=name: each.publisher == name, without)
            levels[publishers == name] = self._rated(corpus, model)[publishers == name]
        return levels

    def graph(self, corpus, subject=None):
        """The corpus's mentions of a subject's concepts, and those concepts."""
        if corpus not in self._graphs:
            concepts = self.concepts(subject or corpus)
            pages = [each.page for each in self.of(corpus)]
            self._graphs[corpus] = mentions_in(pages, concepts, "en"), concepts
        return self._graphs[corpus]

    def concepts(self, subject):
        return read_concepts(self.data / "concepts" / f"{subject}.txt", ReadingSettings())

    @cached_property
    def _prose(self):
        return [ratable(each.page) for each in self.examples]

    def _measured(self, without):
        if without not in self._rows:
            self._rows[without] = prose_rows(self._prose, without)
        return self._rows[without]

    def _rated(self, corpus, model):
        chosen = [each.corpus == corpus for each in self.examples]
        return model.levels(self._measured(model.without)[chosen])


def model_without(corpus, examples):
    """A model that knows neither the pages nor the graded terms of this corpus's subject."""
    return fit([each for each in examples if each.open and each.corpus != corpus], TERMS_OF[corpus])


def levels_by_book(subject, data: Path):
    """A level for each row of domains/SUBJECT.jsonl, from a model that never saw its publisher."""
    corpora = Corpora(data)
    return levels_by("default", corpora.by_publisher(subject), *corpora.graph(subject), "en").level

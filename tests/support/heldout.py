"""Levels for the labelled corpora, from models that were not fitted on what they rate."""

from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np

from readladder.core.concept import Concept
from readladder.core.page import Block, Page
from readladder.core.settings import ReadingSettings
from readladder.crawler.concept_lists.reader import read_concepts
from readladder.crawler.formats.documents import Document, read_document
from readladder.indexer.concepts.keyphrases.extraction import key_phrases
from readladder.indexer.concepts.mentions import Mentions, mentions_in
from readladder.ranker.alike import Alike, alike_among
from readladder.ranker.levels.measuring import measure
from readladder.ranker.levels.methods import levels_by
from readladder.ranker.models.english.model import prose_rows, ratable
from readladder.ranker.training.english_corpora import SUBJECTS, read_examples
from readladder.ranker.training.english_model import fit, fit_rows
from readladder.ranker.training.labelled import read_labelled
from readladder.text.tex.formulas import FORMULA, plain

# A subject is unseen only if its graded terms are left out with its pages.
TERMS_OF = {
    "math": ("math",),
    "biology": ("biology",),
    "consumer": ("medicine",),
    "research": ("biology", "medicine"),
    "arts": ("society",),
    "chemistry": ("chemistry",),
    "civics": ("society",),
    "computing": ("computing",),
    "economics": ("society",),
    "technology": ("physics",),
    "encyclopedia": (),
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
        """Fitted on the examples for which `left_out` is false."""
        kept = [n for n, each in enumerate(self.examples) if not left_out(each)]
        return fit_rows(self._measured(without)[kept], [self.examples[n] for n in kept], without)

    def unseen(self, corpus, without):
        """Language levels, each from a model fitted on neither the corpus nor its publisher."""
        return self.by_publisher(corpus, without, left_out=corpus)

    def by_publisher(self, corpus, without=(), left_out=None):
        """Language levels, each from a model fitted on nothing by the page's publisher."""
        publishers = np.array([each.publisher for each in self.of(corpus)])
        levels = np.empty(len(publishers))
        for name in np.unique(publishers):
            model = self.model(
                lambda each, name=name: each.publisher == name or each.corpus == left_out, without
            )
            levels[publishers == name] = self._rated(corpus, model)[publishers == name]
        return levels

    def graph(self, corpus, subject=None):
        """The corpus's mentions of a subject's concepts or its own key phrases, and those."""
        if corpus not in self._graphs:
            pages = [each.page for each in self.of(corpus)]
            listed = corpus not in (*SUBJECTS, "encyclopedia")
            concepts = self.concepts(subject or corpus) if listed else key_phrases(pages, "en")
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
    return fit([each for each in examples if each.corpus != corpus], TERMS_OF[corpus])


class Rated(NamedTuple):
    """A corpus, its labels, and its language levels from a model that was not fitted on it."""

    pages: list[Page]
    truth: np.ndarray
    start: np.ndarray
    mentions: Mentions
    concepts: list[Concept]
    alike: Alike

    @property
    def sources(self):
        return np.unique([page.source for page in self.pages], return_inverse=True)[1]

    def levels(self, method="default", pins=None, sources=None):
        """With the pages' own sources, or else with those given: a number for each, or for all."""
        sources = self.sources if sources is None else np.broadcast_to(sources, len(self.pages))
        graph = self.mentions, self.concepts
        return levels_by(method, self.start, *graph, "en", pins, sources=sources, alike=self.alike)

    def part(self, chosen):
        """Some of the pages, as a corpus of their own."""
        chosen = np.arange(len(self.pages))[chosen]
        found = self.mentions
        matrices = (each[chosen] for each in (found.counts, found.in_title, found.in_heading))
        mentions = Mentions(*matrices, found.distinct)
        pages = [self.pages[number] for number in chosen]
        truth, start = self.truth[chosen], self.start[chosen]
        return Rated(pages, truth, start, mentions, self.concepts, alike_among(pages, "en"))


class Study(Corpora):
    @cached_property
    def graded(self):
        """The six graded subjects, each unseen."""
        return {name: self.new_subject(name) for name in SUBJECTS}

    def rated(self, corpus, start):
        examples = self.of(corpus)
        graph = self.graph(corpus, corpus if corpus in ("math", "biology") else "medicine")
        truth = np.array([each.level for each in examples], float)
        pages = [each.page for each in examples]
        return Rated(pages, truth, start, *graph, alike_among(pages, "en"))

    def new_subject(self, corpus):
        return self.rated(corpus, self.unseen(corpus, TERMS_OF[corpus]))

    def new_books(self, corpus):
        return self.rated(corpus, self.by_publisher(corpus))

    def outside(self, pages, truth, model, concepts):
        mentions = mentions_in(pages, concepts, "en")
        return Rated(
            pages, truth, measure(pages, model), mentions, concepts, alike_among(pages, "en")
        )

    @cached_property
    def cochrane(self):
        return read_labelled(self.data / "domains" / "medicine-pairs.jsonl")

    def medicine(self, pages):
        model = self.model(lambda each: each.corpus == "consumer", TERMS_OF["consumer"])
        return self.outside(pages, self.cochrane.levels, model, self.concepts("medicine"))

    @cached_property
    def unseen_subjects(self):
        return {
            "math": self.new_subject("math"),
            "biology": self.new_subject("biology"),
            "medicine-pairs": self.medicine(list(self.cochrane.pages)),
        }


def cut(page, start, end):
    """The page's words from `start` to `end`."""
    blocks, at = [], 0
    for kind, text, *_ in page.blocks:
        words = text.split()
        if kept := words[max(start - at, 0) : max(end - at, 0)]:
            blocks.append(Block(kind, " ".join(kept)))
        at += len(words)
    return replace(page, blocks=tuple(blocks))


def formulas(study):
    yield "Formulas", "Pages", "Lowest", "Median", "Highest"
    files = sorted((study.data / "pages" / "textbook").glob("sec-*.html"))
    documents = (Document(str(file), file.read_bytes()) for file in files)
    pages = [page for each in documents for page in read_document(each, ReadingSettings()).pages]
    model = study.model(lambda each: each.publisher == "Austin")
    for name, change in {
        "In TeX, as crawled": lambda text: text,
        "Typed in Unicode": plain,
        "Removed": lambda text: FORMULA.sub("", text),
    }.items():
        changed = [
            replace(page, blocks=tuple(Block(kind, change(text)) for kind, text, *_ in page.blocks))
            for page in pages
        ]
        levels = np.percentile(measure(changed, model), [0, 50, 100])
        yield name, len(pages), *(f"{level:.1f}" for level in levels)

"""Fits the model that chooses among a concept's possible definitions.

It learns from textbooks' glossaries, and from `defines.tsv`. That names sentences of seven other
corpora by their checksums, and whether each defines its term is model-labelled.
"""

import csv
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

import numpy as np
from scipy.special import logit

from benchmarks.books import AGREES, pages_in
from benchmarks.fitting.regression import Example, fitted
from readladder.core.concept import Concept
from readladder.core.fitted import probability
from readladder.core.page import text_of
from readladder.indexer.catalog.sections import sections_of
from readladder.indexer.concepts.mentions import mentions_in
from readladder.indexer.concepts.scanning import scan
from readladder.indexer.meaning.model import find_model
from readladder.ranker.explanations.candidates import Evidence
from readladder.ranker.explanations.definitions import WORTH_READING, shown, signals
from readladder.ranker.explanations.reading import scores, weighed
from readladder.text.languages import LANGUAGES

_LABELS = Path(__file__).with_name("defines.tsv")
_PAGES = 800  # of a labelled corpus, at most
_DISAGREES = 0.2
_LABELLED = 4  # books, which these labels weigh: a definition need not be in a glossary's words


class Judged(NamedTuple):
    key: str
    name: str
    sentence: str
    signals: dict
    score: float = 0.0  # the cross-encoder's


def shortlisted(pages, scans, concepts):
    """The sentences that a build would judge for each concept, not yet read by the model."""
    sections = [sections_of(page.blocks) for page in pages]
    firsts, mentions = np.cumsum([0, *map(len, sections)]), mentions_in(pages, concepts, "en")
    evidence = Evidence(firsts, concepts, mentions, scans, "en")
    for number in range(len(concepts)):
        passages = evidence.passages([*evidence.findings(number)])
        measured = signals(passages)
        for (found, page, *_), own in zip(passages, measured, strict=True):
            first = sections[page][found.section - firsts[page]].start + found.block
            sentence = text_of(pages[page].blocks[first:])[found.start : found.end]
            yield Judged(found.key, concepts[number].name, sentence, own)


def read(judged):
    model = find_model(LANGUAGES["en"].answer_model, fetch=True)
    found = scores(model, [(each.name, each.sentence) for each in judged])
    return [each._replace(score=score) for each, score in zip(judged, found, strict=True)]


def of_book(book, judged):
    """Examples whose signals are still whole `Judged` records, as are those of `labelled`."""
    for each in (each for each in judged if each.key in book.meanings):
        if not _DISAGREES <= (agreement := book.agreement(each.key, each.sentence)) < AGREES:
            yield Example(each, agreement >= AGREES, (book.folder.name,))


def fit(examples):
    """The model by words, and the one that adds the cross-encoder's score to it."""
    by_words = fitted([each._replace(signals=each.signals.signals) for each in examples])

    def both(judged):
        return {"by words": logit(probability(by_words, judged.signals)), "score": judged.score}

    stacked = [each._replace(signals=both(each.signals)) for each in examples]
    return {"definition": by_words, "read": fitted(stacked)}


def best_shown(judged, weights, listed, by_words):
    """Each term's best sentence, of those that a build would show."""
    chances = np.array([probability(weights["definition"], each.signals) for each in judged])
    if not by_words:
        scored = weighed(chances, np.array([each.score for each in judged]), weights["read"])
        chances = scored * (chances >= WORTH_READING)
    concepts = np.unique([each.key for each in judged], return_inverse=True)[1]
    kept = shown(concepts, chances, listed)
    return {judged[at].key: judged[at].sentence for at in chances.argsort() if kept[at]}


def labelled(data):
    """An example for each labelled sentence."""
    with _LABELS.open(encoding="utf-8") as file:
        rows = [*csv.DictReader(file, delimiter="\t")]
    for corpus in sorted({row["corpus"] for row in rows}):
        own = (row for row in rows if row["corpus"] == corpus)
        labels = {(row["term"], int(row["checksum"], 16)): row["defines"] == "1" for row in own}
        pages = pages_in(data / f"{corpus}.jsonl")
        pages = pages[:: 1 + len(pages) // _PAGES]
        scans, keys = [scan(page, "en") for page in pages], {key for key, _ in labels}
        names = {x.key: x.term for each in scans for x in each.found if x.key in keys}
        for each in shortlisted(pages, scans, [*map(Concept, names.values())]):
            if (label := labels.get((each.key, crc32(each.sentence.encode())))) is not None:
                yield Example(read([each])[0], label, (), _LABELLED)

"""Levels for the labelled textbooks, from models that were not fitted on what they rate."""

from pathlib import Path

import numpy as np

from crawler.reading.concept_lists import read_concepts
from crawler.reading.settings import ReadingSettings
from indexer.mentions import mentions_in
from ranker.levels.corpora import read_examples
from ranker.levels.fitting import fit
from ranker.levels.methods import levels_by, measure


def levels_by_book(subject, data: Path):
    """A level for each row of domains/SUBJECT.jsonl, from a model that never saw its book."""
    examples = read_examples(data)
    rated = [each for each in examples if each.corpus == subject]
    books = sorted({each.book for each in rated})
    start = np.empty(len(rated))
    for fold in (books[::2], books[1::2]):
        model = fit([each for each in examples if each.open and each.book not in fold])
        chosen = [n for n, each in enumerate(rated) if each.book in fold]
        start[chosen] = measure([rated[n].page for n in chosen], model)
    concepts = read_concepts(data / "concepts" / f"{subject}.txt", ReadingSettings())
    mentions = mentions_in([each.page for each in rated], concepts, "en")
    return levels_by("default", start, mentions, concepts, "en").level

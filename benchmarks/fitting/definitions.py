"""Fits the model that chooses among a concept's possible definitions.

It learns from textbooks' glossaries, and from `defines.tsv`. That names sentences of seven other
corpora by their checksums, and whether each defines its term is model-labelled.
"""

import csv
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

import numpy as np

from benchmarks.books import AGREES, pages_in
from benchmarks.fitting.regression import Example
from readladder.core.concept import Concept
from readladder.core.page import text_of
from readladder.indexer.catalog.sections import sections_of
from readladder.indexer.concepts.mentions import mentions_in
from readladder.indexer.concepts.scanning import scan
from readladder.ranker.explanations.candidates import Evidence
from readladder.ranker.explanations.definitions import signals

_LABELS = Path(__file__).with_name("defines.tsv")
_PAGES = 800  # of a labelled corpus, at most
_DISAGREES = 0.2
_LABELLED = (
    8  # books, which these labels outweigh: a definition may be in a glossary's words or not
)


class Judged(NamedTuple):
    key: str
    sentence: str
    signals: dict


def shortlisted(pages, scans, concepts):
    """The sentences that a build would judge for each concept."""
    sections = [sections_of(page.blocks) for page in pages]
    firsts, mentions = np.cumsum([0, *map(len, sections)]), mentions_in(pages, concepts, "en")
    evidence = Evidence(firsts, concepts, mentions, scans, "en")
    for number in range(len(concepts)):
        passages = evidence.passages([*evidence.findings(number)])
        measured = signals(passages)
        for (found, page, *_), own in zip(passages, measured, strict=True):
            first = sections[page][found.section - firsts[page]].start + found.block
            sentence = text_of(pages[page].blocks[first:])[found.start : found.end]
            yield Judged(found.key, sentence, own)


def of_book(book, judged):
    for key, sentence, own in (each for each in judged if each.key in book.meanings):
        if not _DISAGREES <= (agreement := book.agreement(key, sentence)) < AGREES:
            yield Example(own, agreement >= AGREES, (book.folder.name,))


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
                yield Example(each.signals, label, (), _LABELLED)

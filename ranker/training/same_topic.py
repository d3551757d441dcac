"""Fitting the models behind Easier and Harder.

`same_topic.tsv` names pages of five textbook corpora, each with one of its most alike easier pages.
Whether a reader of the one would accept the other is model-labelled, from titles and keywords.
"""

import csv
import json
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from sklearn.linear_model import LogisticRegression

from readladder.core.arrays import Array
from readladder.core.page import Page
from readladder.indexer.meaning.encoder import encode_texts, unit
from readladder.indexer.meaning.model import find_model
from readladder.indexer.meaning.passages import passages_of, title_of
from readladder.ranker.alike import alike_among
from readladder.ranker.explanations.topics import Meanings, signals
from readladder.ranker.training.english_corpora import FOLDERS
from readladder.ranker.training.labelled import read_labelled
from readladder.text.english import ENGLISH

_LABELS = Path(__file__).with_suffix(".tsv")
_C = 30.0  # the inverse of the penalty


class Examples(NamedTuple):
    signals: dict[str, Array]
    on_topic: Array
    corpora: Array


def fit(data: Path) -> str:
    """The text of `topics.json`. `data` is the folder of labelled corpora."""
    weights = {}
    for name, by_meaning in ("words", False), ("meaning", True):
        found = examples(data, by_meaning)
        model = regression().fit(np.column_stack([*found.signals.values()]), found.on_topic)
        fitted = [round(float(each), 3) for each in (*model.coef_[0], *model.intercept_)]
        weights[name] = dict(zip([*found.signals, "bias"], fitted, strict=True))
    return json.dumps(weights, indent=1) + "\n"


def regression() -> LogisticRegression:
    return LogisticRegression(C=_C)


def examples(data: Path, by_meaning: bool) -> Examples:
    """The labelled pairs, as far as a build of their corpus would still consider them."""
    with _LABELS.open(encoding="utf-8", newline="") as file:
        _, *rows = csv.reader(file, delimiter="\t")
    measured, labels, corpora = [], list[bool](), []
    for corpus in dict.fromkeys(row[0] for row in rows):
        pages = read_labelled(data / FOLDERS[corpus] / f"{corpus}.jsonl").pages
        given = {(page, other): label == "1" for of, page, other, label in rows if of == corpus}
        alike = alike_among(pages, "en")
        pairs = [(pages[a].id, pages[b].id) for a, b in zip(*alike[:2], strict=True)]
        chosen = np.flatnonzero([pair in given for pair in pairs])
        wanted = np.union1d(alike.pages[chosen], alike.others[chosen])
        found = signals(alike, _meanings(pages, wanted) if by_meaning else None)
        measured.append({name: values[chosen] for name, values in found.items()})
        labels += (given[pairs[at]] for at in chosen)
        corpora += [corpus] * len(chosen)
    joined = {name: np.concatenate([each[name] for each in measured]) for name in measured[0]}
    return Examples(joined, np.array(labels), np.array(corpora))


def _meanings(pages: Sequence[Page], wanted: Array) -> Meanings:
    """The vectors that a build gives the wanted pages. The others' are zeros."""
    model = find_model(ENGLISH.sentence_model or "", fetch=True)
    titles = encode_texts(model, [title_of(pages[number]) for number in wanted])
    found = Meanings(*np.zeros((2, len(pages), titles.shape[1]), np.float32))
    found.titles[wanted] = titles
    for number in wanted:
        texts = [text for _, text in passages_of(pages[number], "en")]
        found.pages[number] = unit(encode_texts(model, texts).sum(axis=0))
    return found

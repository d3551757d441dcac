"""Fits the model of a definition's wording.

A slot is right if its term is in the book's glossary and its sentence agrees with the meaning, if
a maths book's author marked the term in that sentence, or if DEFT's annotators did.
"""

import random
import re
from typing import NamedTuple

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression

from benchmarks.books import AGREES, key_of, pages_in
from benchmarks.corpus import read_rows
from readladder.indexer.concepts.scanning import paragraphs
from readladder.text.definitions.statements import RECENT, readings
from readladder.text.words import name_key

_C = 0.05  # the inverse of the penalty
_NEARLY = 0.25  # agreement that is enough on the page where the author marked the term
_UNMARKED = 0.15  # the share of the slots of unmarked phrases that is used
_DOUBTFUL = 0.4  # their weight, since authors define more than they mark
_RARE = 8  # examples, below which a cue gets no weight


class Example(NamedTuple):
    cues: list
    label: bool
    weight: float = 1.0


def slots_of(page):
    """Each slot's key, quotation and cues."""
    earlier = ""
    for _, text in paragraphs(page.blocks):
        for term, start, end, cues, _ in readings(text, "en", earlier):
            yield name_key(term, "en"), text[start:end], cues
        earlier = f"{earlier} {text}"[-RECENT:]


def of_book(book):
    chance = random.Random(0)
    introduced = {(key_of(row["term"]), row["page"]) for row in book.rows}
    for page in book.pages:
        for key, quotation, cues in slots_of(page):
            if key in book.meanings:
                agreement = book.agreement(key, quotation)
                if agreement >= (_NEARLY if (key, page.id) in introduced else AGREES):
                    yield Example(cues, True)
                elif agreement < _NEARLY:
                    yield Example(cues, False)
            elif key not in book.marked and chance.random() < _UNMARKED:
                yield Example(cues, False, _DOUBTFUL)


def of_deft(data, subject):
    """Sentences in which people have marked the term that is defined."""
    rows = read_rows(data / "glossaries" / "deft.jsonl")
    rows = [row for row in rows if subject.startswith(row["subject"])]
    marked = [{key_of(re.sub("(?i)^(?:an?|the) ", "", x)) for x in row["terms"]} for row in rows]
    earlier, terms = "", set().union(*marked)
    for row, keys in zip(rows, marked, strict=True):
        if keys or not row["label"]:
            for term, _, _, cues, _ in readings(row["text"], "en", earlier):
                if key_of(term) in terms:
                    yield Example(cues, key_of(term) in keys)
            earlier = f"{earlier} {row['text']}"[-RECENT:]


def of_maths(data):
    marked, chance = {}, random.Random(0)
    for row in read_rows(data / "definitions" / "math.jsonl"):
        marked.setdefault(row["page"], {})[name_key(row["concept"], "en")] = row["sentence"]
    for page in pages_in(data / "domains" / "math.jsonl")[::2]:
        for key, quotation, cues in slots_of(page) if page.id in marked else ():
            sentence = marked[page.id].get(key)
            if sentence or chance.random() < _UNMARKED:
                yield Example(cues, bool(sentence) and sentence[-40:] in quotation)


def fit(examples):
    cues, labels, weights = zip(*examples, strict=True)
    coder = CountVectorizer(analyzer=list, min_df=_RARE)
    model = LogisticRegression(C=_C, solver="liblinear", intercept_scaling=10, random_state=0)
    model.fit(coder.fit_transform(cues), labels, np.array(weights))
    found = zip(coder.get_feature_names_out(), model.coef_[0].round(2).tolist(), strict=True)
    bias = round(float(model.intercept_[0]), 2)
    return {cue: x for cue, x in found if abs(x) > 0.01} | {"bias": bias}

"""Fitting `coverage.json`."""

import random
from dataclasses import replace

from benchmarks.fitting.regression import Example, fitted
from readladder.ranker.search.candidates import find_candidates
from readladder.ranker.search.query import parse

_OTHERS = 80  # queries on other subjects, for each domain
_TYPED = 3  # times that the one set counts whose queries are worded as readers word theirs


def fit(stages):
    weights = {}
    for way in "words", "meaning":
        own, others = examples(stages, way)
        weights[f"covered, by {way}"] = fitted(own + others)
        on_subject = [each._replace(label=True) for each in own if each.label]
        weights[f"on the subject, by {way}"] = fitted(on_subject + others)
    return weights


def examples(stages, way):
    """Each domain's own queries, labelled as covered or not, and those of other subjects."""
    own, others, chance = [], [], random.Random(0)
    subjects = {stage.subject.name: stage.subject for stage in stages}.values()
    for subject, domain, kept in stages:
        build = replace(domain.build, vectors=None) if way == "words" else domain.build
        # SQuAD's questions were written from their answers, and so have too many of their words.
        if subject.field == "general" or (way == "meaning" and not build.vectors):
            continue

        def measured(text, label, group, build=build):
            signals = find_candidates(build, parse(text, build.manifest.language)).judgement.signals
            weight = _TYPED if group[0] == "NIH" else 1
            return [Example(signals, label, group, weight)] if signals and label is not None else []

        for each in subject.queries:
            own += measured(each.text, each.covered_by(kept), (subject.name, len(kept)))
        foreign = [
            each.text
            for other in subjects
            if other.field != subject.field and "sv" not in (other.field, subject.field)
            for each in other.queries
        ]
        for text in chance.sample(foreign, min(_OTHERS, len(foreign))):
            others += measured(text, False, (subject.name, "others"))
    return own, others

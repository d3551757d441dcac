"""Fitting the part of `coverage.json` that is for languages other than English and Swedish.

Few sets have queries in them, so English and Swedish ones join in. Half of XQuAD's articles are
left for measuring.
"""

import random
from dataclasses import replace

from benchmarks.fitting.multilingual import sets_in_one_language
from benchmarks.fitting.regression import Example, fitted
from benchmarks.fitting.stages import Subject, stages
from benchmarks.quality.languages import XQUAD, is_held_out, xquad_questions
from readladder.ranker.search.candidates import find_candidates
from readladder.ranker.search.query import parse

_QUERIES = 300  # of a set


def fit(domains):
    return {"covered, by words in other languages": fitted([*examples(domains)])}


def examples(domains):
    for subject, domain, kept in (x for each in _subjects(domains) for x in stages(domains, each)):
        build = replace(domain.build, vectors=None)
        for each in subject.queries:
            query = parse(each.text, build.manifest.language)
            signals = find_candidates(build, query).judgement.signals
            if signals and (label := each.covered_by(kept)) is not None:
                yield Example(signals, label, (subject.name, len(kept)))


def _subjects(domains):
    def subject(name, rows, queries):
        domain = domains.made(f"words-{name}", rows, meaning=False)
        queries = random.Random(0).sample(queries, min(len(queries), _QUERIES))
        return Subject(f"words-{name}", name, domain, queries)

    yield from (subject(*each) for each in sets_in_one_language(domains))
    for code in XQUAD:
        rows = [
            x for x in domains.rows(f"answers/xquad-{code}/corpus") if not is_held_out(x["_id"])
        ]
        yield subject(f"xquad-{code}", rows, xquad_questions(domains, code, rows))

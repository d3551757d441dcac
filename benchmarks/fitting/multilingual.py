"""Fitting the part of `coverage.json` that is for the multilingual model.

Only XQuAD has questions in another language than its pages, and half of its articles are left for
measuring. Other sets' queries stand in for translations once none of their words may match.
"""

import random
from dataclasses import replace

from benchmarks.fitting.regression import Example, fitted
from benchmarks.fitting.stages import Subject, stages
from benchmarks.quality.languages import XQUAD, is_held_out
from benchmarks.quality.thinning import Asked, judged, lay_queries, pages_of
from readladder.ranker.search.candidates import find_candidates
from readladder.ranker.search.query import parse
from readladder.ranker.search.routing import asked_in, foreign_query

_PAGES, _QUERIES, _OTHERS = 120, 150, 50
_OPENING = 2000  # characters of a page, since the model is slow
_WITHIN, _ACROSS = "multilingual meaning", "meaning across languages"
_OF_ONE_LANGUAGE = "keyness", "unknown"  # signals that say nothing of another's words


def fit(domains):
    subjects = [*_subjects(domains)]
    own, others = {_WITHIN: [], _ACROSS: []}, {_WITHIN: [], _ACROSS: []}
    chance = random.Random(0)
    for subject, domain, kept in (x for each in subjects for x in stages(domains, each)):
        build = replace(domain.build, vectors=domain.build.multilingual)
        for each in subject.queries:
            if (label := each.covered_by(kept)) is not None:
                for way, signals in _measured(build, each.text):
                    own[way].append(Example(signals, label, (subject.name, len(kept))))
        foreign = [x.text for each in subjects if each is not subject for x in each.queries]
        for text in chance.sample(foreign, _OTHERS):
            for way, signals in _measured(build, text):
                others[way].append(Example(signals, False, (subject.name, "others")))
    weights = {}
    for way in own:
        weights[f"covered, by {way}"] = fitted(own[way] + others[way])
        covered = [each for each in own[way] if each.label]
        weights[f"on the subject, by {way}"] = fitted(covered + others[way])
    return weights


def _measured(build, text):
    """The query's signals, for each way that it is an example of."""
    language, asker = build.manifest.language, asked_in(build, text)[0]
    query = foreign_query(text, asker, language)
    if asker == language:
        query = query._replace(untranslated=frozenset(query.words))
        if signals := find_candidates(build, parse(text, language)).judgement.signals:
            yield _WITHIN, signals
    if signals := find_candidates(build, query).judgement.signals:
        yield _ACROSS, {name: x for name, x in signals.items() if name not in _OF_ONE_LANGUAGE}


def _subjects(domains):
    def subject(name, rows, queries):
        queries = random.Random(0).sample(queries, min(len(queries), _QUERIES))
        asked = pages_of(queries)
        rows = sorted(rows, key=lambda row: row.get("id", row.get("_id")) not in asked)[:_PAGES]
        short = [row | {"text": row["text"][:_OPENING]} for row in rows]
        domain = domains.made(f"multilingual-{name}", short, multilingual=True)
        return Subject(name, name, domain, queries)

    yield from (subject(*each) for each in sets_in_one_language(domains))
    rows = [row for row in domains.rows("answers/xquad-en/corpus") if not is_held_out(row["_id"])]
    asked = (each for code in XQUAD for each in judged(domains, f"answers/xquad-{code}"))
    yield subject("xquad", rows, [x for x in asked if not any(map(is_held_out, x.relevant))])


def sets_in_one_language(domains):
    """The name, the pages and the queries of an English, a Swedish and a German set."""
    rows = domains.rows("domains/medicine-consumer")
    yield "nih", rows, lay_queries("lay-nih", rows)
    rows = domains.rows("relevance/swefaq/corpus")
    yield "swefaq", rows, judged(domains, "relevance/swefaq")
    rows = [row for row in domains.rows("languages/de/lexica") if row["level"] == 1]
    yield "klexikon", rows, [*_topics(rows)]


def _topics(rows):
    """An article's title. Any page that has it twice may be said to cover it."""
    for at, row in enumerate(rows):
        related = frozenset(x["id"] for x in rows if x["text"].count(row["title"]) >= 2)
        text = row["title"] if at % 3 else f"Was ist {row['title']}?"
        yield Asked(text, frozenset([row["id"]]), related)

"""Coverage, answer cards, snippets and spelling by ear, on data that none was fitted on."""

import time
from statistics import fmean, median
from zlib import crc32

from benchmarks.quality.search import collection
from benchmarks.quality.thinning import judged, lay_queries, pages_of, without, written

_COVID = 6  # One question in so many is asked.


def coverage(domains):
    """Each half of the queries is asked again of a copy that lacks its pages."""
    health = domains.made("health", domains.data / "field" / "health.jsonl")
    sets = {
        "LiveQA": (
            collection(domains, "liveqa"),
            judged(domains, "relevance/liveqa", "queries-summarised"),
        ),
        "lay queries": (health, lay_queries("lay-nhs", domains.rows("field/health"))),
        "WikiQA": (_domain(domains, "wikiqa"), judged(domains, "answers/wikiqa")),
    }
    for name, (domain, queries) in sets.items():
        refused = []
        for at, half in enumerate((queries[::2], queries[1::2])):
            folder = domains.work / "thinned" / f"{domain.name}-{at}"
            thinned = without(domain, pages_of(half), folder)
            refused += [not _is_good(thinned, each) for each in half]
        yield f"Uncovered queries that aren't good: {name}", fmean(refused)
        yield f"Covered queries that are good: {name}", fmean(_is_good(domain, x) for x in queries)


def cards(domains):
    domain = _domain(domains, "wikiqa")
    asked = [row for row in domains.rows("answers/wikiqa/queries") if is_measured(row)]
    answerable = [row for row in asked if row["answers"]]
    yield from _card_figures("WikiQA", domain, answerable)
    given = (domain.answer(row["text"]) is not None for row in asked if not row["answers"])
    yield "Unanswerable questions with a card: WikiQA", fmean(given)
    firsts = ((row, domain.search(row["text"], limit=1).hits) for row in answerable)
    held = (bool(hits) and holds_answer(row, hits[0].id, hits[0].snippet) for row, hits in firsts)
    yield "First snippets that hold the answer: WikiQA", fmean(held)


def other_cards(domains):
    """Too slow for the gate."""
    asked = domains.rows("answers/covid-qa/queries")[::_COVID]
    yield from _card_figures("COVID-QA", _domain(domains, "covid-qa"), asked)
    pages = {x.text: min(x.relevant) for x in judged(domains, "answers/openstax-biology")}
    asked = [
        row | {"answers": [{"doc": pages[row["text"]], "text": row["reference_answers"][0]}]}
        for row in domains.rows("answers/openstax-biology/queries")
        if row["verbatim"]
    ]
    yield from _card_figures("OpenStax", _domain(domains, "openstax-biology"), asked)


def by_ear(domains):
    kept = []
    for row in written("by-ear"):
        name = row["corpus"].split("/")[1]
        domain = domains.made(name, domains.data / f"{row['corpus']}.jsonl")
        first = domain.search(row["query"], limit=1).hits[0].id
        kept.append(first in (hit.id for hit in domain.search(row["spelt"], limit=3).hits))
    yield "Queries spelt by ear that keep their first page", fmean(kept)


def is_measured(row):
    """Whether a question of WikiQA's is on the half of its pages that cards aren't fitted on."""
    return bool(crc32((row.get("about") or row["answers"][0]["doc"]).encode()) % 2)


def holds_answer(row, page, text):
    """Whether it has a marked answer whole or, since a snippet is short, 150 characters of one."""
    text = _squeezed(text)
    return any(x["doc"] == page and _squeezed(x["text"][:150]) in text for x in row["answers"])


def _card_figures(name, domain, asked):
    found, seconds = [], []
    domain.answer(f"{asked[0]['text']} ?")  # which loads the models
    for row in asked:
        start = time.process_time()
        found.append((row, domain.answer(row["text"], 4)))
        seconds.append(time.process_time() - start)
    given = [holds_answer(row, card.page.id, card.text) for row, card in found if card]
    yield f"Answerable questions with a card: {name}", len(given) / len(found)
    yield f"Cards that hold the answer: {name}", fmean(given)
    yield f"A card's median seconds of processor time: {name}", median(seconds)
    yield f"A card's most seconds of processor time: {name}", max(seconds)


def _domain(domains, name):
    return domains.made(name, domains.data / "answers" / name / "corpus.jsonl")


def _is_good(domain, query):
    return domain.search(query.text, limit=0).coverage == "good"


def _squeezed(text):
    return "".join(filter(str.isalnum, text.lower()))

"""The domains that coverage and cards are fitted on, each at several sizes.

Labels come free: a query is uncovered once its pages are gone. The gate measures on none of these.
"""

import random
import re
from typing import NamedTuple

from benchmarks.quality.search import collection
from benchmarks.quality.thinning import Asked, judged, lay_queries, pages_of, without

_QUERIES = 300  # of a set
_SIZES = (120, 24, 6)  # pages, since a teacher's folder is small


class Subject(NamedTuple):
    name: str
    field: str  # Another field's queries are on another subject.
    domain: object
    queries: list


class Stage(NamedTuple):
    subject: Subject
    domain: object
    kept: set  # its pages' ids


def subjects(domains):
    def made(name, file):
        return domains.made(name, domains.data / f"{file}.jsonl")

    nih = lay_queries("lay-nih", domains.rows("domains/medicine-consumer"))
    yield Subject("NIH", "life", made("nih", "domains/medicine-consumer"), nih)
    for name, field in ("cranfield", "flight"), ("scifact", "life"), ("swefaq", "sv"):
        yield Subject(name, field, collection(domains, name), judged(domains, f"relevance/{name}"))
    for name, field in ("squad2-dev-half", "general"), ("xquad-en", "general"):
        domain = made(name, f"answers/{name}/corpus")
        yield Subject(name, field, domain, _sample(judged(domains, f"answers/{name}")))
    for name, field in ("sociology", "society"), ("biology", "life"):
        domain = made(f"{name}-book", f"glossaries/{name}/pages")
        yield Subject(name, field, domain, _sample([*_terms(domains, name)]))


def stages(domains, subject):
    """The whole domain, then without the pages of half the queries, then smaller and smaller."""
    chance, domain = random.Random(subject.name), subject.domain
    kept = {page.id for page in domain.pages()}
    yield Stage(subject, domain, kept)
    shuffled, gone = chance.sample(subject.queries, len(subject.queries)), set()
    for each in shuffled[::2]:
        if len(more := gone | pages_of([each])) < len(kept) / 2:
            gone = more
    for size in (len(kept), *(each for each in _SIZES if each < len(kept) / 3)):
        asked = pages_of(shuffled)
        ordered = chance.sample(sorted(kept - gone), len(kept - gone))
        ordered.sort(key=lambda page: page not in asked)
        smaller = set(ordered[:size])
        domain = without(
            domain, kept - smaller, domains.work / "thinned" / f"{subject.name}-{size}"
        )
        yield Stage(subject, domain, kept := smaller)


def _terms(domains, book):
    """A book's glossary terms. Any page that uses one twice may be said to cover it."""
    texts = {r["id"]: r["text"].lower() for r in domains.rows(f"glossaries/{book}/pages")}
    for at, row in enumerate(domains.rows(f"glossaries/{book}/terms")):
        term = re.sub(r" \(.*", "", row["term"].lower())
        if texts.get(row["page"], "").count(term) >= 2:
            related = frozenset(page for page, text in texts.items() if text.count(term) >= 2)
            yield Asked(term if at % 3 else f"what is {term}", frozenset([row["page"]]), related)


def _sample(queries):
    return random.Random(0).sample(queries, min(len(queries), _QUERIES))

"""Search: slider fit, nDCG@10 with and without a level, and good pages for readers' queries."""

import csv
import math
import re
from collections import defaultdict
from statistics import fmean
from zlib import crc32

SETS = {
    "LiveQA, as written": ("liveqa", "queries"),
    "LiveQA, summarised": ("liveqa", "queries-summarised"),
    "Cranfield": ("cranfield", "queries"),
    "SciFact, sampled": ("scifact", "queries"),
    "SweFAQ": ("swefaq", "queries"),
}
LEVELS = (2, 4, 6)
TOP = 5
PATIENT = 2  # the level at which patients' questions are asked again
SAMPLED = 5  # Of SciFact's abstracts that answer no query, one in so many is kept.


def slider(domains):
    """The share of the top five that is on topic, and whose book is within one level."""
    for subject in "math", "biology":
        queries = (domains.data / "queries" / f"{subject}.txt").read_text().splitlines()
        cases = slider_cases(domains.rows(f"domains/{subject}"), queries)
        yield f"Slider fit: {subject}", slider_fit(domains.textbooks(subject), cases)


def slider_cases(rows, queries):
    """Each query and level that five pages fit, with the ids of those that do.

    A page is on topic if the query, or its plural, is in its title or three times in its text.
    """
    for query in queries:
        plural = re.sub(r"y$", "ie", query) + "e?s"
        mention = re.compile(rf"\b(?:{query}|{plural})\b", re.IGNORECASE)
        on_topic = [
            row
            for row in rows
            if mention.search(row["title"]) or len(mention.findall(row["text"])) >= 3
        ]
        for level in LEVELS:
            fitting = {row["id"] for row in on_topic if abs(row["level"] - level) <= 1}
            if len(fitting) >= TOP:
                yield query, level, fitting


def slider_fit(domain, cases):
    return fmean(
        sum(hit.id in fitting for hit in domain.search(query, level, TOP).hits) / TOP
        for query, level, fitting in cases
    )


def relevance(domains):
    for title, (name, file) in SETS.items():
        domain, queries = (
            collection(domains, name),
            judged_queries(domains, f"relevance/{name}", file),
        )
        yield f"nDCG@10: {title}", mean_ndcg(domain, queries)
        if name == "liveqa":
            yield f"nDCG@10 at level {PATIENT}: {title}", mean_ndcg(domain, queries, PATIENT)


def collection(domains, name):
    rows = domains.rows(f"relevance/{name}/corpus")
    if name == "scifact":
        judged = {x for _, gains in judged_queries(domains, "relevance/scifact") for x in gains}
        rows = [r for r in rows if r["_id"] in judged or not crc32(r["_id"].encode()) % SAMPLED]
    return domains.made(name, rows, language="sv" if name == "swefaq" else "en")


def judged_queries(domains, folder, file="queries"):
    """Each query that has a relevant page, with the gain of each relevant page."""
    gains = defaultdict(dict)
    for line in (domains.data / folder / "qrels.tsv").read_text().splitlines()[1:]:
        query, page, gain = line.split("\t")
        gains[query][page] = int(gain)
    queries = domains.rows(f"{folder}/{file}")
    return [(row["text"], gains[row["_id"]]) for row in queries if any(gains[row["_id"]].values())]


def mean_ndcg(domain, queries, level=None):
    def discounted(values):
        return sum(gain / math.log2(place + 2) for place, gain in enumerate(values[:10]))

    return fmean(
        discounted([gains.get(hit.id, 0) for hit in domain.search(query, level).hits])
        / discounted(sorted(gains.values(), reverse=True))
        for query, gains in queries
    )


def field(domains):
    yield "Field queries with a good page in the top three", fmean(good_in_field(domains))


def good_in_field(domains):
    lines = (domains.data / "field" / "queries.tsv").read_text(encoding="utf-8").splitlines()
    for row in csv.DictReader(lines, delimiter="\t"):
        domain = domains.made(row["corpus"], domains.data / "field" / f"{row['corpus']}.jsonl")
        hits = domain.search(row["query"], float(row["level"]), 3).hits
        yield any(re.search(row["good_title"], hit.title, re.IGNORECASE) for hit in hits)

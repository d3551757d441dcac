"""A Request in OpenSearch's query language. `scoring.py` says what it must come to."""

import math
from collections.abc import Iterable, Mapping
from typing import Any

from readladder.indexer.index.interface import Phrase, QueryVariant, SearchRequest
from readladder.indexer.index.opensearch.schema import form_term, pair_term
from readladder.indexer.index.scoring import needed_weight

Clause = dict[str, Any]

# `scoring.closeness`. The numbers are parameters, so a node compiles this once.
_CLOSENESS = """
double level = doc['level'].value;
if (level == 0) { return params.unrated; }
double excess = level - (double) params.level;
excess /= excess > 0 ? (double) params.harder_width : (double) params.easier_width;
double floor = (double) params.floor;
return floor + (1 - floor) * Math.exp(-0.5 * excess * excess);
"""
_MOST_PAIRED = 20  # stems; with more, pairing them takes too many clauses
_GRAINS = 2**22  # in a variant's weight. Whole numbers add up exactly in Lucene's floats.


def search_body(request: SearchRequest, idfs: Mapping[str, float], share: float) -> Clause:
    """`idfs` has those of the request's stems that some page has."""
    query = _matches(request, idfs, share)
    if request.curve and request.depth:
        curve = {name: float(value) for name, value in request.curve._asdict().items()}
        script = {"script": {"source": _CLOSENESS, "params": curve}}
        query = {"function_score": {"query": query, "script_score": script}}
    body = {
        "query": query,
        "size": request.depth,
        "sort": ["_score", "page"],
        "stored_fields": "_none_",
        "track_total_hits": False,
        "aggs": {"steps": {"terms": {"field": "step", "size": 8}}},
    }
    if request.steps != range(8):
        body["post_filter"] = {"terms": {"step": list(map(str, request.steps))}}
    return body


def _matches(request: SearchRequest, idfs: Mapping[str, float], share: float) -> Clause:
    variants = [w for w in request.variants if not w.stems or not idfs.keys().isdisjoint(w.stems)]
    if not variants:
        return {"match_none": {}}  # Asked all the same, so that a lost index always shows.
    # Aliases change a few words of the query. What all variants share is scored only once.
    boosts = [_boosts(variant, idfs) for variant in variants]
    shared = {t: boost for t, boost in boosts[0].items() if all(b.get(t) == boost for b in boosts)}
    alternatives: list[Clause] = [
        {
            "bool": {
                "filter": [_holding(variant, idfs, share), *map(_phrase, variant.phrases)],
                "should": _terms(item for item in own.items() if item[0] not in shared),
            }
        }
        if variant.stems
        else {"match_all": {}}
        for variant, own in zip(variants, boosts, strict=True)
    ]
    barred = [*map(_phrase, request.excluded)]
    if request.excluded_sites:
        barred.append({"terms": {"sites": request.excluded_sites}})
    return {
        "bool": {
            "must": {"dis_max": {"queries": alternatives}},
            "should": _terms(shared.items()),
            "filter": [{"terms": {"sites": request.sites}}] if request.sites else [],
            "must_not": barred,
        }
    }


def _boosts(variant: QueryVariant, idfs: Mapping[str, float]) -> dict[str, float]:
    forms, pairs = variant.forms.items(), variant.pairs.items()
    return {
        **{stem: 1.0 for stem in variant.stems if stem in idfs},
        **{form_term(*form): boost for form, boost in forms if form[0] in idfs},
        **{pair_term(*pair): boost for pair, boost in pairs if idfs.keys() >= set(pair)},
    }


def _holding(variant: QueryVariant, idfs: Mapping[str, float], share: float) -> Clause:
    """The pages that hold more than this share of the variant's weight."""
    stems = sorted((stem for stem in variant.stems if stem in idfs), key=lambda s: -idfs[s])
    grain = sum(idfs[stem] for stem in stems) / _GRAINS
    weights = [math.ceil(idfs[stem] / grain) for stem in stems]
    needed = math.ceil(needed_weight(weights, share))
    candidates, exact = _candidates(stems, weights, needed)
    if exact:
        return candidates
    return {
        "function_score": {
            "query": candidates,
            "functions": [
                {"filter": {"term": {"terms": stem}}, "weight": weight}
                for stem, weight in zip(stems, weights, strict=True)
            ],
            "score_mode": "sum",
            "boost_mode": "replace",
            "min_score": needed,
        }
    }


def _candidates(stems: list[str], weights: list[int], needed: int) -> tuple[Clause, bool]:
    """A quick query that every match passes, and whether nothing else does.

    A match's rarest stem is one of the leading ones. Where that isn't enough, its next is one of
    those that lead the rest.
    """
    leading = _leading(weights, needed)
    if weights[leading - 1] >= needed or len(stems) > _MOST_PAIRED:
        return _any_of(stems[:leading]), weights[leading - 1] >= needed
    branches, exact = [], True
    for rest, weight in enumerate(weights[:leading], 1):
        parts = [_any_of(stems[rest - 1 : rest])]
        if (lacking := needed - weight) > 0:
            end = rest + _leading(weights[rest:], lacking)
            parts.append(_any_of(stems[rest:end]))
            exact &= weights[end - 1] >= lacking
        branches.append({"bool": {"filter": parts}})
    return {"bool": {"should": branches}}, exact


def _leading(weights: list[int], needed: int) -> int:
    """How many of the first weights must go for the others to fall short."""
    return next(n for n in range(1, len(weights) + 1) if sum(weights[n:]) < needed)


def _any_of(stems: list[str]) -> Clause:
    return {"terms": {"terms": stems}} if stems[1:] else {"term": {"terms": stems[0]}}


def _terms(boosts: Iterable[tuple[str, float]]) -> list[Clause]:
    return [{"term": {"terms": {"value": term, "boost": boost}}} for term, boost in boosts]


def _phrase(stems: Phrase) -> Clause:
    if len(stems) <= 2:  # These are terms, so no position need be read.
        return {"term": {"terms": stems[0] if len(stems) == 1 else pair_term(*stems)}}
    return {"match_phrase": {"stems": " ".join(stems)}}

"""A request in OpenSearch's query language. `scoring.py` says what it must come to.

Matches come back through an aggregation, as two lists from each shard. As hits they would cost
ten times as much, and would have to be paged.
"""

from typing import Any

from readladder.indexer.index.interface import Clause, Phrase, SearchRequest
from readladder.indexer.index.opensearch.schema import pair_term

Query = dict[str, Any]

_MAP = "state.sections.add(doc['section'].value); state.scores.add((float) _score);"
# A shard's best is no higher than the index's, so it drops nothing that the searcher needs.
_COMBINE = """
float best = 0;
for (float score : state.scores) { if (score > best) { best = score; } }
def kept = ['sections': [], 'scores': []];
double least = best * (double) params.floor;
for (int at = 0; at < state.scores.size(); at++) {
  if (state.scores[at] >= least) {
    kept.sections.add(state.sections[at]); kept.scores.add(state.scores[at]);
  }
}
return kept;
"""


def search_body(request: SearchRequest) -> Query:
    """The reply has the sections above the floor in `strong`, and the others in `covering`."""
    clauses = [*map(_scored, request.clauses)]
    weights = [
        {"filter": _any_of(clause), "weight": clause.weight}
        for clause in request.clauses
        if clause.weight
    ]
    covering = {
        "function_score": {
            # Without it, a section that holds none of them would have a score of 1.
            "query": {"bool": {"should": [each["filter"] for each in weights] or _NOTHING}},
            "functions": weights,
            "score_mode": "sum",
            "boost_mode": "replace",
            "min_score": request.needed,
        }
    }
    return _body(
        {"bool": {"should": clauses or _NOTHING}},
        strong=_listed(request.floor),
        covering={"filter": covering, "aggs": {"all": _listed(0)}},
    )


def holding_body(phrase: Phrase) -> Query:
    return _body({"constant_score": {"filter": _phrase(phrase)}}, strong=_listed(0))


_NOTHING: Query = {"match_none": {}}  # Asked all the same, so that a lost index always shows.


def _body(query: Query, **aggregations: Query) -> Query:
    return {"query": query, "size": 0, "track_total_hits": False, "aggs": aggregations}


def _listed(floor: float) -> Query:
    return {
        "scripted_metric": {
            "params": {"floor": float(floor)},
            "init_script": "state.sections = []; state.scores = [];",
            "map_script": _MAP,
            "combine_script": _COMBINE,
            "reduce_script": "return states;",
        }
    }


def _scored(clause: Clause) -> Query:
    def scored(phrase: Phrase, boost: float) -> Query:
        term = {"term": {"terms": {"value": _term(phrase[:2]), "boost": boost}}}
        return {"bool": {"must": term, "filter": _phrase(phrase)}} if phrase[2:] else term

    return {"dis_max": {"queries": [scored(*each) for each in clause.boosts.items()]}}


def _any_of(clause: Clause) -> Query:
    return {"bool": {"should": [*map(_phrase, clause.boosts)]}}


def _phrase(stems: Phrase) -> Query:
    if len(stems) <= 2:  # These are terms, so no position need be read.
        return {"term": {"terms": _term(stems)}}
    return {"match_phrase": {"stems": " ".join(stems)}}


def _term(stems: Phrase) -> str:
    return pair_term(*stems) if stems[1:] else stems[0]

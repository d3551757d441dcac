"""The two indexes of a build. Text is analysed here, so OpenSearch only splits it at spaces.

The draft takes each page's words, and gives back the term vectors that concepts are counted from.
A section's scores depend on the average length of all of them, so the index that is searched is
loaded afterwards, with a document for each section, and the draft is dropped.
"""

from typing import Any

GAP_TOKEN = "_"  # takes up a position and is then dropped; no word has this sign

HALF_SATURATION = 4000
"""The frequency at which a term of the `terms` field earns half of what it can.

Each frequency is scaled by this over its section's norm. That gives `scoring.py`'s saturation, free
of the one byte in which Lucene keeps a length.
"""
_SATURATION = f"return query.boost * doc.freq / (doc.freq + {HALF_SATURATION}.0);"


def pair_term(first: str, second: str) -> str:
    return f"{first}~{second}"


def draft_index(shards: int, replicas: int) -> dict[str, Any]:
    """A token of `words` is the digit of its Zone, then the word."""
    words = {"type": "text", "analyzer": "run", "norms": False, "term_vector": "with_positions"}
    return _index(shards, replicas, {"words": words})


def search_index(shards: int, replicas: int) -> dict[str, Any]:
    return _index(
        shards,
        replicas,
        {
            "terms": {
                "type": "text",
                "analyzer": "weighed",
                "index_options": "freqs",
                "norms": False,
                "similarity": "saturation",
            },
            "stems": {"type": "text", "analyzer": "run", "norms": False},  # for phrases
            "section": {"type": "integer", "index": False},
        },
    )


def _index(shards: int, replicas: int, fields: dict[str, Any]) -> dict[str, Any]:
    return {
        "settings": {
            "number_of_shards": shards,
            "number_of_replicas": replicas,
            "refresh_interval": -1,
            "similarity": {"saturation": {"type": "scripted", "script": {"source": _SATURATION}}},
            "analysis": {
                "tokenizer": {"spaces": {"type": "whitespace", "max_token_length": 1024}},
                "filter": {"gaps": {"type": "stop", "stopwords": [GAP_TOKEN]}},
                "analyzer": {
                    "run": {"tokenizer": "spaces", "filter": ["gaps"]},
                    "weighed": {"tokenizer": "spaces", "filter": ["delimited_term_freq"]},
                },
            },
        },
        "mappings": {"dynamic": "strict", "_source": {"enabled": False}, "properties": fields},
    }

"""The two indexes of a build. Text is analysed here, so OpenSearch only splits it at spaces.

The draft takes each page's words, and gives back the term vectors that concepts are counted from.
The levels follow from those counts. Lucene can't change one field of a document, so the index that
is searched is loaded afterwards, once, and the draft is dropped.
"""

from typing import Any

GAP_TOKEN = "_"  # takes up a position and is then dropped; no word has this sign
EVERY_PAGE = "*"  # a term of each page, since Lucene's IDF counts only pages that have some

HALF_SATURATION = 4000
"""The `terms` field's k1. Its b is 0, and each frequency is scaled by this over the page's norm.

That is `scoring.py`'s BM25, free of the one byte in which Lucene keeps a page's length.
"""


def form_term(stem: str, form: str) -> str:
    return f"{stem}={form}"


def pair_term(first: str, second: str) -> str:
    return f"{first}+{second}"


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
            "sites": {"type": "keyword", "doc_values": False},  # the host, and each name above it
            "page": {"type": "integer", "index": False},
            "level": {"type": "float", "index": False},  # 0 is unrated
            "step": {"type": "keyword"},
        },
    )


def _index(shards: int, replicas: int, fields: dict[str, Any]) -> dict[str, Any]:
    return {
        "settings": {
            "number_of_shards": shards,
            "number_of_replicas": replicas,
            "refresh_interval": -1,
            "max_result_window": 2**31 - 1,  # search.max_depth is the limit
            "similarity": {"saturation": {"type": "BM25", "k1": HALF_SATURATION, "b": 0}},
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

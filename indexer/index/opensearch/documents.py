"""From pages to bulk requests, and from replies to term vectors: the tasks that workers run."""

import json
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from readladder.core.arrays import Array
from readladder.indexer.index.interface import form_term
from readladder.indexer.index.opensearch.schema import GAP_TOKEN, HALF_SATURATION, pair_term
from readladder.indexer.index.scoring import ZONE_WEIGHTS
from readladder.indexer.index.term_vectors import TermVectors, Zone
from readladder.indexer.store.records import Record
from readladder.text.words import form, stem


class Drafted(NamedTuple):
    items: list[bytes]
    lengths: Array  # of each section, in words weighted by zone


class Batch(NamedTuple):
    """Pages with consecutive numbers."""

    first: int
    records: Sequence[Record]
    section_bounds: Array  # the catalog's, for these pages


def draft_items(batch: Batch, language: str) -> Drafted:
    text = _analysed(batch.records, language)
    spelt = [[GAP_TOKEN, *(f"{zone:d}{word}" for word in text.vocabulary[1:])] for zone in Zone]
    tokens = np.array(spelt, object)[text.zones, text.words]
    items = [
        _item(number, {"words": " ".join(tokens[slots].tolist())})
        for number, slots in enumerate(_rows(text), batch.first)
    ]
    text = text.sectioned(batch.section_bounds)
    return Drafted(items, np.add.reduceat(_weights(text), text.bounds[:-1], dtype=np.int64))


def search_items(normed: tuple[Batch, Array], language: str) -> list[bytes]:
    """An item for each section, given each one's length norm."""
    batch, norms = normed
    text = _analysed(batch.records, language).sectioned(batch.section_bounds)
    stems = [stem(word, language) or GAP_TOKEN for word in text.vocabulary]
    forms = [form_term(stem(word, language), form(word, language)) for word in text.vocabulary]
    stem_at, form_at = np.array([stems, forms], object)[:, text.words]
    weights = _weights(text)
    items = []
    for number, slots, norm in zip(text.pages.tolist(), _rows(text), norms.tolist(), strict=True):
        run = stem_at[slots].tolist()
        frequencies = _frequencies(run, form_at[slots].tolist(), weights[slots].tolist())
        fields = {"terms": _weighed(frequencies, norm), "stems": " ".join(run), "section": number}
        items.append(_item(number, fields))
    return items


def vectors_in(reply: str) -> TermVectors:
    """The term vectors in a reply from the draft."""
    documents = json.loads(reply)["docs"]
    pages = [each["term_vectors"].get("words", {}).get("terms", {}) for each in documents]
    terms = [term for page in pages for term in page]
    places = [found["tokens"] for page in pages for found in page.values()]
    return TermVectors.from_columns(
        [int(each["_id"]) for each in documents],
        np.arange(len(pages)).repeat([*map(len, pages)]),
        np.array([int(term[0]) for term in terms], np.uint8),
        [term[1:] for term in terms],
        np.fromiter(map(len, places), np.intp),
        np.array([token["position"] for tokens in places for token in tokens], np.intp),
    )


def _analysed(records: Sequence[Record], language: str) -> TermVectors:
    return TermVectors.of(map(Record.page, records), range(len(records)), language)


def _rows(text: TermVectors) -> Iterator[slice]:
    return (slice(start, end) for start, end in pairwise(text.bounds.tolist()))


def _weights(text: TermVectors) -> Array:
    return np.asarray(np.array(ZONE_WEIGHTS, np.uint8)[text.zones] * (text.words != 0))


def _frequencies(stems: list[str], forms: list[str], weights: list[int]) -> dict[str, int]:
    """A section's last slot is a gap, so each of its words has a slot after it."""
    found: dict[str, int] = {}
    count = found.get
    for own, variant, weight, following in zip(stems, forms, weights, stems[1:], strict=False):
        if weight:
            found[own] = count(own, 0) + weight
            found[variant] = count(variant, 0) + weight
            if following != GAP_TOKEN:
                pair = pair_term(own, following)
                found[pair] = count(pair, 0) + weight
    return found


def _weighed(frequencies: dict[str, int], norm: float) -> str:
    """Lucene refuses a field whose frequencies add up to 2**31, as a huge table's might."""
    scale = min(HALF_SATURATION / norm, 2**30 / (sum(frequencies.values()) + 1))
    endings = {each: f"|{max(round(each * scale), 1)}" for each in set(frequencies.values())}
    return " ".join([term + endings[each] for term, each in frequencies.items()])


def _item(number: int, fields: object) -> bytes:
    """`create` makes a second delivery harmless: it is turned away, and no count changes."""
    return f'{{"create":{{"_id":"{number}"}}}}\n{json.dumps(fields)}\n'.encode()

"""A second opinion on each definition: whether a cross-encoder takes it for what its concept is."""

import struct
from collections.abc import Sequence
from concurrent.futures import Executor
from functools import partial

import numpy as np
from scipy.special import expit, logit

from readladder.core.arrays import Array
from readladder.core.fitted import Weights, regressions
from readladder.core.page import text_of
from readladder.core.tasks import Progress, batched, streamed
from readladder.indexer.cache import Shelf
from readladder.indexer.catalog.pages import Catalog
from readladder.indexer.meaning.cache import digest_of
from readladder.indexer.meaning.encoder import cross_encoder_of
from readladder.indexer.meaning.model import Model
from readladder.ranker.explanations.candidates import Candidates
from readladder.ranker.explanations.definitions import WEIGHTS

_BATCH = 128
_SCORE = struct.Struct("<f")


def read_chances(
    found: Candidates,
    names: Sequence[str],
    catalog: Catalog,
    model: Model,
    cache: Shelf,
    executor: Executor,
    progress: Progress,
) -> Array:
    """The candidates' chances once the model has read them. A glossary's entry isn't read."""
    chances, doubted = found.chances.copy(), np.flatnonzero(found.chances < 1)
    pairs = [
        (names[concept], text_of(catalog.section(section)[1][block:])[start:end])
        for concept, (section, block, start, end) in zip(
            found.concepts[found.rows[doubted]], found.quotations[doubted].tolist(), strict=True
        )
    ]
    digests = [digest_of(model, "\n".join(each)) for each in pairs]
    cache.keep_only(digests)
    known = cache.among(digests)
    wanted = {key: pair for key, pair in zip(digests, pairs, strict=True) if key not in known}
    keys, total = iter(wanted), len(known) + len(wanted)
    for _, future in streamed(executor, partial(scores, model), batched(wanted.values(), _BATCH)):
        packed = {next(keys): _SCORE.pack(score) for score in future.result()}
        cache.put(packed.items())
        known |= packed
        progress("Reading definitions", len(known), total)
    read = np.array([_SCORE.unpack(known[key])[0] for key in digests])
    chances[doubted] = weighed(chances[doubted], read, regressions(WEIGHTS)["read"])
    return chances


def scores(model: Model, pairs: Sequence[tuple[str, str]]) -> list[float]:
    """For each term and sentence. It can run in a worker, on any machine that has the model."""
    reader = cross_encoder_of(model.here())
    return [reader.score(f"what is {term}", sentence) for term, sentence in pairs]


def weighed(chances: Array, read: Array, weights: Weights) -> Array:
    odds = weights["by words"] * logit(chances) + weights["score"] * read + weights["bias"]
    return np.asarray(expit(odds))

"""Passages' vectors in the cache: a byte a dimension, by the digest of the model and the text."""

from hashlib import blake2b

import numpy as np

from readladder.core.arrays import Array
from readladder.indexer.meaning.model import Model


def digest_of(model: Model, text: str) -> int:
    hashed = blake2b((model.digest + text).encode(errors="replace"), digest_size=8)
    return int.from_bytes(hashed.digest(), signed=True)


def quantised(vectors: Array) -> Array:
    """Each row's direction, in a byte a dimension."""
    largest = np.abs(vectors).max(axis=1, keepdims=True)
    return np.asarray(np.rint(127 * vectors / np.maximum(largest, 1e-9)), np.int8)

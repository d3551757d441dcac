"""The two uses of a model: from a text to a unit vector, and from a pair of texts to a score."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from readladder.core.arrays import Array
from readladder.core.errors import Unavailable
from readladder.indexer.meaning.conventions import Conventions, conventions_of
from readladder.indexer.meaning.model import Model
from readladder.indexer.meaning.network import Network, network_of


@dataclass(frozen=True)
class Encoder:
    network: Network
    conventions: Conventions

    def encode(self, passage: str) -> Array:
        return self._pooled(self.conventions.passage_prefix + passage)

    def encode_query(self, query: str) -> Array:
        return self._pooled(self.conventions.query_prefix + query)

    def _pooled(self, text: str) -> Array:
        output = self.network.run(text)
        tokens = output.reshape(-1, output.shape[-1])
        return unit(tokens[0] if self.conventions.by_first_token else tokens.mean(axis=0))


@dataclass(frozen=True)
class CrossEncoder:
    network: Network

    def score(self, question: str, passage: str) -> float:
        """The log-odds that the passage answers the question."""
        return float(self.network.run(question, passage).item())


def encoder_of(model: Model) -> Encoder:
    conventions, network = conventions_of(model.name, model.folder), network_of(model)
    if network.gives_one_score:
        raise Unavailable(f"{model.title} scores pairs of texts, and is no sentence model")
    return Encoder(network, conventions)


def cross_encoder_of(model: Model) -> CrossEncoder:
    if not (network := network_of(model)).gives_one_score:
        raise Unavailable(f"{model.title} gives no score for a pair of texts, as an answer needs")
    return CrossEncoder(network)


def encode_texts(model: Model, texts: Sequence[str], fetch: bool = False) -> Array:
    """A row for each passage. It can run in a worker, on any machine that has the model."""
    return np.array([*map(encoder_of(model.here(fetch)).encode, texts)], np.float32)


def unit(vectors: Array) -> Array:
    """Each row at length 1. A row of zeros stays so."""
    lengths = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return np.asarray(vectors / np.maximum(lengths, 1e-9), np.float32)

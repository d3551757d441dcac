"""Generated corpora whose true levels are known."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from readladder.core.concept import Concept
from readladder.core.scale import bounded
from readladder.indexer.concepts.mentions import Mentions
from readladder.ranker.alike import Alike
from readladder.ranker.levels.methods import levels_by


@dataclass(frozen=True)
class Corpus:
    start: np.ndarray
    counts: np.ndarray
    truth: np.ndarray | None = None
    sources: np.ndarray | None = None
    alike: Alike | None = None

    def levels(self, pins=None, method="default"):
        counts = sparse.csr_array(np.array(self.counts, np.int32))
        none = sparse.csr_array(counts.shape, dtype=np.int32)
        mentions = Mentions(counts, none, none, np.ones(counts.shape[1], bool))
        concepts = [Concept("eigenvalue")] * counts.shape[1]
        start = np.array(self.start, np.float32)
        return levels_by(
            method, start, mentions, concepts, "en", pins, None, self.sources, self.alike
        )


def textbooks(pages=600, low=1.5, high=6.5, bias=0.0, seed=0):
    """Pages use concepts up to their own level, and their language is a noisy sign of it."""
    random = np.random.default_rng(seed)
    truth, concepts = random.uniform(low, high, pages), np.linspace(low - 1, high, 120)
    below = truth[:, None] - concepts
    counts = (below >= 0) & (random.random(below.shape) < np.where(below < 1, 0.4, 0.05))
    return Corpus(bounded(truth + bias + random.normal(0, 0.7, pages)), counts, truth)


def books(levels, pages=60, bias=0.0):
    """A source at each level, with no concepts. Its pages' language is a noisy sign of it."""
    truth, sources = np.repeat(levels, pages), np.repeat(np.arange(len(levels)), pages)
    start = bounded(truth + bias + np.random.default_rng(0).normal(0, 0.6, len(truth)))
    return Corpus(start, np.zeros((len(truth), 1)), truth, sources)

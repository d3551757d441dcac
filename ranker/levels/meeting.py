"""A concept's level: where a reader first meets it."""

from indexer.arrays import Array
from indexer.mentions import Mentions
from ranker.levels.anchored import edges_of, soft_mean


def first_met(mentions: Mentions, scores: Array) -> Array:
    return soft_mean(edges_of(mentions.counts).T, scores, -2.0)

"""Zhao & Kan's Algorithms 1 to 4 step by step, on networkx, in exact fractions."""

import math
from fractions import Fraction

import networkx as nx
import numpy as np
from scipy import sparse


def random_corpus(seed, pages=None, concepts=None):
    """Counts and Flesch scores. Sparse draws leave pages and concepts with no edge."""
    random = np.random.default_rng(seed)
    shape = pages or random.integers(1, 25), concepts or random.integers(1, 15)
    counts = random.integers(1, 6, shape) * (random.random(shape) < random.uniform(0.05, 0.5))
    return sparse.csr_array(counts), random.uniform(0, 100, shape[0])


def construct_graph(counts):
    graph = nx.Graph()
    for (page, concept), count in np.ndenumerate(counts.toarray()):
        if count:
            graph.add_edge(("page", page), ("concept", concept))
    return graph


def mean_of_neighbours(graph, scores, node):
    known = [scores[other] for other in graph[node] if other in scores]
    return sum(known) / len(known) if known else None


def initialize(graph, flesch):
    scores = {node: Fraction(flesch[node[1]]) for node in graph if node[0] == "page"}
    for node in graph:
        if node[0] == "concept":
            scores[node] = mean_of_neighbours(graph, scores, node)
    return scores


def iterate(graph, scores):
    return {node: mean_of_neighbours(graph, scores, node) + scores[node] for node in graph}


def convert(scores):
    pages = {node: score for node, score in scores.items() if node[0] == "page"}
    return {
        node: sum(other < score for other in pages.values())
        + (sum(other == score for other in pages.values()) + 1) / 2
        for node, score in pages.items()
    }


def change(scores, new_scores):
    rank, new_rank = convert(scores), convert(new_scores)
    return math.sqrt(sum((new_rank[node] - rank[node]) ** 2 for node in rank) / max(len(rank), 1))


def settle(graph, scores):
    """The final scores, and the number of rounds."""
    threshold = max(sum(node[0] == "page" for node in graph), 1) / 200
    for rounds in range(1, 101):
        scores, before = iterate(graph, scores), scores
        if change(before, scores) < threshold:
            return scores, rounds
    return scores, 100


def top_by_tf_idf(counts, share):
    table = counts.toarray()
    merit = {
        concept: column.sum() * math.log(len(table) / np.count_nonzero(column))
        for concept, column in enumerate(table.T)
        if column.any()
    }
    kept = sorted(merit.values(), reverse=True)[: math.ceil(Fraction(str(share)) * len(merit))]
    return {concept for concept in merit if merit[concept] >= kept[-1]}

"""A build's graph of pages and concepts as GraphML, for Gephi, Cytoscape or networkx."""

import re
from pathlib import Path

import networkx as nx

from readladder.core.files import atomic
from readladder.indexer.concepts.treatment import EXPLAINS
from readladder.ranker.build import Build

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def write_graphml(build: Build, path: Path) -> None:
    with atomic(path) as draft:
        nx.write_graphml(networkx_graph(build), draft, named_key_ids=True)


def networkx_graph(build: Build) -> nx.Graph:
    """Pages and concepts, with an edge wherever a page mentions a concept."""
    graph = nx.Graph()
    page_nodes = {}
    for number in build.catalog.shown.nonzero()[0].tolist():
        page = build.page_summary(number)
        facts = _attributes(
            label=page.title, page_id=page.id, url=page.url, source=page.source, level=page.level
        )
        page_nodes[number] = f"page:{page.key}"
        graph.add_node(page_nodes[number], kind="page", **facts)
    for number in range(len(build.graph)):
        concept = build.graph.summary(number)
        facts = _attributes(label=concept.concept, level=concept.level, pages=concept.pages)
        graph.add_node(node := f"concept:{number}", kind="concept", **facts)
        pages, treatments = build.graph.pages_of(number)
        for at, weight in zip(pages.tolist(), treatments.tolist(), strict=True):
            graph.add_edge(
                page_nodes[at], node, weight=round(weight, 2), explains=weight >= EXPLAINS
            )
    return graph


def _attributes(**values: object) -> dict[str, object]:
    """GraphML has no null, and XML no control characters."""
    return {
        name: _NOT_XML.sub("", value) if isinstance(value, str) else value
        for name, value in values.items()
        if value is not None
    }

"""A build's graph of pages and concepts as GraphML, for Gephi, Cytoscape or networkx."""

import re
from pathlib import Path
from typing import TYPE_CHECKING

import networkx as nx

from ranker.concepts.treatment import EXPLAINS

if TYPE_CHECKING:
    from ranker.build import Build

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def write_graphml(build: "Build", path: Path) -> None:
    graph = nx.Graph()
    nodes = []
    for number in range(len(build.catalog)):
        page = build.page_summary(number)
        nodes.append(f"page:{page.key}")
        facts = _attributes(
            label=page.title, page_id=page.id, url=page.url, source=page.source, level=page.level
        )
        graph.add_node(nodes[-1], kind="page", **facts)
    for number in range(len(build.graph)):
        concept, node = build.graph.summary(number), f"concept:{number}"
        facts = _attributes(label=concept.concept, level=concept.level, pages=concept.pages)
        graph.add_node(node, kind="concept", **facts)
        pages, treatments = build.graph.pages_of(number)
        for on, weight in zip(pages.tolist(), treatments.tolist(), strict=True):
            graph.add_edge(nodes[on], node, weight=round(weight, 2), explains=weight >= EXPLAINS)
    with path.open("wb") as file:
        nx.write_graphml(graph, file, named_key_ids=True)


def _attributes(**values: object) -> dict[str, object]:
    """GraphML has no null, and XML no control characters."""
    return {
        name: _NOT_XML.sub("", value) if isinstance(value, str) else value
        for name, value in values.items()
        if value is not None
    }

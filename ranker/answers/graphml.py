"""A build's graph of pages and concepts as GraphML, for Gephi, Cytoscape or networkx."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import networkx as nx

from readladder.indexer.concepts.treatment import EXPLAINS

if TYPE_CHECKING:
    from readladder.ranker.build import Build
    from readladder.ranker.graph.concept_graph import ConceptGraph

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class _Streamed(nx.Graph):  # type: ignore[misc]
    """A graph whose edges are read from the build as they are written.

    networkx would keep half a kilobyte for each, and a large domain has tens of millions.
    """

    source: "ConceptGraph"

    def edges(self, data: bool = True) -> Iterator[tuple[str, str, dict[str, object]]]:
        nodes = list(self)  # the pages, then the concepts
        for number, concept in enumerate(nodes[len(nodes) - len(self.source) :]):
            pages, treatments = self.source.pages_of(number)
            for page, weight in zip(pages.tolist(), treatments.tolist(), strict=True):
                facts = {"weight": round(weight, 2), "explains": weight >= EXPLAINS}
                yield nodes[page], concept, facts


def write_graphml(build: "Build", path: Path) -> None:
    graph = _Streamed()
    graph.source = build.graph
    for number in range(len(build.catalog)):
        page = build.page_summary(number)
        facts = _attributes(
            label=page.title, page_id=page.id, url=page.url, source=page.source, level=page.level
        )
        graph.add_node(f"page:{page.key}", kind="page", **facts)
    for number in range(len(build.graph)):
        concept = build.graph.summary(number)
        facts = _attributes(label=concept.concept, level=concept.level, pages=concept.pages)
        graph.add_node(f"concept:{number}", kind="concept", **facts)
    with path.open("wb") as file:
        try:
            nx.write_graphml_lxml(graph, file, named_key_ids=True)
        except BaseException:
            path.unlink()  # Half a graph would pass for a whole one.
            raise


def _attributes(**values: object) -> dict[str, object]:
    """GraphML has no null, and XML no control characters."""
    return {
        name: _NOT_XML.sub("", value) if isinstance(value, str) else value
        for name, value in values.items()
        if value is not None
    }

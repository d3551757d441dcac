import networkx as nx
import pytest

from readladder.core.concept import Concept
from readladder.core.errors import BadInput, NotFound
from readladder.ranker.answers.concept_detail import concept_detail
from readladder.ranker.answers.graphml import write_graphml
from tests.support.builds import build_of, page

CONCEPTS = {
    "slope": 2, "limit": 4, "derivative": 5, "derivatives": 5, "chain rule": 6, "tangent": 3,
    "triangle": 1, "angle": 1.5, "Unmet": None,
}  # fmt: skip
PAGES = {
    page("slope", "The slope of a hill is its gradient. A steep slope.", "Slope"): 2,
    page("limit 1", "A limit of a slope. The limit exists; each slope nears it.", "Limit"): 4,
    page("limit 2", "One slope after another slope has a limit.", "More on the limit"): 4,
    page("explains", "A derivative is a limit. That limit is a slope.", "The derivative"): 5,
    page("headed", "A derivative is a limit. Any derivative is a slope.", heading="Derivative"): 5,
    page("mentions", "We leave the derivative for later. " + "Much else. " * 30, "Preface"): 3,
    page("chain 1", "The chain rule gives a derivative of a derivative.", "Chain rule"): 6,
    page("chain 2", "Each derivative obeys the chain rule.", "Chain rule\x0b <&>"): 6.4,
    page("stub", "Derivative of a tangent.", "Derivative"): None,
    **{page(f"shape {n}", "A triangle has an angle.", "Triangle"): 1 for n in range(12)},
}


@pytest.fixture(scope="module")
def build(tmp_path_factory):
    concepts = [Concept(name, ("gradient",) if name == "slope" else ()) for name in CONCEPTS]
    levels = {f"page {each.id}": level for each, level in PAGES.items()}
    pages = [type(each)(f"page {each.id}", each.title, each.blocks) for each in PAGES]
    return build_of(tmp_path_factory.mktemp("build"), pages, levels | CONCEPTS, concepts)


def names(summaries):
    return [each.concept for each in summaries]


def test_a_concept_is_found_by_name_or_alias_in_any_case(build):
    assert build.graph.number(" GRADIENT ") == build.graph.number("Slope") == 0
    assert build.graph.summary(build.graph.number("unmet")).level is None
    assert build.graph.number("Chain-Rules") == build.graph.number("chain rule")
    assert build.graph.number("gradients") == 0


@pytest.mark.parametrize(
    ("name", "cure"), [("zebra", "its list"), ("", "its list"), ("triangel", "'triangle'")]
)
def test_an_unknown_concept_gets_the_nearest_name(build, name, cure):
    with pytest.raises(NotFound, match=cure):
        build.graph.number(name)


def test_concepts_are_filtered_sorted_and_paged(build):
    listing = build.graph.summaries
    assert names(listing().concepts)[::8] == ["triangle", "Unmet"]
    assert names(listing(sort="hardest").concepts)[::8] == ["chain rule", "Unmet"]
    assert names(listing("ANGLE", "name").concepts) == ["angle", "triangle"]
    assert names(listing("gradi").concepts) == ["slope"]
    assert names(listing("Rules").concepts) == ["chain rule"]
    total, shown = listing(lowest=2, highest=4, offset=1, limit=2)
    assert (total, names(shown)) == (4, ["slope", "tangent"])
    assert build.graph.histogram("angle") == (1, 1, 0, 0, 0, 0, 0)
    with pytest.raises(BadInput):
        listing(sort="colour")


def test_a_pages_hardest_concepts_come_once_each_whatever_their_spellings(build):
    number = next(n for n, each in enumerate(build.catalog) if each.id == "page explains")
    assert names(build.graph.hardest(number)) == ["derivative", "limit", "slope"]
    assert names(build.graph.hardest(number, above=4)) == ["derivative"]
    assert names(build.graph.hardest(number, limit=1)) == ["derivative"]


def test_neighbours_stay_on_the_topic_and_lead_up_from_easier_concepts(build):
    detail = concept_detail(build, "chain rule")
    assert names(detail.related) == names(detail.learn_first) == ["derivative"]
    assert names(concept_detail(build, "derivative").path) == ["slope", "limit"]
    assert "derivative" not in names(concept_detail(build, "derivatives").related)
    assert concept_detail(build, "triangle").learn_first == ()


def test_a_concept_with_no_page_has_empty_details(build):
    detail = concept_detail(build, "unmet")
    assert (sum(detail.distribution), detail.related, detail.path) == (0, (), ())
    assert not any(detail.best_pages)


def test_a_build_with_no_concepts_has_an_empty_graph(tmp_path):
    graph = build_of(tmp_path, [page("only", "Some text.")]).graph
    assert (len(graph), graph.summaries("a"), graph.hardest(0)) == (0, (0, ()), ())


def test_graphml_reads_back_with_levels_and_what_each_page_explains(build, tmp_path):
    write_graphml(build, tmp_path / "graph.graphml")
    graph = nx.read_graphml(tmp_path / "graph.graphml")
    node = {facts.get("page_id", facts["label"]): key for key, facts in graph.nodes.items()}
    assert len(graph) == len(PAGES) + len(CONCEPTS)
    assert nx.is_bipartite(graph)
    assert graph.nodes[node["page chain 2"]]["label"] == "Chain rule <&>"
    assert graph.nodes[node["limit"]]["level"] == 4
    assert "level" not in graph.nodes[node["page stub"]]
    edges = graph[node["derivative"]]
    assert edges[node["page explains"]]["explains"]
    assert not edges[node["page mentions"]]["explains"]

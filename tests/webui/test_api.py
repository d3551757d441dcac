import pytest

from readladder.python.api import Domain
from tests.support.serving import home_at

SEARCH = "/api/domains/demo/search"


def test_search_gives_what_the_python_interface_gives(client, built):
    reply = client.get(SEARCH, params={"q": "prime", "level": 2, "limit": 4}).json()
    expected = Domain(home_at(built), "demo").search("prime", 2, 4)
    assert [hit["key"] for hit in reply["hits"]] == [hit.key for hit in expected.hits]
    assert len(reply["histogram"]) == 7
    assert sum(reply["histogram"]) + reply["unrated"] == reply["total"] == expected.total > 4
    fixed = {"id", "url", "title", "level", "language_level", "concept_level", "snippet"}
    assert fixed <= set(reply["hits"][0])


def test_blank_parameters_count_as_left_out(client):
    blank = client.get(f"{SEARCH}?q=prime&level=&mode=&limit=&offset=")
    assert blank.json() == client.get(f"{SEARCH}?q=prime").json()


def test_paging_follows_one_order(client):
    def keys(**paging):
        hits = client.get(SEARCH, params={"q": "number", "level": 3, **paging}).json()["hits"]
        return [hit["key"] for hit in hits]

    assert keys(limit=3) + keys(limit=5, offset=3) == keys(limit=8)


@pytest.mark.parametrize(
    ("path", "status", "named"),
    [
        (f"{SEARCH}?q=a&level=9", 400, "level"),
        (f"{SEARCH}?q=a&level=nan", 400, "level"),
        (f"{SEARCH}?q=a&mode=far", 400, "mode"),
        (f"{SEARCH}?q=a&offset=-1", 400, "offset"),
        (f"{SEARCH}?q=a&offset=99999999999999999999", 400, "10,000"),
        (f"{SEARCH}?q={'a' * 3000}", 400, "2,000"),
        ("/api/domains/nowhere/search?q=a", 404, "nowhere"),
        ("/api/domains/%2e%2e/search?q=a", 404, "no domain"),
        ("/api/domains/demo/pages/0123456789abcdef", 404, "no such page"),
        ("/api/domains/demo/concept?name=zebra", 404, "zebra"),
    ],
    ids=lambda value: str(value)[-24:],
)
def test_a_mistake_gets_one_line_that_names_it(client, path, status, named):
    reply = client.get(path)
    assert reply.status_code == status
    assert named in reply.json()["detail"]


def test_a_page_can_be_read_explained_and_left_for_an_easier_one(client):
    hit = client.get(SEARCH, params={"q": "prime", "level": 7}).json()["hits"][0]
    page = f"/api/domains/demo/pages/{hit['key']}"
    text = client.get(page, params={"level": 1}).json()
    assert any("prime" in block["text"] for block in text["blocks"])
    assert min(each["concept"]["level"] for each in text["hard_concepts"]) >= 1.5
    assert client.get(f"{page}/why").json()["factors"]
    assert client.get(f"{page}/easier", params={"q": "prime"}).json()["level"] < hit["level"]


def test_concepts_come_by_difficulty_and_by_alias(client):
    concepts = client.get("/api/domains/demo/concepts").json()["concepts"]
    levels = [each["level"] for each in concepts if each["level"]]
    assert len(levels) > 20
    assert levels == sorted(levels)
    found = client.get("/api/domains/traps/concept", params={"name": "wire loop"}).json()
    assert found["concept"] == "snare"
    completed = client.get("/api/domains/traps/completions", params={"q": "sn"}).json()
    assert [each["concept"] for each in completed] == ["snare"]


def test_a_text_is_rated_and_a_path_is_only_a_text(client, tmp_path):
    def rate(text):
        return client.post("/api/domains/demo/rating", json={"text": text}).json()

    prose = "The cat sat on the mat. It was a warm day, and the sun was out. " * 8
    (tmp_path / "secret.txt").write_text(prose)
    assert rate(prose)["level"] < 3
    assert rate(str(tmp_path / "secret.txt"))["level"] is None

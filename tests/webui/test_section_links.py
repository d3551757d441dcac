"""A hit names its section and opens there, on the page, in the API and on the command line."""

import pytest

from tests.support.commands import add
from tests.support.domains import write_rows
from tests.support.serving import serving

FILLER = "<p>" + "Bees fly from flower to flower and bring the nectar home. " * 8 + "</p>"
HTML = f"""<html lang="en"><head><title>Bees</title></head>
<body><article><h1>Bees</h1>{FILLER}
<h2 id="sting">Stings &amp; swelling</h2><p>Scrape the barb out.</p>{FILLER}
</article></body></html>"""


@pytest.fixture
def bees(home, tmp_path):
    (tmp_path / "bees.html").write_text(HTML)
    other = {"id": "wasp", "title": "Wasps", "text": "A wasp keeps its barb.", "source": "Notes"}
    add(home, "bees", [tmp_path / "bees.html", write_rows(tmp_path / "more.jsonl", [other])])
    return home


def test_a_hit_leads_to_its_section(bees, cli):
    with serving(bees) as client:
        [hit] = client.get("/api/domains/bees/search?q=scrape").json()["hits"]
        assert (hit["section"], hit["section_number"]) == ("Stings & swelling", 1)
        sections = f"/api/domains/bees/pages/{hit['key']}/sections"
        section = client.get(f"{sections}/1").json()
        assert (section["heading"], section["level"]) == (hit["section"], hit["section_level"])
        assert section["blocks"][1]["text"] == "Scrape the barb out."
        assert section["text"].startswith("Stings & swelling\n\nScrape")
        assert client.get(f"{sections}/2").status_code == 404
        shown = client.get("/d/bees?q=scrape").text
        assert "section=1#s1" in shown
        assert "Stings &amp; swelling</b>" in shown
    assert "> Stings & swelling" in cli("search", "bees", "scrape").out


def test_a_source_and_unknown_words_reach_every_surface(bees, cli):
    with serving(bees) as client:
        reply = client.get("/api/domains/bees/search?q=barb&source=Notes").json()
        assert [hit["id"] for hit in reply["hits"]] == ["wasp"]
        shown = client.get("/d/bees?q=barb&source=Notes").text
        assert (shown.count('class="hit"'), "source=Notes" in shown) == (1, True)
        shown = client.get("/d/bees?q=Hornets").text
        assert "Hornets</bdi>”" in shown
        assert "Nothing here is about this" in shown
    assert "1 page matches" in cli("search", "bees", "barb", "--source", "Notes").out
    assert "No page has: Hornets" in cli("search", "bees", "Hornets").out
    for_programs = cli("search", "bees", "Hornets", "--json")
    assert (for_programs.out, for_programs.err) == ("", "No page has: Hornets\n")

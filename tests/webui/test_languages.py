"""Pages in several languages, as readers and programs get them."""

from lxml.html import fromstring

from tests.support.builds import HEALTH
from tests.support.commands import add
from tests.support.domains import write_rows
from tests.support.languages import cloud_row
from tests.support.serving import home_at, serving


def test_a_hit_and_its_page_have_their_own_language_and_direction(tmp_path):
    rows = [row | {"text": f"{row['text']} MQTT."} for row in map(cloud_row, ("en", "ar"))]
    add(home := home_at(tmp_path / "data"), "it", [write_rows(tmp_path / "a.jsonl", HEALTH + rows)])
    with serving(home) as client:
        hits = client.get("/api/domains/it/search?q=MQTT").json()["hits"]
        assert {hit["language"] for hit in hits} == {"en", "ar"}
        assert client.get("/api/domains/it/search?q=MQTT&language=es").json()["total"] == 0
        assert client.get("/api/domains/it/search?q=MQTT&language=xx").status_code == 400

        results = fromstring(client.get("/d/it?q=MQTT&language=ar").text)
        [hit] = results.cssselect(".hit")
        assert hit.cssselect("p[lang=ar][dir=rtl] mark")[0].text == "MQTT"
        assert "العربية" in hit.cssselect(".facts")[0].text_content()
        assert results.cssselect("[name=language] [selected]")[0].get("value") == "ar"
        reader = fromstring(client.get(hit.cssselect("h2 a")[0].get("href")).text)
        assert reader.cssselect(".prose[lang=ar][dir=rtl]")

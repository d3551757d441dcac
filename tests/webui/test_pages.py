"""The readers' pages, as a browser without JavaScript gets them."""

from xml.etree import ElementTree

from readladder.core.page import page_key
from readladder.core.settings import ReadingSettings
from readladder.crawler.concept_lists.reader import parse_concepts
from tests.support.commands import remove
from tests.support.serving import home_at, serving, text_at, tree


def slider(response):
    return tree(response).xpath("//input[@type='range']/@value")[0]


def test_the_front_leads_to_the_list_the_only_domain_or_a_new_one(copy):
    home = home_at(copy)
    with serving(home) as client:
        assert client.get("/").headers["location"] == "/domains"
        assert tree(client.get("/domains")).xpath("//h2/a/text()") == ["demo", "traps"]
        remove(home, "traps")
        assert client.get("/").headers["location"] == "/d/demo"
        remove(home, "demo")
        assert client.get("/").headers["location"] == "/domains"  # A reader can't make one.


def test_the_page_shows_the_apis_hits_and_histogram(client):
    query = {"q": "prime", "level": 2}
    page = tree(client.get("/d/demo", params=query))
    reply = client.get("/api/domains/demo/search", params=query).json()
    assert page.xpath("//li/@data-key") == [hit["key"] for hit in reply["hits"]]
    assert [*map(int, page.xpath("//*[@id='bars']//text/text()"))] == reply["histogram"]
    first = reply["hits"][0]
    marked = " ".join(page.xpath("//li[@class='hit'][1]//mark/text()"))
    assert marked == " ".join(first["snippet"][start:end] for start, end in first["marks"])
    assert "prim" in marked.lower()


def test_the_slider_starts_where_the_operator_says_and_then_where_it_was_left(built):
    with serving(home_at(built, start_level=3)) as client:
        assert slider(client.get("/d/demo")) == "3"
        assert slider(client.get("/d/demo?level=6")) == "6"
        assert slider(client.get("/d/traps?q=trap")) == "6"
        assert slider(client.get("/d/demo?level=any")) == "0"
        assert slider(client.get("/d/demo")) == "0"


def test_a_query_that_names_a_concept_shows_its_card_first(client):
    page = tree(client.get("/d/traps", params={"q": "wire loop"}))
    assert page.xpath("//*[@id='results']/*[1]//h2/a/text()") == ["snare"]


def test_an_empty_result_says_what_to_try(client):
    assert "Check the spelling" in text_at(client.get("/d/demo?q=zzzzqq"))
    assert "Did you mean fraction" in text_at(client.get("/d/demo?q=fractoin&respell=false"))
    assert "Try fraction alone" in text_at(client.get("/d/demo?q=fraction+zzzzqq+qqqzzx"))
    assert "passes your filters" in text_at(client.get("/d/demo?q=fraction+site:example.net"))
    page = tree(client.get("/d/traps?q=trap&level=7&mode=only"))
    (nearest,) = page.xpath("//a[starts-with(text(), 'Try level')]/@href")
    assert tree(client.get(nearest)).xpath("//li[@class='hit']")


def test_a_reader_is_told_when_every_page_is_far_above_them(client):
    assert "well above your level" in text_at(client.get("/d/demo?q=martingale&level=1"))
    assert "well above your level" not in text_at(client.get("/d/demo?q=triangle&level=1"))


def test_the_way_back_from_a_page_leads_to_the_same_results(client):
    results = tree(client.get("/d/demo?q=number&level=7&mode=max&offset=10"))
    page = tree(client.get(results.xpath("//li[@class='hit']//h2/a/@href")[0]))
    (back,) = page.xpath("//p[@class='back']/a/@href")
    first = results.xpath("//li[@class='hit']/@id")[0]
    assert back == f"/d/demo?q=number&level=7&mode=max&offset=10#{first}"
    assert results.xpath("//a[@rel='prev']/@href") == ["/d/demo?q=number&level=7&mode=max"]


def test_the_ladder_is_silent_on_concepts_that_no_page_mentions(client):
    ladder = client.get("/d/traps/concepts")
    listed = client.get("/api/domains/traps/concepts").json()["concepts"]
    rated = {each["concept"] for each in listed if each["level"]}
    assert {"trap", "snare"} <= set(tree(ladder).xpath("//a[@class='chip']/text()")) <= rated
    assert len(listed) > len(rated) == sum(bool(each["pages"]) for each in listed)
    assert "The ladder holds" not in text_at(ladder)


def test_an_unrated_page_is_found_and_marked(client):
    hit = text_at(client.get("/d/traps?q=stub&level=2"), "//li[@class='hit']")
    assert "Not rated" in hit
    assert "Why no level?" in hit


def test_the_reader_gives_source_date_licence_and_original(client):
    response = client.get(f"/d/traps/pages/{page_key('snare')}")
    assert "snares.example 4 March 2021 1 minute to read" in text_at(response)
    assert tree(response).xpath("//article/footer//a/@href") == [
        "https://snares.example/a?b=1&c=2",
        "https://creativecommons.org/licenses/by/4.0/",
    ]


def test_a_local_files_original_lies_at_the_operators_address(built):
    with serving(home_at(built, files_url="https://school.example/{domain}/")) as client:
        (link,) = tree(client.get("/d/traps?q=pit")).xpath("//li[@class='hit']//h2/a/@href")
        assert tree(client.get(link)).xpath("//article/footer//a/@href") == [
            "https://school.example/traps/unit%201/pit%20%232.txt"
        ]


def test_a_hard_concept_leads_to_an_easier_page_that_has_it(client):
    def level(key):
        return client.get(f"/api/domains/demo/pages/{key}").json()["page"]["level"]

    key = client.get("/api/domains/demo/search?q=prime&level=7").json()["hits"][0]["key"]
    page = tree(client.get(f"/d/demo/pages/{key}?level=1"))
    marked = page.xpath("//aside//a[contains(@href, '/pages/')]/@href")
    assert marked
    assert all(level(link.split("/")[-1].split("?")[0]) < level(key) for link in marked)


def test_going_easier_ends_at_the_foot_of_the_ladder(client):
    key = client.get("/api/domains/demo/search?q=prime&level=7").json()["hits"][0]["key"]
    visited = [f"/d/demo/pages/{key}"]
    while (response := client.get(f"{visited[-1]}/easier?q=prime")).is_redirect:
        visited.append(response.headers["location"].split("?")[0])
    assert 2 <= len(visited) == len(set(visited))
    assert "There is no easier page" in text_at(response)


def test_find_my_level_sets_the_slider_by_the_answers(client):
    def settle(answer):
        answers, passages = [], set()
        while found := tree(
            client.get("/d/demo/level", params={"answer": answers, "draw": 3})
        ).xpath("//blockquote"):
            passages.add(found[0].text_content())
            answers.append(answer)
        assert len(passages) == len(answers) == 4
        return int(slider(client.get("/d/demo")))

    assert settle("hard") < settle("right") < settle("easy")


def test_a_rated_text_shows_its_levels_concepts_and_sentences(client):
    hard = "The distribution of every prime number is governed by considerably subtler analysis."
    text = f"We like to count. It is fun to add and to share. {hard} Now you try it too. " * 4
    response = client.post("/d/demo/rate", data={"text": text})
    assert "Your text is at level" in text_at(response)
    assert "prime number" in text_at(response, "//ul[@class='chips']")
    assert tree(response).xpath("//mark/text()") == [hard] * 4
    assert tree(response).xpath("string(//mark/..)") == text.strip()
    assert "probably belongs between level" in text_at(response)
    assert "has no level" in text_at(client.post("/d/demo/rate", data={"text": "404"}))


def test_the_concept_list_is_filtered_sorted_and_downloaded(client):
    query = {"q": "prime", "sort": "name"}
    names = tree(client.get("/d/demo/concepts", params=query)).xpath("//table//a/text()")
    assert len(names) > 1
    assert names == sorted(names, key=str.casefold)
    download = client.get("/d/demo/concepts.csv", params=query)
    loaded = parse_concepts(download.content, "download", ReadingSettings())
    assert [concept.name for concept in loaded] == names


def test_every_concept_has_a_page_whatever_its_name(client):
    rows = tree(client.get("/d/traps/concepts?sort=name")).xpath("//table//a")
    assert [row.text for row in rows] == ["=1+1", "snare", "trap"]
    assert text_at(client.get("/d/traps/concept", params={"name": "1/2"}), "//h1") == "1/2"
    for row in rows:
        assert text_at(client.get(row.get("href")), "//h1") == row.text


def test_a_browser_can_use_a_domain_as_a_search_engine(client):
    (link,) = tree(client.get("/d/traps")).xpath("//link[@rel='search']/@href")
    urls = ElementTree.fromstring(client.get(link).content).findall("{*}Url")
    page, suggestions = (url.get("template") for url in urls)
    assert "Snares" in text_at(client.get(page.replace("{searchTerms}", "snare")))
    assert client.get(suggestions.replace("{searchTerms}", "sn")).json() == ["sn", ["snare"]]

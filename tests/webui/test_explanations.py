"""Definitions and easier pages, as a reader meets them."""

import csv

from lxml.html import fromstring

API = "/api/domains/demo"


def get(client, address, **params):
    return fromstring(client.get(address, params=params or None).text)


def test_the_card_the_page_the_glossary_and_the_api_give_one_definition(client):
    definitions = client.get(f"{API}/concept?name=triangle").json()["definitions"]
    assert len(definitions) == 7
    sentence = definitions[0]["sentence"]
    for page in (
        get(client, "/d/demo", q="What is a triangle?", level=1),
        get(client, "/d/demo/concept", name="triangle", level=1),
        get(client, "/d/demo/glossary", level=1),
    ):
        assert sentence in page.xpath("//blockquote/text()")
    rows = csv.DictReader(client.get("/d/demo/glossary.csv?level=1").text[1:].splitlines())
    assert ("triangle", sentence) in [(row["concept"], row["definition"]) for row in rows]
    assert sentence in [each["sentence"] for each in client.get(f"{API}/glossary?level=1").json()]


def test_a_definition_from_a_file_keeps_the_servers_folders_private(client):
    for address in "glossary", "concept?name=trap", "search?q=trap":
        reply = client.get(f"/api/domains/traps/{address}").text
        assert "sentence" in reply
        assert "private-folder" not in reply


def test_the_way_through_a_concept_leads_back_to_the_search(client):
    results = get(client, "/d/demo", q="triangle", level=3, mode="max")
    concept = get(client, results.xpath("//section[@aria-label='Concept']//h2/a/@href")[0])
    assert concept.xpath("//p[@class='back']/a/@href") == ["/d/demo?q=triangle&level=3&mode=max"]


def test_easier_and_harder_are_offered_only_where_they_lead_to_a_page(client):
    hits = get(client, "/d/demo", q="number", level=4).xpath("//li[@class='hit']")
    offered = []
    for hit in hits:
        for way in "easier", "harder":
            offered.append(bool(hit.xpath(f".//a[contains(@href, '/{way}')]")))
            found = client.get(f"{API}/pages/{hit.get('data-key')}/{way}").json()
            assert offered[-1] == bool(found)
    assert set(offered) == {True, False}


def test_a_marked_concept_opens_its_definition_in_place(client):
    opened = []
    for hit in client.get(f"{API}/search?q=number&level=7&limit=20").json()["hits"]:
        page = get(client, f"/d/demo/pages/{hit['key']}", level=1)
        for target in page.xpath("//button[@class='hard']/@popovertarget"):
            opened.append(page.get_element_by_id(target).xpath(".//blockquote"))
    assert opened
    assert all(opened)


def test_a_word_is_not_marked_in_the_sentence_that_it_would_show(client):
    defining = client.get(f"{API}/glossary?level=7").json()[:12]
    for entry in defining:
        page = get(client, f"/d/demo/pages/{entry['page']['key']}", level=1)
        for button in page.xpath("//button[@class='hard']"):
            shown = page.get_element_by_id(button.get("popovertarget")).xpath(".//blockquote")[0]
            around = "".join(button.xpath("preceding-sibling::text()"))[-15:] + button.text
            assert around + (button.tail or "")[:15] not in shown.text_content()
    assert defining

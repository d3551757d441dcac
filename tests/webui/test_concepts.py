import pytest
from playwright.sync_api import expect

from tests.support.services.browser import serious_faults
from tests.support.serving import home_at, serving, sign_in, text_at, tree


def test_easiest_first_stays_in_the_list_and_the_filter_takes_plurals(client):
    listing = tree(client.get("/d/demo/concepts?sort=name&q=triangles"))
    assert listing.xpath("//th[@scope='row']/a/text()") == ["triangle"]
    assert listing.xpath("//option[.='Easiest first']/@value") == ["easiest"]


def test_the_operator_sets_a_prerequisite_on_the_concepts_page(copy, jobs_in_line):
    concept = "/d/demo/concept?name=martingale"
    with serving(home_at(copy)) as client:
        assert "No path was found" in text_at(client.get(concept))
        sign_in(client)
        [form] = tree(client.get(concept)).xpath("//form[.//input[@value='set_prerequisite']]")
        fields = dict(form.form_values())
        assert client.post(form.action, data=fields | {"first": "zebra"}).status_code == 404
        client.post(form.action, data=fields | {"first": "random variables"})
        shown = text_at(client.get(concept))
        assert "No path was found" not in shown
        assert "random variable You set it" in shown


def test_the_operator_strikes_and_merges_many_concepts_and_undoes_one(copy, jobs_in_line):
    review, api = "/d/demo/manage/review", "/api/domains/demo"
    with serving(home_at(copy)) as client:
        assert client.get(review, follow_redirects=False).status_code != 200
        sign_in(client)
        [form] = tree(client.get(review)).xpath("//form[.//button[@value='merge']]")
        fields = dict(form.form_values())
        assert client.post(review, data=fields | {"action": "strike"}).status_code == 400
        client.post(review, data=fields | {"action": "strike", "concept": ["sine", "cosine"]})
        client.post(review, data=fields | {"action": "merge", "concept": ["numerator", "fraction"]})
        assert client.get(f"{api}/concept?name=sine").status_code == 404
        assert client.get(f"{api}/concept?name=numerator").json()["concept"] == "fraction"
        overview = client.get("/d/demo/manage")
        assert "Merged into “fraction”" in text_at(overview)
        [undo] = tree(overview).xpath("//form[.//input[@value='sine']]")
        client.post(undo.action, data=dict(undo.form_values()) | {"undo": "yes"})
        found = [client.get(f"{api}/concept?name={x}").status_code for x in ("sine", "cosine")]
        assert found == [200, 404]


@pytest.mark.parametrize(
    "place", ["concept?name=triangle", "glossary", "manage/passages"], ids=lambda each: each[:7]
)
def test_a_struck_text_is_quoted_no_more(copy, jobs_in_line, place):
    def offered():
        forms = tree(client.get(f"/d/demo/{place}")).xpath("//form[input/@value='strike_text']")
        return [dict(each.form_values()) for each in forms]

    with serving(home_at(copy)) as client:
        sign_in(client)
        first = offered()[0]
        assert (
            client.post("/d/demo/change", data=first | {"subject": "Not here."}).status_code == 404
        )
        client.post("/d/demo/change", data=first)
        assert first not in offered()


def test_find_my_level_starts_with_different_texts_and_keeps_to_its_draw(client):
    def shown(query):
        return tree(client.get(f"/d/demo/level{query}")).xpath("//blockquote")[0].text_content()

    assert len({shown(f"?draw={draw}") for draw in range(8)}) > 1
    page = tree(client.get("/d/demo/level"))
    (draw,) = page.xpath("//input[@name='draw']/@value")
    assert shown(f"?draw={draw}") == page.xpath("//blockquote")[0].text_content()


def test_a_concept_with_no_page_stays_out_of_a_readers_list(client):
    listed = tree(client.get("/d/traps/concepts?sort=name")).xpath("//th[@scope='row']/a/text()")
    assert "snare" in listed
    assert "1/2" not in listed


def test_a_reader_ticks_a_step_of_a_path_and_the_browser_remembers(page, server):
    page.goto(f"{server}/d/demo/concept?name=decimal")
    step = page.locator("#path li").first
    expect(step.get_by_text("Read")).to_be_visible()
    assert not serious_faults(page)
    step.get_by_label("I know this").check()
    page.reload()
    expect(step.get_by_label("I know this")).to_be_checked()
    expect(step.get_by_text("Read")).to_be_hidden()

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

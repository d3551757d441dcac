"""The three jobs in a real Chromium, and axe on every page."""

import re

import pytest
from playwright.sync_api import expect

from readladder.core.page import page_key
from tests.support.services.browser import follow, leave_by, press, serious_faults
from tests.support.serving import BEARER, TOKEN, home_at, serving


def order(page):
    return page.locator(".hit").evaluate_all("hits => hits.map(hit => hit.dataset.key)")


def shows(page, level):
    expect(page.locator("#status")).to_contain_text(f", {level or 'Any'} ")
    return order(page)


def expected(client, level, domain="demo", q="prime"):
    hits = client.get(f"/api/domains/{domain}/search", params={"q": q, "level": level})
    return [hit["key"] for hit in hits.json()["hits"]]


def point_at(page, level):
    box = page.get_by_role("slider").bounding_box()
    page.mouse.move(box["x"] + box["width"] * (level + 0.5) / 8, box["y"] + box["height"] / 2)


def test_seed_from_a_real_wiki_then_move_the_slider_and_see_the_order_change(page, wiki, tmp_path):
    with serving(home_at(tmp_path)) as client:
        page.goto(str(client.base_url.join(f"/?token={TOKEN}")))
        expect(page.get_by_role("heading", level=1)).to_have_text("Make your first domain")
        page.get_by_label("Name").fill("sums")
        page.get_by_label("Type or paste a list").fill("prime\nfraction")
        page.get_by_label("Wikipedia and its sister wikis").uncheck()
        page.get_by_label("Other wikis").fill(wiki)
        press(page, "See the plan")
        expect(page.get_by_text("Asking 127.0.0.1", exact=True)).to_be_visible()
        press(page, "Start")
        expect(page.get_by_role("status")).to_have_text("Done.")
        expect(page.get_by_text("Pages kept")).to_be_visible()
        assert not serious_faults(page)

        follow(page, "Search sums")
        page.get_by_role("combobox", name="Search").fill("prime")
        page.keyboard.press("Enter")
        point_at(page, 1)
        page.mouse.down()
        easy = shows(page, 1)
        point_at(page, 7)
        hard = shows(page, 7)  # The button is still down.
        page.mouse.up()
        assert easy == expected(client, 1, "sums") != hard == expected(client, 7, "sums")
        levels = [client.get(f"/api/domains/sums/pages/{keys[0]}").json() for keys in (easy, hard)]
        assert levels[0]["page"]["level"] + 1 < levels[1]["page"]["level"]


def test_the_keyboard_moves_the_slider_and_back_and_reload_keep_the_state(page, server, client):
    page.goto(f"{server}/d/demo")
    expect(page.get_by_role("combobox", name="Search")).to_be_focused()
    page.keyboard.type("prime")
    page.keyboard.press("Enter")
    assert shows(page, 0) == expected(client, "")
    for key in ("Tab", "Tab", "ArrowRight"):
        page.keyboard.press(key)
    assert shows(page, 1) == expected(client, 1)
    page.keyboard.press("End")
    assert shows(page, 7) == expected(client, 7) != expected(client, 1)
    expect(page.get_by_role("slider")).to_have_attribute("aria-valuetext", re.compile("Expert"))
    page.get_by_label("Nothing harder").check()
    expect(page).to_have_url(f"{server}/d/demo?q=prime&level=7&mode=max")

    page.go_back()
    expect(page.get_by_label("Near this level")).to_be_checked()
    page.get_by_role("slider").fill("1")
    assert shows(page, 1) == expected(client, 1)
    leave_by(page.locator(".hit h2 a").first)
    page.go_back()
    assert shows(page, 1) == expected(client, 1)
    expect(page.get_by_role("slider")).to_have_value("1")
    page.get_by_role("slider").fill("5")
    page.goto(f"{server}/d/demo")
    expect(page.get_by_role("slider")).to_have_value("5")


def test_a_late_reply_never_overwrites_a_newer_one(page, server, client):
    page.goto(f"{server}/d/demo?q=prime&level=4")
    # The reply for level 1 has arrived, so aborting can't stop it, but its text comes last.
    page.evaluate("""() => {
      const text = Response.prototype.text;
      Response.prototype.text = async function () {
        const body = await text.call(this);
        if (this.url.includes("level=1")) await new Promise((go) => (window.release = go));
        return body;
      };
    }""")
    point_at(page, 1)
    page.mouse.down()
    while not page.evaluate("'release' in window"):
        page.wait_for_timeout(20)
    point_at(page, 7)
    shows(page, 7)
    page.evaluate("async () => { release(); await new Promise((go) => setTimeout(go, 100)); }")
    assert order(page) == expected(client, 7) != expected(client, 1)


def test_a_concepts_slider_moves_its_definition_and_its_links(page, server):
    page.goto(f"{server}/d/demo/concept?name=prime&level=7&q=primes")
    expect(page.locator("#definition")).not_to_contain_text("Level 1")
    page.get_by_role("slider").fill("1")
    expect(page.locator("#definition")).to_contain_text(re.compile(r"A prime number[\s\S]*Level 1"))
    for name in "Search for it", "The whole glossary":
        expect(page.get_by_role("link", name=name)).to_have_attribute("href", re.compile("level=1"))
    follow(page, "The whole glossary")
    expect(page).to_have_url(re.compile("q=primes"))


def test_typing_offers_concepts(page, server):
    page.goto(f"{server}/d/traps")
    page.get_by_role("combobox", name="Search").press_sequentially("sn")
    expect(page.locator("datalist option")).to_have_text(["snare"])


def test_the_slider_and_the_ladder_work_without_javascript(browser, server, client):
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.goto(f"{server}/d/demo?q=prime&level=1")
        page.get_by_role("slider").press("End")
        press(page, "Use this level")
        assert shows(page, 7) == expected(client, 7)
        follow(page, "Concepts")
        page.get_by_label("Find a concept").fill("fract")
        press(page, "Show")
        expect(page.get_by_role("rowheader").first).to_contain_text("fraction")


def test_browse_from_the_ladder_to_a_concept_a_neighbour_and_a_page(page, server):
    page.goto(f"{server}/d/demo")
    follow(page, "Concepts")
    expect(page.locator(".rung")).to_have_count(7)
    page.get_by_label("Find a concept").fill("prime n")
    expect(page).to_have_url(re.compile(r"q=prime\+n"))
    follow(page, "prime number", exact=True)
    expect(page.get_by_role("heading", level=1)).to_have_text("prime number")
    leave_by(page.locator(".neighbours.wide a rect").first)
    expect(page.get_by_role("heading", level=1)).not_to_have_text("prime number")
    page.go_back()
    leave_by(page.locator(".rung a").first)
    expect(page.locator(".prose")).to_contain_text("prime")


@pytest.mark.parametrize(("scheme", "width"), [("light", 1100), ("dark", 320)])
def test_no_page_has_a_serious_wcag_fault_or_scrolls_sideways(page, copy, scheme, width):
    page.emulate_media(color_scheme=scheme)
    page.set_viewport_size({"width": width, "height": 800})
    faults = []

    def inspect(path=None):
        if path:
            page.goto(str(client.base_url.join(path)))
        faults.extend(serious_faults(page))
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), page.url
        assert page.evaluate("window.trapped") is None

    with serving(home_at(copy)) as client:
        plan = {"domain": "x", "concepts": "a", "wikis": ["http://127.0.0.1:9/"], "start": False}
        job = client.post("/api/domains", headers=BEARER, json=plan).json()["id"]
        hard = f"/d/demo/pages/{expected(client, 7)[0]}"
        inspect("/new")  # which asks for the token
        for path in (
            f"/?token={TOKEN}", "/new", "/jobs", f"/jobs/{job}", "/d/demo/manage", "/nowhere",
            "/d/demo", "/d/demo?q=prime+number&level=1", "/d/demo?q=zzzzqq", "/d/traps?q=trap",
            f"{hard}?level=1", f"{hard}/why", f"/d/traps/pages/{page_key('trap')}",
            f"/d/traps/pages/{page_key('trap')}/harder?q=zzzzqq", "/d/demo/concepts",
            "/d/demo/concepts?q=p", "/d/demo/concept?name=prime+number", "/d/demo/level",
            "/d/demo/level?" + "answer=right&" * 4, "/d/demo/rate",
        ):  # fmt: skip
            inspect(path)
        page.get_by_label("Your text").fill("A prime number has two factors and no more. " * 12)
        press(page, "Rate it")
        page.get_by_text("Other measures").click()
        inspect()
    assert not faults

"""Reading lists, and a reader's way around the results, in a real Chromium."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.services.browser import follow, leave_by, press, serious_faults
from tests.support.serving import TOKEN, home_at, serving
from tests.webui.test_browser import order, shows


def sound(page):
    """On a phone, the page has no serious fault and doesn't scroll sideways."""
    page.set_viewport_size({"width": 320, "height": 800})
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), page.url
    assert not serious_faults(page)
    page.set_viewport_size({"width": 1100, "height": 800})


@pytest.fixture
def teacher(page, copy):
    with serving(home_at(copy)) as client:
        page.goto(str(client.base_url.join(f"/?token={TOKEN}")))
        yield lambda path: page.goto(str(client.base_url.join(path)))


def test_collect_order_rename_share_print_and_delete(page, teacher, browser):
    teacher("/d/demo?q=prime&level=2")
    first, second = page.locator(".hit h2").all_inner_texts()[:2]
    follow(page, "Add to a list")
    page.get_by_label("Name your first list").fill("Week 1")
    press(page, "Add the whole page")
    expect(page.locator(".added:visible")).to_have_count(1)
    follow(page, second)
    follow(page, "Add to a list")
    sound(page)
    press(page, "Add the whole page")
    follow(page, "See your lists")
    follow(page, "Week 1")
    page.get_by_label("A note to pupils").fill("Read both.")
    press(page, "Down")
    expect(page.locator(".name")).to_have_text([second, first])
    page.get_by_label("Name", exact=True).fill("Primes")
    expect(page.get_by_label("A note to pupils")).to_have_value("Read both.")
    with page.expect_event("load"):
        page.keyboard.press("Enter")
    link = page.locator(".shared").inner_text()

    with browser.new_context() as context:
        (pupil := context.new_page()).goto(link)
        expect(pupil.get_by_role("heading")).to_have_text("Primes")
        expect(pupil.locator(".name")).to_have_text([second, first])
        follow(pupil, "on one sheet")
        sound(pupil)
        pupil.emulate_media(media="print")
        expect(pupil.get_by_role("button")).to_have_count(0)
        printed = pupil.locator("body").inner_text()
        parts = ["Primes", "Read both.", second, first, "Glossary", "Sources and licences"]
        assert re.search(".*".join(map(re.escape, parts)), printed, re.DOTALL)
        wrong, *others = pupil.locator(".glossary dt").all_inner_texts()
        follow(page, "The sheet to print")
        press(page, f"Leave out {wrong}")
        expect(page.get_by_role("button", name=f"Put back {wrong}")).to_be_visible()
        sound(page)
        pupil.reload()
        expect(pupil.locator(".glossary dt")).to_have_text(others)
        assert not context.cookies()

        page.goto(f"{link}/edit")
        press(page, "Remove")
        expect(page.locator(".name")).to_have_text([first])
        page.get_by_text("Delete this list").click()
        press(page, "Delete it")
        expect(page.get_by_role("heading", level=1)).to_have_text("Reading lists")
        assert pupil.goto(link).status == 404


def test_a_concept_becomes_a_path_and_three_levels_side_by_side(page, teacher):
    teacher("/d/demo/concept?name=prime+number")
    press(page, "From the path")
    expect(page.locator(".texts > li").last).to_contain_text("prime number")
    page.go_back()
    follow(page, "At three levels")
    sound(page)
    page.get_by_label("Minutes of reading").fill("2")
    press(page, "Make the list")
    moved = page.locator(".name").last.inner_text()
    page.get_by_label("Group").last.select_option(label="Everyone")
    leave_by(page.get_by_role("button", name="Move", exact=True).last)
    expect(page.locator(".name").first).to_have_text(moved)
    sound(page)
    leave_by(page.locator(".shared"))
    sound(page)
    boxes = [each.bounding_box() for each in page.locator(".groups > *").all()]
    assert (len({box["x"] for box in boxes}), len({box["y"] for box in boxes})) == (3, 1)
    follow(page, "Sheet for level")
    expect(page.locator("article h2").first).to_contain_text(moved)
    expect(page.locator(".group")).to_contain_text("For level")


@pytest.mark.parametrize("way", ["h2 a", ".moves a"])
def test_back_to_the_results_returns_to_the_hit_that_was_left(page, server, way):
    page.goto(f"{server}/d/demo?q=number&level=6&offset=10")
    before = order(page)
    leave_by(page.locator(".hit").nth(7).locator(way).first)
    follow(page, "Back to the results")
    title = page.locator(".hit h2 a").nth(7)
    expect(title).to_be_focused()
    expect(title).to_be_in_viewport()
    assert order(page) == before


def test_the_pager_is_a_few_keys_away(page, server):
    page.goto(f"{server}/d/demo?q=number&level=3")
    page.get_by_role("slider").focus()
    later = page.get_by_role("link", name="Later results")
    for keys, place in ((3, "11 to 20"), (1, "21 to")):
        for _ in range(keys):
            if not later.evaluate("link => link === document.activeElement"):
                page.keyboard.press("Tab")
        page.keyboard.press("Enter")
        expect(page.locator(".pager")).to_contain_text(place)
    page.go_back()
    expect(page.locator(".pager")).to_contain_text("11 to 20")


def test_a_lost_connection_leaves_the_page_and_it_catches_up(page, server):
    page.goto(f"{server}/d/demo?q=number&level=1")
    before, notice = order(page), page.get_by_role("alert")
    page.route("**/*", lambda route: route.abort())  # The server is gone; the network is not.
    page.locator(".hit h2 a").first.click()
    expect(notice).to_contain_text("connection is lost")
    assert not serious_faults(page)
    with page.expect_event("requestfailed", lambda request: "level=7" in request.url):
        page.get_by_role("slider").fill("7")
    assert order(page) == before
    page.unroute("**/*")
    page.get_by_role("button", name="Try again").click()
    assert shows(page, 7) != before
    expect(notice).to_be_hidden()

    page.context.set_offline(True)
    page.get_by_role("link", name="Next").first.click()
    expect(notice).to_be_visible()
    page.context.set_offline(False)
    expect(page.locator(".pager")).to_contain_text("11 to 20")

    page.goto(f"{server}/d/demo/rate")
    page.get_by_label("Your text").fill(typed := "A prime has two factors and no more. " * 12)
    page.context.set_offline(True)
    page.get_by_role("button", name="Rate it").click()
    expect(notice).to_be_visible()
    expect(page.get_by_label("Your text")).to_have_value(typed)
    page.context.set_offline(False)
    press(page, "Rate it")
    expect(page.get_by_text("Other measures")).to_be_visible()

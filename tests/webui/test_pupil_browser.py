"""What helps a pupil who reads with difficulty, or on a phone, in a real Chromium."""

import pytest
from playwright.sync_api import expect

from readladder.app.commands.correcting import HidePage
from readladder.core.page import page_key
from tests.support.commands import add, exclude
from tests.support.documents import PROSE, html
from tests.support.services.browser import follow, serious_faults
from tests.support.serving import home_at, serving, tree

# Chromium has no voices without a desktop. These stand in for them, and note what they are given.
VOICES = """
window.voices = [
  { name: "online", lang: "en-US", localService: false, default: true },
  { name: "French", lang: "fr-FR", localService: true, default: false },
];
window.spoken = [];
window.SpeechSynthesisUtterance = function (text) { this.text = text; };
speechSynthesis.getVoices = () => voices;
speechSynthesis.speak = (utterance) => spoken.push(utterance);
"""
OPENING = "<p>A <u>square has</u> four sides. They are equal!</p><pre>draw(4)</pre><p>Look.</p>"


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    """Its home, a client, and each page's address by its file's name."""
    folder = tmp_path_factory.mktemp("book")
    long = "".join(f"<h2>Step {n}</h2>{PROSE * 10}<h3>Why {n}</h3>{PROSE}" for n in range(20))
    files = {
        "book/1-squares.html": html(OPENING + PROSE, "Squares"),
        "book/2-circles.html": html(f"<p>Circles are round.</p>{PROSE * 2}", "Circles"),
        "book/10-solids.html": html(long, "Solids"),
        "loose/arcs.html": html(f"<p>An arc bends.</p>{PROSE * 3}", "Arcs"),
        "loose/rays.html": html(f"<p>A ray goes on.</p>{PROSE * 4}", "Rays"),
    }
    for name, markup in files.items():
        (path := folder / "files" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(markup)
    add(home := home_at(folder / "data"), "shapes", [folder / "files"])
    with serving(home) as client:
        base = client.base_url.join("/d/shapes/pages/")
        pages = home.build("shapes").catalog
        yield home, client, {each.title: f"{base}{page_key(each.id)}" for each in pages}


def test_only_a_voice_on_the_device_reads_and_its_sentence_is_marked(page, book):
    def button(name):
        return page.get_by_role("button", name=name)

    def now():
        said, marked = page.evaluate(
            "[spoken.at(-1).text, [...CSS.highlights.get('spoken')].join()]"
        )
        assert said == marked
        return said

    page.add_init_script(VOICES)
    page.goto(book[2]["Squares"])
    button("Read aloud").click()
    expect(page.get_by_role("alert")).to_contain_text("no voice of its own")
    assert page.evaluate("spoken") == []

    page.evaluate("voices.push({ name: 'own', lang: 'en_GB', localService: true, default: false })")
    button("Read aloud").click()
    heard = []
    for _ in range(4):
        heard.append(now())
        page.evaluate("spoken.at(-1).onend()")
    assert heard == ["Squares", "A square has four sides.", "They are equal!", "Look."]
    button("Previous sentence").click()
    page.evaluate("spoken.at(-2).onend()")  # The one that was cut off ends late.
    button("Pause").click()
    page.get_by_label("Speed").select_option("Slow")
    button("Read aloud").click()
    assert (now(), page.evaluate("spoken.at(-1).rate")) == ("Look.", 0.7)
    assert not serious_faults(page)
    assert set(page.evaluate("spoken.map((each) => each.voice.name)")) == {"own"}
    button("Stop").click()
    assert page.evaluate("CSS.highlights.get('spoken').size") == 0
    expect(button("Read aloud")).to_be_focused()


def test_display_settings_stay_in_the_browser_and_hold_on_other_pages(page, book):
    def looks():
        return page.locator(".prose p").first.evaluate("""(p) => {
          const { fontSize, lineHeight, width } = getComputedStyle(p), size = parseFloat(fontSize);
          const ground = getComputedStyle(document.documentElement).backgroundColor;
          return [size, parseFloat(lineHeight) / size, size / parseFloat(width), ground];
        }""")

    page.emulate_media(color_scheme="dark")
    page.goto(book[2]["Squares"])
    *before, dark = looks()
    page.get_by_role("button", name="Display").click()
    for choice in ("Very large", "Very wide", "Very narrow", "Blue"):
        page.get_by_label(choice).check()
    page.goto(book[2]["Circles"])
    *after, tinted = looks()
    assert all(new > 1.2 * old for new, old in zip(after, before, strict=True))
    assert tinted != dark
    assert not page.context.cookies()
    page.set_viewport_size({"width": 320, "height": 640})
    page.get_by_role("button", name="Display").click()
    expect(page.get_by_label("Blue")).to_be_checked()
    assert not serious_faults(page)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_the_largest_text_starts_on_a_phones_first_screen_and_labels_stay_apart(page, book):
    page.set_viewport_size({"width": 375, "height": 667})
    page.goto(book[2]["Solids"])
    page.get_by_role("button", name="Display").click()
    page.get_by_label("Very large").check()
    page.goto(f"{book[2]['Solids']}?ui=ar")
    expect(page.locator(".prose p").first).to_be_in_viewport()
    expect(page.locator("h1")).to_have_css("direction", "ltr")
    page.goto(str(book[1].base_url.join("/d/shapes?q=square&ui=es")))
    assert page.locator(".slider .mark").first.evaluate("x => x.scrollWidth <= x.clientWidth")


def test_a_long_page_has_contents_and_a_book_its_next_and_previous_chapter(page, book):
    home, client, pages = book
    page.goto(pages["Squares"])
    expect(page.locator(".contents, [rel=prev]")).to_have_count(0)
    follow(page, "Next chapter Circles")
    follow(page, "Next chapter Solids")
    expect(page.locator(".chapters a")).to_have_text(["Previous chapter Circles"])
    page.get_by_text("Contents").click()
    page.get_by_role("link", name="Why 1", exact=True).click()
    expect(page.get_by_role("heading", name="Why 1", exact=True)).to_be_in_viewport()
    follow(page, "Step 19")  # which is in a later part
    expect(page.get_by_role("heading", name="Step 19")).to_be_in_viewport()

    assert not tree(client.get(pages["Arcs"])).find_class("chapters")
    exclude(home, "shapes", [HidePage(pages["Circles"][-16:])])
    assert tree(client.get(pages["Squares"])).xpath("//a[@rel='next']/span/text()")[1] == "Solids"


def test_a_phones_first_screen_has_a_hit_and_the_slider_leaves_no_history(page, server):
    page.set_viewport_size({"width": 360, "height": 640})
    page.goto(f"{server}/d/demo")
    page.get_by_role("combobox", name="Search").fill("prime number")
    page.keyboard.press("Enter")
    expect(page.locator(".concept-card")).to_be_visible()
    expect(page.locator(".hit h2").first).to_be_in_viewport(ratio=1)
    expect(page.locator(".hit mark").first).to_be_in_viewport(ratio=1)
    assert not serious_faults(page)
    for level in "246":
        page.get_by_role("slider").fill(level)
    expect(page).to_have_url(f"{server}/d/demo?q=prime+number&level=6&mode=near")
    page.go_back()
    expect(page.get_by_role("combobox", name="Search")).to_have_value("")
    assert page.locator(".foot > a").evaluate_all("all => all.map(a => a.pathname)") == ["/domains"]


def test_a_word_that_opens_in_place_looks_unlike_one_that_leaves(page, server, client):
    hits = client.get("/api/domains/demo/search?q=number&level=7").json()["hits"]
    paths = (f"/d/demo/pages/{hit['key']}?level=1" for hit in hits)
    both = "//*[@class='prose'][.//button[@class='hard']][.//a[@class='hard away']]"
    page.goto(server + next(path for path in paths if tree(client.get(path)).xpath(both)))
    look = "(e) => ['backgroundColor', 'textDecorationStyle'].map((x) => getComputedStyle(e)[x])"
    opens, leaves = (page.locator(f".prose {tag}.hard").first for tag in ("button", "a"))
    assert not set(opens.evaluate(look)) & set(leaves.evaluate(look))

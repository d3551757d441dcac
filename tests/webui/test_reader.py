"""The reader shows a page with the structure that its author gave it."""

import math

import lxml.html
import pytest
from axe_playwright_python.sync_playwright import Axe
from markupsafe import escape

from readladder.core.page import Block, Kind, page_key
from readladder.crawler.html.fragment import read_fragment
from readladder.webui.pages.reading import level_changes
from readladder.webui.render.article import article
from readladder.webui.render.mathml import typeset
from tests.support.commands import add
from tests.support.documents import PROSE, html
from tests.support.services.browser import chromium
from tests.support.serving import home_at, serving, tree

WIDE = "".join(f"<td>measurement{n}" for n in range(12))
MATRIX = "&amp;".join("1" * 16)
LESSON = (
    f"{PROSE}<h3>Steps</h3><ol start=3><li>Draw<ol type=a><li>lightly</ol><li>Cut</ol>"
    f"<h5>Sizes</h5><table><caption>Radii</caption><tr><th>Size<th colspan=11>Found<tr>{WIDE}"
    rf"</table><p>\[\begin{{pmatrix}}{MATRIX}\end{{pmatrix}}\]</p>"
)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """A client, and the addresses of the pages below the domain's."""
    folder = tmp_path_factory.mktemp("reader")
    chapters = "".join(f"<h2>Chapter {n}</h2>{PROSE * 10}" for n in range(20))
    files = {folder / "lesson.html": html(LESSON), folder / "book.html": html(chapters, "Book")}
    for path, markup in files.items():
        path.write_text(markup)
    home = home_at(folder / "data")
    add(home, "shapes", list(files))
    with serving(home) as client:
        yield client, *(f"shapes/pages/{page_key(str(path))}" for path in files)


def shown(blocks):
    return "".join(article(blocks, escape).split("\n"))


def shown_of(markup):
    return shown([each.block for each in read_fragment(markup)])


def test_lists_are_numbered_and_nested():
    assert shown_of("<ol start=3><li>a<ul><li>b</ul><p>c<li>d</ol><ul><li>e</ul>") == (
        '<ol><li value="3">a<ul><li>b</li></ul><p>c</p></li><li value="4">d</li></ol>'
        "<ul><li>e</li></ul>"
    )


def test_empty_and_spanning_cells_keep_the_others_in_their_columns():
    markup = "<table><tr><th>a<th>b<th>c<tr><td rowspan=3>1<td><td>2<tr><td><td><tr><td>3</table>"
    rows = lxml.html.fromstring(shown_of(markup)).xpath("//tr")
    assert [[cell.text for cell in row] for row in rows] == [
        list("abc"),
        ["1", None, "2"],
        ["3", None],
    ]
    assert rows[1][0].get("rowspan") == "2"


def test_a_page_that_was_stored_without_structure_still_reads_well():
    blocks = [Block(kind, "x") for kind in (Kind.HEADING, Kind.ITEM, Kind.ITEM, Kind.CELL)]
    assert shown(blocks) == (
        '<h2>x</h2><ul><li>x</li><li>x</li></ul><ul class="cells"><li>x</li></ul>'
    )


def test_a_formula_keeps_its_strokes_and_bars():
    assert "≠" in typeset(r"a \not= b")
    assert typeset(r"\begin{array}{r|r}1&2\\[1ex]3&4\end{array}").count('<mtd class="ruled">') == 2


def test_a_link_to_a_section_opens_the_part_that_holds_it(site):
    client, _, book = site
    assert not tree(client.get(f"/d/{book}")).xpath("//*[@id='s19']")
    assert tree(client.get(f"/d/{book}?section=19")).xpath("//*[@id='s19']/h2/text()") == [
        "Chapter 19"
    ]
    assert tree(client.get(f"/d/{book}?section=99")).xpath("//*[@id='s0']")


def test_changes_of_level_are_marked_once():
    levels = [math.nan, 3.0, 3.6, 4.1, 3.8, 4.3, 3.1, 1.9]
    assert level_changes(levels) == {3: ("harder", 4), 6: ("same", 3), 7: ("easier", 2)}


def test_the_api_gives_the_structure(site):
    client, lesson, _ = site
    blocks = {each["text"]: each for each in client.get(f"/api/domains/{lesson}").json()["blocks"]}
    assert (blocks["lightly"]["depth"], blocks["lightly"]["marker"]) == (2, "a.")
    assert blocks["Found"]["cell"]["columns"] == 11


def test_on_a_phone_tables_and_matrices_scroll_and_the_page_does_not(site):
    client, lesson, _ = site
    with chromium() as browser:
        page = browser.new_page(viewport={"width": 360, "height": 700})
        page.goto(str(client.base_url.join(f"/d/{lesson}")))
        scrolls = "each => each.scrollWidth > each.clientWidth"
        found = [page.locator(name).evaluate(scrolls) for name in ("html", ".scrolls", "math")]
        assert found == [False, True, True]
        assert [fault["id"] for fault in Axe().run(page).response["violations"]] == []

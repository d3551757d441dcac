"""Pictures as readers and the operator get them."""

import pytest

from readladder.app.commands.correcting import HidePage
from readladder.core.page import page_key
from tests.support.commands import add, exclude
from tests.support.documents import SENTENCES, pdf
from tests.support.pictures import BLUE, RED, colours, halves
from tests.support.services.browser import chromium, serious_faults
from tests.support.serving import client_of, home_at, serving, sign_in, text_at, tree
from tests.support.teacher import Teacher, pupil
from tests.support.web import TRAP


@pytest.fixture
def client(tmp_path):
    (unit := tmp_path / "unit").mkdir()
    (unit / "a.png").write_bytes(halves(size=(1200, 600)))
    (unit / "b.svg").write_text(
        '<svg width="99" height="99"><script>window.trapped = 1</script></svg>'
    )
    alt = TRAP.replace('"', "&quot;")
    (unit / "a.md").write_text(
        f'# Rings\n\n{" ".join(SENTENCES)} A <u>ring</u> is round.\n\n<img src="a.png" alt="{alt}">'
        "\n\n![](b.svg)\n\n![A lost ring](gone.png)\n"
    )
    formula = [(72, 700, 11, "Add up x"), (115, 705, 8, "2"), (115, 697, 8, "1")]
    (unit / "b.pdf").write_bytes(pdf([[*formula, (124, 700, 11, "and then stop.")]]))
    add(home := home_at(tmp_path / "data"), "d", [unit])
    with serving(home) as client:
        client.home, client.unit = home, unit
        client.lesson, client.sheet = (
            f"/d/d/pages/{page_key(str(unit / e))}" for e in ("a.md", "b.pdf")
        )
        yield client


def test_pictures_stand_in_their_place_on_any_screen(client):
    blocks = client.get(client.lesson.replace("/d/d", "/api/domains/d")).json()["blocks"]
    photo, drawing, lost = (each for each in blocks if each["kind"] == "picture")
    assert (photo["text"], lost["src"]) == (TRAP, None)
    assert colours(client.get(photo["src"]).content) == {RED, BLUE}
    assert "A picture is missing: A lost ring" in text_at(client.get(client.lesson))
    assert tree(client.get(client.lesson)).xpath("//u//text()") == ["ring"]
    assert (
        tree(client.get(client.sheet)).xpath("//p/img[@class='inset']")[0].tail == " and then stop."
    )
    with chromium() as browser:
        tab = browser.new_page(viewport={"width": 360, "height": 700})
        tab.goto(str(client.base_url.join(client.lesson)))
        assert tab.evaluate(
            "[...document.querySelectorAll('main img')].map(each => each.naturalWidth)"
        ) == [1200, 99]
        assert tab.evaluate("document.documentElement.scrollWidth") == 360
        assert (serious_faults(tab), tab.evaluate("window.trapped")) == ([], None)
    assert "sandbox" in client.get(drawing["src"]).headers["content-security-policy"]


def test_a_lists_sheet_has_the_pictures(client):
    link = Teacher(client, "d").collect(client.lesson.rpartition("/")[2], title="Rings")
    sheet = pupil(client, f"{link}/sheet")
    photo, _ = tree(sheet).xpath("//main//img/@src")
    assert colours(pupil(client, photo).content) == {RED, BLUE}
    assert "A picture is missing: A lost ring" in text_at(sheet)


def test_what_the_operator_hides_cannot_be_fetched(client):
    photo, drawing = tree(client.get(client.lesson)).xpath("//main//img/@src")
    reader, key = client_of(client.base_url), sign_in(client)

    def post(subject, **form):
        reply = client.post("/d/d/manage/pictures", data={"key": key, "subject": subject, **form})
        assert reply.status_code == 303
        return [reader.get(each).status_code for each in (photo, drawing)]

    with reader:
        assert reader.get(photo.replace(client.lesson, client.sheet)).status_code == 404
        assert reader.post("/d/d/manage/pictures", data={"subject": photo}).status_code > 400
        assert post(photo) == [404, 200]
        assert tree(reader.get(client.lesson)).xpath("//main//img/@src") == [drawing]
        (preview,) = tree(client.get("/d/d/manage")).xpath("//main//img/@src")
        assert (client.get(preview).status_code, reader.get(preview).is_success) == (200, False)
        assert post(photo, undo="yes") == [200, 200]
        assert post(str(client.unit), offset=0) == [404, 404]
        assert "A picture is left out here" in text_at(reader.get(client.lesson))
        assert post(str(client.unit), offset=0, undo="yes") == [200, 200]
        exclude(client.home, "d", [HidePage(str(client.unit / "a.md"))])
        assert reader.get(photo, headers={"If-None-Match": f'"{photo[-32:]}"'}).status_code == 404

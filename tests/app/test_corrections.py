from readladder.python.api import Domain
from tests.support.commands import add
from tests.support.domains import ids, seen, write_rows


def test_pins_outlast_a_rebuild_and_can_be_taken_back(cli, home, maths, rows):
    before = seen(home, maths)
    assert cli("pin", maths, rows[0]["url"], 6.5).code == 0
    assert cli("pin", maths, "--concept", "Prime Numbers", 5).code == 0
    assert cli("rebuild", maths).code == 0
    domain = Domain(home, maths)
    assert [(page.id, page.level) for page in domain.pages() if page.pinned] == [("p0", 6.5)]
    assert domain.concept("prime number").level == 5
    assert "Pinned at 6.5: p0" in cli("status", maths).out
    assert cli("pin", maths, "p0", "--undo").code == 0
    assert cli("pin", maths, "--concept", "prime number", "--undo").code == 0
    assert seen(home, maths) == before


def test_a_hidden_page_stays_hidden_with_its_copies(cli, home, maths, rows, tmp_path):
    assert cli("hide", maths, "p0").code == 0
    add(home, maths, [write_rows(tmp_path / "again.jsonl", [rows[0], {**rows[0], "id": "copy"}])])
    assert len(ids(home, maths)) == 39
    assert cli("hide", maths, "p0", "--undo").code == 0
    assert len(ids(home, maths)) == 40


def test_a_blocked_host_leaves_search_and_comes_back(cli, home, maths):
    before = seen(home, maths)
    assert cli("block", maths, "https://B.example/some/page").code == 0
    assert ids(home, maths) == {f"p{number}" for number in range(0, 40, 2)}
    assert cli("block", maths, "b.example", "--undo").code == 0
    assert seen(home, maths) == before

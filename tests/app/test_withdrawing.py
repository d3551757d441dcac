"""Hides and blocks hold at once: without a build, and while another change holds the domain."""

from dataclasses import asdict, replace

import pytest

from readladder.app.builds import building
from readladder.app.builds.building import publish
from readladder.app.commands.correcting import BlockHost, HidePage, PinPage, PinSource
from readladder.app.corrections import block_effect, in_force
from readladder.app.intake.keeping import Keeper
from readladder.app.intake.plan import plan
from readladder.app.sources import sources
from readladder.app.status import status
from readladder.app.storage.writer import writing
from readladder.core.errors import Busy, NotFound
from readladder.core.page import page_key
from readladder.crawler.outcome import Reason
from readladder.python.api import Domain
from readladder.ranker.answers.find_level import place
from readladder.ranker.search.engine import complete
from tests.support.commands import add, correct, exclude, export_domain, import_domain
from tests.support.domains import ids, seen, shown, write_rows
from tests.support.fetching import article

ON_A = {f"p{number}" for number in range(0, 40, 2)}


def test_a_block_reaches_every_answer_while_the_domain_is_held(home, maths, rows):
    domain = Domain(home, maths)
    before = domain.search("number", limit=50)
    with writing(home, maths):
        assert correct(home, maths, [BlockHost("b.example")]) == [20]
        build, result = domain.build, domain.search("number", limit=50)
        assert ids(home, maths) == ON_A
        assert {hit.id for hit in result.hits} >= {hit.id for hit in before.hits} & ON_A
        assert result.total == len(result.hits) == sum(result.histogram) + result.unrated
        assert domain.search("").total == domain.search("site:b.example").total == 0
        answers = [result, *(place(build, ["easy"] * n) for n in range(4))]
        for concept in domain.concepts():
            answers.append(detail := domain.concept(concept.concept))
            assert detail.pages == sum(detail.distribution)
        assert "a.example" in str(answers) and "b.example" not in str(answers)
        assert domain.rate(rows[1]["text"]).stored_as is None
        assert {page for _, page in domain.graph().nodes("page_id")} == {*ON_A, None}
        with pytest.raises(NotFound):
            domain.why("p1")
        state = status(home, maths)
        assert (state.pages, state.unrated, state.blocked) == (20, 0, ("b.example",))
        assert sources(home, maths)[0].searchable == 20


def test_what_only_a_hidden_page_has_is_not_offered(home, maths):
    add(home, maths, [{"id": "z", "title": "Zebra sums", "text": "A zebra can add. " * 30}])
    domain = Domain(home, maths)
    assert complete(domain.build, "zeb") and domain.search("zebrra").suggestion == "zebra"
    exclude(home, maths, [HidePage("z")])
    assert not complete(domain.build, "zeb") and not domain.search("zebrra").suggestion
    assert complete(domain.build, "pri") and domain.search("triangel").suggestion == "triangle"


def test_a_hide_holds_when_its_build_is_cancelled_and_can_be_undone(home, maths, monkeypatch):
    def cancelled(writer):
        raise KeyboardInterrupt

    before = seen(home, maths)
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(building, "publish", cancelled)
        correct(home, maths, [HidePage(page_key("p0"))])
    assert list(in_force(home, maths).values()) == ["p0"]
    assert "p0" not in ids(home, maths)
    correct(home, maths, [HidePage("p0", undo=True)])
    assert seen(home, maths) == before
    assert not in_force(home, maths)


def test_a_running_change_cannot_publish_a_hidden_text_under_another_id(home, maths):
    with writing(home, maths) as writer:
        store, keeper = writer.store, Keeper(writer)
        page = store.page("p0")
        with store.transaction():
            keeper.retire("p0", Reason.REMOVED)
            keeper.apply(*plan([], [replace(page, id="moved")]), "elsewhere", None)

        def meanwhile(stage, done, total):
            if stage == "Publishing":
                exclude(home, maths, [HidePage(page_key("p0"))])

        publish(replace(writer, progress=meanwhile))
        assert len(home.build(maths).catalog) == 40
        assert not {"p0", "moved"} & ids(home, maths)
        correct(home, maths, [HidePage("p0")])
        with pytest.raises(Busy):
            correct(home, maths, [HidePage("p0", undo=True)])
    assert not {"p0", "moved"} & shown(home)
    correct(home, maths, [HidePage("p0", undo=True)])
    assert "moved" in ids(home, maths)


def test_hiding_a_copy_takes_the_page_that_stands_for_it(home, maths, rows, tmp_path):
    add(home, maths, [write_rows(tmp_path / "again.jsonl", [{**rows[0], "id": "z"}])])
    exclude(home, maths, [HidePage("z")])
    assert len(ids(home, maths)) == 39


def test_an_export_has_the_hides_that_the_build_lacks(home, maths, tmp_path):
    exclude(home, maths, [HidePage("p0"), BlockHost("b.example")])
    export_domain(home, maths, tmp_path / "out")
    import_domain(home, tmp_path / "out", "again")
    assert ids(home, "again") == ON_A - {"p0"}


def test_a_mistake_among_the_orders_changes_nothing(home, maths):
    for first in (HidePage("p0"), PinPage("p0", 3)):
        with pytest.raises(NotFound):
            correct(home, maths, [first, HidePage("nothing")])
    assert not in_force(home, maths)


def test_a_running_crawl_stops_asking_a_blocked_host(home, maths, rows, serve):
    def answer(asked):
        if len(site.log) == 4:  # robots.txt, and three pages
            exclude(home, maths, [BlockHost("127.0.0.1")])
        return article(f"Page {asked.path}")

    site = serve({f"/{n}": answer for n in range(20)})
    changes = add(home, maths, [f"{site.url}/{n}" for n in range(20)])
    assert (len(site.log), changes.stored) == (4, 3)
    assert [each.reason for each in changes.skipped] == [Reason.BLOCKED_HOST] * 17
    assert len(home.build(maths).catalog) == 40
    assert ids(home, maths) == {row["id"] for row in rows}
    assert status(home, maths).blocked == ("127.0.0.1",)


def test_a_block_says_what_it_takes(cli, home, maths):
    exclude(home, maths, [HidePage("p1")])
    assert asdict(block_effect(home, maths, "https://B.example/1")) == {
        "host": "b.example", "pages": 20, "searchable": 19, "blocked_by": None, "similar": (),
    }  # fmt: skip
    said = cli("block", maths, "b.exampel").out
    assert "none was taken" in said and "Did you mean b.example" in said
    assert "still blocked" in cli("block", maths, "www.b.exampel", "--undo").out


def test_a_source_pin_is_listed(cli, home, maths):
    correct(home, maths, [PinSource("a.example", 2)])
    assert [(x.action, x.subject, x.level) for x in in_force(home, maths)] == [
        ("pin_source", "a.example", 2)
    ]
    assert "Pinned at 2 on average: a.example" in cli("status", maths).out

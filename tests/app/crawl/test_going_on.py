"""Seedings that end short, that replace a list, and that fill a domain's gaps."""

import gzip

import pytest

from readladder.app.crawl.gaps import gap_plan
from readladder.app.crawl.seeding import seed
from readladder.app.storage.writer import writing
from readladder.core.concept import Concept
from readladder.crawler.seeding.ending import Cause, NothingSeeded
from readladder.crawler.seeding.plan import SeedPlan
from readladder.indexer.store.frontier import Frontier
from tests.app.crawl.test_seeding import NAMES, growing_wiki, shelf
from tests.support.commands import export_domain, import_domain, restore
from tests.support.fetching import JEWELLERY, article, ranks, seeded, stored, wiki_on
from tests.support.services.site import Answer


def causes(ending):
    return {each.cause: each.count for each in ending.shortfalls}


def test_a_seeding_says_as_data_why_it_ended_short(serve, home_with):
    site, home = serve(), home_with(retries=0)
    api, wrong = wiki_on(site, shelf(site)), f"{site.url}/index.php"
    sound = dict(site.routes)
    site.routes["/ring1"] = Answer(status=502)
    site.routes["/api.php"] = lambda asked: (
        Answer(status=503) if asked.query["gsrsearch"] == "lattice" else sound["/api.php"](asked)
    )
    report = seeded(home, NAMES, api, wrong, budget=5)
    assert causes(report) == {
        Cause.PROVIDER_STOPPED: 1,
        Cause.WRONG_ADDRESS: 4,
        Cause.BUDGET_SPENT: 0,
        Cause.PAGES_FAILED: 1,
    }
    assert [each.provider for each in report.shortfalls[:2]] == [api, wrong]
    assert "command" in str(report.advice) and "command" not in str(report.notes)

    site.routes.update(sound)
    assert seeded(home, NAMES, api).shortfalls == ()
    with pytest.raises(NothingSeeded) as raised:
        seeded(home, ["monad"], wrong)
    assert causes(raised.value) == {Cause.WRONG_ADDRESS: 1}


def test_replacing_a_list_is_said_at_the_start_but_resuming_is_no_replacement(serve, home):
    api, said = growing_wiki(serve()), []
    grown = seeded(home, NAMES, api, grow=1).grown
    assert grown and seeded(home, NAMES, api, grow=1).dropped == ()
    with writing(home, "maths") as writer:
        report = seed(home, writer, SeedPlan((Concept("ring"),), (api,)), said.extend)
    assert report.dropped == (*NAMES[1:], *grown)
    assert "replaces the concept list" in said[0] and "field, group, lattice" in said[0]

    for _ in range(2):
        seeded(home, NAMES[:3], api, grow=1)
    restore(home, "maths")
    with stored(home) as store:
        assert [concept.name for concept in store.concepts()] == [*NAMES, *grown]


def fill(home, *names):
    with writing(home, "maths") as writer:
        return seed(home, writer, gap_plan(home, "maths", names))


def test_gaps_are_filled_further_each_time_and_the_list_and_the_subject_stay(serve, home_with):
    site, home = serve({"/gold": article("Gold", words=JEWELLERY)}), home_with(per_concept=3)
    results = shelf(site, each=8, topics=["polynomial"])
    results["ring"].insert(4, "/gold")
    seeded(home, NAMES, wiki_on(site, results))
    site.log.clear()
    report = fill(home, "Ring")
    assert (report.kept, report.concepts, report.dropped) == (14, 4, ())
    assert report.skipped == {"off the subject": 1}
    assert {asked.query.get("gsrsearch") for asked in site.log} == {"ring", None}
    assert fill(home, "ring").kept == 17


def test_providers_are_remembered_without_secrets_and_never_imported(serve, home, tmp_path):
    site = serve()
    api = wiki_on(site, shelf(site))
    seeded(home, NAMES, api.replace("//", "//ann:secret@") + "?key=secret", hint="ring")
    plan = gap_plan(home, "maths", ["field"])
    assert (plan.wikis, plan.hint) == ((api,), "ring")
    with stored(home) as store:
        assert "secret" not in "".join(store.db.iterdump())

    export_domain(home, "maths", tmp_path / "out.gz")
    lines = gzip.decompress((tmp_path / "out.gz").read_bytes()).splitlines(keepends=True)
    at = next(at for at, line in enumerate(lines) if line.startswith(b'["language"'))
    lines.insert(at, b'["seeding", "{\\"zims\\": [\\"private.zim\\"]}"]\n')
    (tmp_path / "out.gz").write_bytes(gzip.compress(b"".join(lines)))
    import_domain(home, tmp_path / "out.gz", "copy")
    assert gap_plan(home, "copy", ["field"]).providers == ()


def test_answers_that_format_1_stored_are_not_asked_for_again(serve, home):
    site = serve({"/ring": article("Ring")})
    api = wiki_on(site, {})
    with writing(home, "maths", create=True) as writer:
        writer.store.set_concepts([Concept("ring")])
        Frontier(writer.store.db).put_results(api, "ring algebra | ring", 10, [f"{site.url}/ring"])
    seeded(home, ["ring"], api, hint="algebra")
    assert ranks(home) == {"Ring": 1} and "/api.php" not in site.paths

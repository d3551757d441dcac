import random
from itertools import count

import pytest

from readladder.core.concept import Concept
from readladder.core.errors import BadInput, Unavailable
from readladder.core.settings import Settings
from readladder.crawler.outcome import Reason
from readladder.crawler.seeding.plan import SeedPlan, estimate, needs_contact
from readladder.indexer.store.frontier import Frontier
from tests.support.fetching import JEWELLERY, article, ranks, reasons, seeded, stored, wiki_on
from tests.support.services.site import Answer, in_turn, redirect

NAMES = ["ring", "field", "group", "lattice"]


def shelf(site, names=NAMES, each=3, topics=()):
    """Gives each concept pages of its own, and returns the results for a wiki."""
    results = {
        name: [f"/{name.replace(' ', '_')}{n}" for n in range(1, each + 1)] for name in names
    }
    for name, paths in results.items():
        site.routes.update({path: article(path[1:], name, *topics) for path in paths})
    return results


def test_every_first_result_comes_before_any_second_and_ranks_are_kept(serve, home):
    site, names = serve(), [f"topic{letter}" for letter in "abcdefghijkl"]
    seeded(home, names, wiki_on(site, shelf(site, names, each=3)), per_concept=2)
    fetched = [path[-1] for path in site.paths if path.startswith("/topic")]
    assert fetched == ["1"] * 12 + ["2"] * 12
    assert ranks(home) == {f"{name}{rank}": rank for name in names for rank in (1, 2)}


def test_the_budget_goes_to_the_best_ranks_and_a_larger_one_goes_on(serve, home):
    site = serve()
    api = wiki_on(site, shelf(site))
    report = seeded(home, NAMES, api, budget=3)
    assert sorted(ranks(home)) == ["field1", "group1", "ring1"]
    assert "budget ran out" in report.advice[0]
    seeded(home, NAMES, api, budget=5)
    assert sorted(ranks(home)) == ["field1", "group1", "lattice1", "ring1", "ring2"]
    assert not any("budget" in line for line in seeded(home, NAMES, api, budget=12).advice)
    assert site.paths.count("/ring1") == 1 and site.paths.count("/api.php") == 4


def test_a_budget_too_small_for_every_wiki_gives_each_concept_a_page_and_mixes_them(serve, home):
    first, second = serve(), serve(address="127.0.0.2")
    wikis = [wiki_on(site, shelf(site)) for site in (first, second)]
    assert seeded(home, NAMES, *wikis, budget=4).concepts_without_pages == ()
    assert (first.paths[-2:], second.paths[-2:]) == (
        ["/ring1", "/group1"],
        ["/field1", "/lattice1"],
    )


def test_aliases_are_searched_for_where_the_name_finds_too_little(serve, home):
    site = serve({"/a": article("A"), "/b": article("B")})
    api = wiki_on(site, {"heart attack": ["/a"], "myocardial infarction": ["/b", "/a"]})
    seeded(home, [Concept("heart attack", ("myocardial infarction", "MI"))], api, per_concept=2)
    assert (ranks(home), site.paths.count("/api.php")) == ({"A": 1, "B": 2}, 2)


def test_tracking_parameters_and_redirects_give_one_page_that_keeps_every_concept(serve, home):
    site = serve({"/ring": article("Ring"), "/old": redirect("/ring")})
    results = {"ring": ["/x", "/y", "/ring"], "ideal": ["/x", "/ring?utm_source=x"]}
    seeded(home, ["ring", "ideal", "unit"], wiki_on(site, {**results, "unit": ["/old"]}))
    assert (ranks(home), site.paths.count("/ring")) == ({"Ring": 1}, 1)
    with stored(home) as store:
        assert Frontier(store.db).found_by(f"{site.url}/ring") == {"unit": 1, "ideal": 2, "ring": 3}


def test_a_hint_goes_first_and_the_plain_word_fills_up(serve, home):
    site = serve({"/hard": article("Hard"), "/easy": article("Easy"), "/more": article("More")})
    api = wiki_on(site, {"ring mathematics": ["/hard"], "ring": ["/easy", "/hard", "/more"]})
    seeded(home, ["ring"], api, hint="mathematics", per_concept=2)
    assert ranks(home) == {"Hard": 1, "Easy": 2}


def test_the_same_command_tries_passing_failures_again_and_nothing_else(serve, home_with):
    site, home = serve({"/good": article("Good")}), home_with(retries=0)
    site.routes["/flaky"] = in_turn(Answer(status=502), article("Flaky"))
    api = wiki_on(site, {"ring": ["/good", "/flaky", "/gone"]})
    assert seeded(home, ["ring"], api).skipped == {"gone": 1, "server error": 1}
    site.log.clear()
    assert seeded(home, ["ring"], api).skipped == {"gone": 1}
    assert site.paths == ["/robots.txt", "/flaky"]


def test_a_long_crawl_can_be_searched_before_it_ends(serve, home_with):
    site, home, published = serve(), home_with(publish_after=0), []

    def look(stage, done, total):
        if stage == "Fetching pages":
            published.append(len(home.build("maths").catalog))

    seeded(home, NAMES, wiki_on(site, shelf(site)), progress=look)
    assert 0 < published[0] < len(home.build("maths").catalog) == 12


def test_a_crawl_that_keeps_no_page_says_why(serve, home):
    site = serve({"/robots.txt": "User-agent: *\nDisallow: /"})
    api = wiki_on(site, shelf(site))
    with pytest.raises(Unavailable, match=r"12 ended as 'barred by robots\.txt'"):
        seeded(home, NAMES, api)
    with pytest.raises(BadInput, match="No concept had a search result"):
        seeded(home, ["monad"], api)


def with_jewellery(site, each):
    results = shelf(site, each=each, topics=["polynomial"])
    for title in ("Wedding ring", "Ring (jewellery)"):
        path = f"/{title[:4]}"
        site.routes[path] = article(title, "ring", words=JEWELLERY)
        results["ring"].insert(1, path)
    return results


def test_results_off_the_subject_are_dropped_with_a_reason(serve, home_with):
    site, home = serve(), home_with()
    api = wiki_on(site, with_jewellery(site, each=4))
    report = seeded(home, NAMES, api)
    assert (report.kept, report.skipped) == (16, {"off the subject": 2})
    assert reasons(home, site)["/Wedd"] is Reason.OFF_SUBJECT

    site.log.clear()
    assert seeded(home_with(drop_off_subject=False), NAMES, api).kept == 18
    assert (ranks(home)["Wedding ring"], site.log) == (3, [])


def test_a_tiny_corpus_loses_nothing(serve, home):
    site = serve()
    assert seeded(home, NAMES, wiki_on(site, with_jewellery(site, each=1))).kept == 6


@pytest.mark.parametrize(
    ("concept", "title", "kept"),
    [
        ("vector", "Adding vectors", True),
        ("vector", "Vector (jewellery)", False),
        ("root", "Root", False),
        ("unit circle", "Going round", True),
        ("unit", "Going round", False),
    ],
)
def test_a_page_in_words_of_its_own_is_kept_for_its_title_or_its_technical_term(
    serve, home, concept, title, kept
):
    site = serve({"/odd": article(title, concept, words=JEWELLERY)})
    seeded(home, [*NAMES, concept], wiki_on(site, {**shelf(site), concept: ["/odd"]}))
    assert (title in ranks(home)) is kept


def growing_wiki(site):
    results = with_jewellery(site, each=4) | shelf(site, ["polynomial"], topics=["matrix"])
    site.routes["/gold"] = article("Gold", words=JEWELLERY)
    site.routes["/old"] = redirect("/ring4")
    results["polynomial"] += ["/old", "/gold"]
    return wiki_on(site, results | {word: ["/gold"] for word in JEWELLERY})


def test_growing_adds_concepts_and_their_pages_without_drifting(serve, home):
    site = serve()
    report = seeded(home, NAMES, growing_wiki(site), grow=2)
    with stored(home) as store:
        names = [concept.name for concept in store.concepts()]
    assert names == [*NAMES, *report.grown] and "polynomial" in names
    assert not {*JEWELLERY, "matrix"} & set(names)
    assert "polynomial1" in ranks(home) and "Gold" not in ranks(home)


def test_a_grown_word_with_other_meanings_is_searched_for_beside_a_listed_concept(serve, home):
    site = serve()
    seeded(home, NAMES, growing_wiki(site), grow=1)
    queries = {asked.query.get("gsrsearch") for asked in site.log}
    hinted = {query.split()[0] for query in queries if query and query.split()[-1] in NAMES}
    assert "variable" in hinted and "polynomial" in queries - hinted


def snapshot(home):
    build = home.build("maths")
    with stored(home) as store:
        facts = list(store.outcomes()), store.concepts()
    pages = [(page.id, page.rank, page.digest) for page in build.catalog]
    return facts, pages, build.levels.level.tobytes()


def test_a_crawl_stopped_again_and_again_ends_as_an_undisturbed_one(serve, home_with, tmp_path):
    site, dice = serve(), random.Random(1)
    api, plan = growing_wiki(site), {"grow": 1, "budget": 22}
    calm = home_with(tmp_path / "calm", concepts_per_round=20)
    seeded(calm, NAMES, api, **plan)

    for path, body in site.routes.items():
        if isinstance(body, str):
            site.routes[path] = Answer(body, after=dice.random() / 100)
    rough = home_with(tmp_path / "rough", concepts_per_round=20, publish_after=0, at_once=3)
    for stops in count():
        steps = count()

        def stop(stage, done, total, steps=steps, last=3 + 6 * stops):
            if stage.startswith(("Finding", "Fetching")) and next(steps) == last:
                raise KeyboardInterrupt

        try:
            seeded(rough, NAMES, api, progress=stop, **plan)
            break
        except KeyboardInterrupt:
            continue
    assert stops > 3
    assert snapshot(rough) == snapshot(calm)


def test_the_estimate_bounds_the_requests(serve, home):
    site = serve()
    api = wiki_on(site, shelf(site))
    plan = SeedPlan(tuple(map(Concept, NAMES)), (api,), per_concept=3)
    seeded(home, NAMES, api, per_concept=3)
    assert estimate(plan, home.settings, "en").requests == len(site.log) == 17


def test_wikimedias_wikis_share_their_time_and_need_a_contact():
    concepts = tuple(Concept(f"term {number}") for number in range(100))
    default = SeedPlan(concepts)
    own = SeedPlan(concepts, tuple(f"http://wiki{number}.test/api.php" for number in range(3)))
    shared, apart = (estimate(plan, Settings(), "en") for plan in (default, own))
    assert (shared.requests, shared.seconds) == (apart.requests, pytest.approx(3 * apart.seconds))
    assert needs_contact(default) and not needs_contact(own)
    assert estimate(SeedPlan(concepts, budget=30), Settings(), "en").unsearched == 70


@pytest.mark.parametrize(
    "wrong", [{"per_concept": 0}, {"grow": -1}, {"budget": 0}, {"wikis": ("wiki.test",)}]
)
def test_a_plan_that_cannot_be_carried_out_is_refused(wrong):
    with pytest.raises(BadInput):
        estimate(SeedPlan((Concept("ring"),), **wrong), Settings(), "en")

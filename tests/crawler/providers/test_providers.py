from functools import partial

import pytest
from hypothesis import given
from hypothesis import strategies as st

from readladder.core.concept import Concept
from readladder.core.errors import Unavailable
from readladder.crawler.fetch.replies import Failure
from readladder.crawler.fetch.transport import Network
from readladder.crawler.providers.interface import plain_words
from readladder.crawler.providers.mediawiki import MediaWiki
from readladder.crawler.providers.searxng import SearXNG
from tests.support.fetching import (
    SkippingClock,  # fmt: skip
    article,  # fmt: skip
    as_json,  # fmt: skip
    hits,  # fmt: skip
    ranks,  # fmt: skip
    seeded,  # fmt: skip
    session_with,  # fmt: skip
    stored,  # fmt: skip
    wiki_on,  # fmt: skip
)
from tests.support.services import free_port
from tests.support.services.site import Answer, in_turn, redirect


def search(provider, wanted=10):
    with session_with() as session:
        return session.submit(partial(provider.search, query="ring", wanted=wanted)).result()


def test_maxlag_then_429_with_html_then_hits_is_two_waits_then_hits(serve, home):
    site, clock = serve({"/ring": article("Ring", "ring")}), SkippingClock()
    site.routes["/api.php"] = in_turn(
        as_json({"error": {"code": "maxlag"}}, headers={"Retry-After": 5}),
        Answer("<html>Too many requests</html>", 429, {"Retry-After": 11}),
        hits([f"{site.url}/ring"]),
    )
    report = seeded(home, ["ring"], f"{site.url}/api.php", network=Network(clock=clock.clock))
    assert clock.waits == [5, 11]
    assert (report.kept, report.concepts_without_pages) == (1, ())
    assert site.log[0].query["maxlag"] == "5"


def test_a_failed_search_is_reported_and_asked_again_but_an_empty_one_is_not(serve, home):
    site = serve({"/ring": article("Ring", "ring"), "/field": article("Field", "field")})
    api = wiki_on(site, {"ring": ["/ring"], "field": ["/field"]})
    working = site.routes["/api.php"]
    site.routes["/api.php"] = lambda asked: (
        as_json({"error": {"code": "internal_api_error"}})
        if asked.query["gsrsearch"] == "field"
        else working(asked)
    )
    report = seeded(home, ["field", "ring", "monad"], api)
    assert "1 of 3 searches unanswered" in report.advice[0]
    assert seeded(home, ["field", "ring", "monad"], api).kept == 1

    site.routes["/api.php"] = working
    site.log.clear()
    report = seeded(home, ["field", "ring", "monad"], api)
    assert [asked.query["gsrsearch"] for asked in site.log if asked.query] == ["field"]
    assert (report.kept, report.concepts_without_pages) == (2, ("monad",))


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (None, "no connection"),
        (Answer(status=503), "HTTP 503"),
        ("<html>Main page</html>", "api.php"),
        (as_json({"query": {"pages": [7]}}), "api.php"),
        (as_json({"error": {"code": "readapidenied"}}), "readapidenied"),
    ],
)
def test_a_wiki_that_is_down_gives_one_line_and_changes_nothing(serve, home, answer, cause):
    site = serve({"/ring": article("Ring"), "/bad.php": answer})
    bad = f"{site.url}/bad.php" if answer else f"http://127.0.0.1:{free_port()}/api.php"
    with pytest.raises(Unavailable):
        seeded(home, ["field"], bad)
    assert home.names() == []

    seeded(home, ["ring"], wiki_on(site, {"ring": ["/ring"]}))
    with stored(home) as store:
        before = list(store.db.iterdump())
    with pytest.raises(Unavailable, match=cause) as raised:
        seeded(home, ["field", "group"], bad)
    assert bad in str(raised.value) and "\n" not in str(raised.value)
    with stored(home) as store:
        assert list(store.db.iterdump()) == before


def test_one_wiki_down_does_not_stop_the_others(serve, home):
    site, down = serve({"/ring": article("Ring")}), f"http://127.0.0.1:{free_port()}/api.php"
    for _ in range(2):
        report = seeded(home, ["ring", "field"], down, wiki_on(site, {"ring": ["/ring"]}))
        assert report.advice[0].startswith(f"{down} left 2 of 2 searches unanswered")
    assert ranks(home) == {"Ring": 1}


def test_a_wikis_results_are_put_in_order_and_continued(serve):
    first = {
        "continue": {"gsroffset": 3, "continue": "-||"},
        "query": {
            "pages": {
                "1": {"index": 3, "fullurl": "http://wiki.test/b"},
                "2": {"index": 1, "fullurl": "http://wiki.test/a"},
                "3": {"index": 2, "fullurl": "http://x.test/", "pageprops": {"disambiguation": ""}},
            }
        },
    }
    site = serve({"/api.php": in_turn(as_json(first), hits(["http://wiki.test/c"]))})
    site.routes["/old.php"] = lambda asked: redirect(asked.target.replace("old", "api"))
    assert search(MediaWiki(f"{site.url}/old.php")) == [f"http://wiki.test/{x}" for x in "abc"]
    assert site.log[-1].query["gsroffset"] == "3"


def engine(name, safesearch=True, enabled=True, category="general"):
    return {"name": name, "safesearch": safesearch, "enabled": enabled, "categories": [category]}


@pytest.fixture
def searxng(serve):
    def start(answer, engines=None):
        engines = engines or [engine("x"), engine("y")]
        return serve({"/search": answer, "/config": as_json({"engines": engines})})

    return start


@pytest.mark.parametrize(("status", "cure"), [(403, r"search\.formats"), (429, "limiter: false")])
def test_searxng_that_refuses_has_its_setting_named(searxng, home, status, cure):
    site = searxng(Answer(status=status))
    with pytest.raises(Unavailable, match=cure) as raised:
        seeded(home, ["ring", "field"], searxng=site.url)
    assert "later" not in str(raised.value) and site.paths.count("/search") == 1


def test_unresponsive_engines_mean_try_later_not_nothing(searxng):
    busy = as_json({"results": [], "unresponsive_engines": [["x", "tidsgräns"]]})
    with pytest.raises(Failure) as raised:
        search(SearXNG(searxng(busy).url, "en"))
    assert raised.value.reason.transient
    assert search(SearXNG(searxng(as_json({"results": []})).url, "en")) == []


def test_with_an_engine_suspended_only_a_concept_that_got_nothing_is_asked_again(
    serve, searxng, home
):
    pages = serve({"/ring": article("Ring", "ring")})

    def answer(asked):
        found = (asked.query["q"], asked.query["pageno"]) == ("ring", "1")
        results = [{"url": f"{pages.url}/ring"}] * found
        return as_json({"results": results, "unresponsive_engines": [["x", "Suspended"]]})

    names = [*(f"monad {number}" for number in range(5)), Concept("ring", ("annulus",))]
    report = seeded(home, names, searxng=searxng(answer).url, hint="algebra")
    assert (report.kept, [each.count for each in report.shortfalls]) == (1, [5])


def test_searxng_is_asked_for_safe_results_in_the_domains_language(searxng):
    results = [
        {"url": "http://a.test/", "engines": ["lax", "x"]},
        {"url": "http://b.test/", "engines": ["lax"]},
        {"answer": 1},
    ]
    engines = [engine("x"), engine("lax", False), engine("off", enabled=False)]
    site = searxng(as_json({"results": results}), [*engines, engine("art", category="science")])
    assert search(SearXNG(f"{site.url}/search", "sv")) == ["http://a.test/"]
    assert [asked.query.get("pageno") for asked in site.log] == [None, "1", "2"]
    expected = {"safesearch": "2", "language": "sv", "engines": "x"}
    assert expected.items() <= site.log[1].query.items()

    search(SearXNG(f"{site.url}?categories=science", "sv"))
    assert site.log[-1].query["engines"] == "art" and "categories" not in site.log[-1].query


def test_an_engine_without_safe_search_is_asked_only_by_name(searxng):
    site = searxng(as_json({"results": [{"url": "http://a.test/"}]}), [engine("lax", False)])
    for ending, cause in [("", "obeys safe search"), ("?engines=lux", "no engine 'lux'")]:
        with pytest.raises(Failure, match=cause):
            search(SearXNG(site.url + ending, "en"))
    assert "/search" not in site.paths
    assert search(SearXNG(f"{site.url}?engines=lax", "en")) == ["http://a.test/"]


def test_a_concept_is_words_never_search_syntax():
    assert plain_words('!! :fr -ring "insource:x" NOT gate*') == "fr ring insource x not gate"
    assert plain_words("Bayes' t-test (C++ 2.0)") == "Bayes' t-test C++ 2.0"


@given(st.text())
def test_no_word_of_a_query_starts_with_an_operator(text):
    assert all(word[0].isalnum() or word[0] == "_" for word in plain_words(text).split())

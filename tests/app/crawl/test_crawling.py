"""`add` and `refresh` with URLs."""

import gzip
from base64 import b64encode

import pytest

from readladder.app.crawl.crawling import fetch_page, fetch_urls, refresh_urls
from readladder.app.intake.keeping import Keeper
from readladder.app.storage.writer import writing
from readladder.core.errors import BadInput, WorkerDied
from readladder.core.tasks import Inline
from readladder.crawler.outcome import Reason
from tests.support.fetching import article, prose, ranks, reasons, seeded, stored, wiki_on
from tests.support.services.site import Answer, in_turn, redirect


def added(home, site, *paths, depth=0, progress=lambda *step: None):
    urls = [path if ":" in path else site.url + path for path in paths]
    with writing(home, "maths", create=True, progress=progress) as writer:
        return fetch_urls(writer, urls, depth)


def refreshed(home):
    """The changes, and the URLs that failed."""
    with writing(home, "maths") as writer:
        keeper = Keeper(writer)
        return keeper.changes, refresh_urls(writer, keeper=keeper)


def sitemap(urls, kind="urlset", entry="url"):
    entries = "".join(f"<{entry}><loc>{url}</loc></{entry}>" for url in urls)
    return f'<{kind} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">{entries}</{kind}>'


def versioned(body, etag):
    def answer(asked):
        same = asked.headers["If-None-Match"] == etag
        return Answer(status=304) if same else Answer(body, headers={"ETag": etag})

    return answer


def test_a_server_that_drips_is_dropped_at_the_deadline_while_other_pages_go_on(serve, home_with):
    slow = serve({"/slow": Answer(article("Slow"), drip=0.2)})
    quick, home = serve({"/quick": article("Quick")}, "127.0.0.2"), home_with(deadline=1)
    fetched = added(home, slow, "/slow", f"{quick.url}/quick")
    assert [each.reason for each in fetched.outcomes] == [Reason.TIMED_OUT, Reason.STORED]
    assert quick.log[-1].ended < slow.log[-1].began + 1
    assert slow.paths.count("/slow") == 1


def test_not_found_with_status_200_and_a_login_page_are_skipped_but_not_an_article_on_404(
    serve, home
):
    page = "<html><head><title>{0}</title></head><body><h1>{0}</h1>{1}</body></html>".format
    form = "<form><input name=user><input type=password name=pw><button>Sign in</button></form>"
    history = "<p>HTTP 404, or “Page not found”, is the status for a missing page.</p>"
    site = serve(
        {
            "/missing": page("Page not found", "<p>Sorry, we couldn't find that page.</p>"),
            "/paper.pdf": page("Sign in", f"<p>Please sign in to read this paper.</p>{form}"),
            "/404": page("HTTP 404", history + "".join(f"<p>{text}</p>" for text in prose("404"))),
        }
    )
    added(home, site, *site.routes)
    assert reasons(home, site) == {
        "/missing": Reason.ERROR_PAGE, "/paper.pdf": Reason.LOGIN_PAGE, "/404": Reason.STORED,
    }  # fmt: skip


def test_every_url_ends_with_a_stored_outcome(serve, home_with):
    expected = {
        "/meta": (article("A", head="<meta name=robots content=noindex>"), Reason.NOINDEX),
        "/header": (Answer(article("B"), headers={"X-Robots-Tag": "noindex"}), Reason.NOINDEX),
        "/loop": (redirect("/loop"), Reason.TOO_MANY_REDIRECTS),
        "/file": (redirect("file:///nowhere"), Reason.BAD_ADDRESS),
        "/garbled": (redirect("http://["), Reason.BAD_ADDRESS),
        "/nowhere": (Answer(status=302), Reason.REFUSED),
        "/unasked": (Answer(status=304), Reason.SERVER_ERROR),
        "/big": ("x" * 9000, Reason.TOO_LARGE),
        "/image": (Answer(b"GIF89a", headers={"Content-Type": "image/gif"}), Reason.UNSUPPORTED),
        "/empty": ("", Reason.NO_TEXT),
        "/fussy": (in_turn(redirect("/fussy?utm_source=x"), article("C")), Reason.STORED),
        "http://no host/": (None, Reason.BAD_ADDRESS),
    }
    site = serve({path: answer for path, (answer, _) in expected.items()})
    home = home_with(max_bytes=8000)
    added(home, site, *expected)
    assert reasons(home, site) == {path: reason for path, (_, reason) in expected.items()}


def test_a_worker_that_dies_costs_one_page(serve, home_with):
    class Fragile(Inline):
        def submit(self, fn, url, *rest):
            return super().submit(die if url.endswith("/poison") else fn, url, *rest)

    def die(*arguments):
        raise WorkerDied("It died.")

    site, home = serve({"/poison": article("A"), "/b": article("B")}), home_with(executor=Fragile())
    added(home, site, "/poison", "/b")
    assert reasons(home, site) == {"/poison": Reason.WORKER_DIED, "/b": Reason.STORED}


def test_hosts_can_be_blocked_or_allow_listed(serve, home_with):
    first, second = serve({"/a": article("A")}), serve({"/b": article("B")}, "127.0.0.2")
    first.routes["/to-b"] = redirect(f"{second.url}/b")
    urls = "/a", "/to-b", f"{second.url}/c"
    for home in (home_with(blocked_hosts=(second.url,)), home_with(allowed_hosts=("127.0.0.1",))):
        found = [each.reason for each in added(home, first, *urls).outcomes]
        assert found == [Reason.STORED, Reason.BLOCKED_HOST, Reason.BLOCKED_HOST]
    with home_with().operator("maths", write=True) as operator:
        operator.exclude(blocks=["127.0.0.2"])
    assert added(home_with(), first, *urls).outcomes[1].reason is Reason.BLOCKED_HOST
    assert second.log == []


def test_credentials_go_to_their_own_origin_and_are_stored_nowhere(serve, home):
    other = serve({"/b": article("B")})
    site = serve({"/a": article("A"), "/away": redirect(f"{other.url}/b")})
    secret = site.url.replace("//", "//ann:hunter2@")
    added(home, site, f"{secret}/a", f"{secret}/away", "http://ann:hunter2@no host/")
    seeded(home, ["ring"], wiki_on(site, {"ring": ["/a"]}).replace(site.url, secret))
    token = b64encode(b"ann:hunter2")
    assert {asked.headers["Authorization"] for asked in site.log} == {f"Basic {token.decode()}"}
    assert {asked.headers["Authorization"] for asked in other.log} == {None}
    for file in filter(lambda path: path.is_file(), home.folder.rglob("*")):
        assert b"hunter2" not in file.read_bytes() and token not in file.read_bytes()


def test_a_sitemap_index_is_followed_within_the_budget(serve, home_with):
    site = serve({f"/{name}": article(name) for name in "abc"})
    packed = gzip.compress(sitemap(f"{site.url}/{name}" for name in "abc").encode())
    site.routes["/pages.xml.gz"] = Answer(packed, headers={"Content-Type": "application/gzip"})
    nested = [f"{site.url}/pages.xml.gz", f"{site.url}/sitemap.xml"]
    site.routes["/sitemap.xml"] = sitemap(nested, "sitemapindex", "sitemap")
    home = home_with(budget=3)
    assert added(home, site, "/sitemap.xml").budget_spent
    assert sorted(ranks(home)) == ["a", "b"]
    fetched = added(home_with(), site, "/sitemap.xml")
    assert [each.reason for each in fetched.outcomes] == [Reason.STORED] * 3
    assert not fetched.budget_spent


def linked_site(serve):
    elsewhere = serve({"/x": article("X")}, "127.0.0.2")
    links = ["/a#top", "b", "/shy", f"{elsewhere.url}/x", "mailto:x@school.example"]
    return elsewhere, serve(
        {
            "/": versioned(article("Home", links=links), '"1"'),
            "/a": article("A", links=["/", "/deep"]),
            "/b": article("B", links=["/a"]),
            "/shy": Answer(article("Shy", links=["/no"]), headers={"X-Robots-Tag": "nofollow"}),
            "/deep": article("Deep", links=["/deeper"]),
        }
    )


def test_a_site_is_crawled_to_a_depth_and_no_further_afield(serve, home):
    elsewhere, site = linked_site(serve)
    added(home, site, "/")
    assert sorted(ranks(home)) == ["Home"]
    for _ in range(2):  # The second time, the links of an unchanged page come from the store.
        assert len(added(home, site, "/", depth=2).outcomes) == 5
    assert sorted(ranks(home)) == ["A", "B", "Deep", "Home", "Shy"]
    assert not {"/no", "/deeper"} & set(site.paths) and elsewhere.log == []


@pytest.mark.parametrize(
    ("start", "below", "titles"),
    [
        ("/tutorial/index.html", None, "Index One"),
        ("/tutorial", None, "Index One"),
        ("/tutorial/index.html", "/", "Index Library One Tutorials"),
        ("/tutorial/index.html", "library", "Index Library"),
    ],
)
def test_a_crawl_stays_below_its_path(serve, home, start, below, titles):
    index = article("Index", links=["/tutorial/one.html", "/library/", "/tutorials/x"])
    site = serve(
        {
            start: index,
            "/tutorial/one.html": article("One", links=["/library/"]),
            "/library/": article("Library"),
            "/tutorials/x": article("Tutorials"),
        }
    )
    with writing(home, "maths", create=True) as writer:
        fetched = fetch_urls(writer, [site.url + start], 2, below=below)
    assert sorted(ranks(home)) == titles.split()
    assert fetched.links_outside == 4 - len(titles.split())


def test_a_stopped_crawl_goes_on_from_there(serve, home_with):
    (_, site), home = linked_site(serve), home_with(at_once=1)

    def stop(stage, done, total):
        if done == 3:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        added(home, site, "/", depth=2, progress=stop)
    site.log.clear()
    added(home, site, "/", depth=2)
    assert set(site.paths) - {"/shy"} == {"/robots.txt", "/deep"} and len(ranks(home)) == 5


def test_adding_again_first_tries_the_failures_and_then_brings_changes(serve, home_with):
    site = serve({"/a": in_turn(article("Old"), article("New")), "/b": Answer(status=500)})
    home = home_with(retries=0)
    for _ in range(3):
        added(home, site, "/a", "/b")
    assert (site.paths.count("/a"), site.paths.count("/b"), list(ranks(home))) == (2, 3, ["New"])


def test_refresh_asks_conditionally_and_updates_or_removes(serve, home):
    names = ["same", "changed", "gone", "barred", "moved", "down", "locked", "walled"]
    site = serve({f"/{name}": versioned(article(name), '"1"') for name in names})
    date = "Mon, 01 Jan 2024 00:00:00 GMT"
    site.routes["/dated"] = in_turn(
        Answer(article("dated"), headers={"Last-Modified": date}), Answer(status=304)
    )
    seeded(home, ["ring"], wiki_on(site, {"ring": list(site.routes)}))
    site.routes |= {
        "/changed": versioned(article("changed again"), '"2"'),
        "/gone": Answer(status=410),
        "/robots.txt": "User-agent: *\nDisallow: /barred",
        "/moved": redirect("/new"),
        "/new": article("new"),
        "/down": Answer(status=500),
        "/locked": Answer(status=401),
        "/walled": redirect("/locked", 302),
    }
    site.log.clear()
    changes, failed = refreshed(home)
    paths = [sorted(x.removeprefix(site.url) for x in urls) for urls in (changes.retired, failed)]
    assert paths == [["/barred", "/gone", "/moved"], ["/down", "/locked", "/walled"]]
    assert changes.stored == 2
    assert ranks(home) == {
        "same": 1, "changed again": 2, "new": 5, "down": 6, "locked": 7, "walled": 8, "dated": 9,
    }  # fmt: skip
    headers = {asked.path: asked.headers for asked in site.log}
    assert headers["/same"]["If-None-Match"] == '"1"'
    assert headers["/dated"]["If-Modified-Since"] == date


@pytest.mark.parametrize(
    ("there", "titles"),
    [
        (article("Closed for repairs"), ["A", "Closed for repairs"]),
        (Answer(article("Sign in"), headers={"X-Robots-Tag": "noindex"}), ["A"]),
        (article("A", "moved"), ["A"]),
        (Answer(status=404), []),
    ],
    ids=["notice", "login", "same page", "gone"],
)
def test_a_passing_redirect_retires_a_page_only_for_itself_or_a_404(serve, home, there, titles):
    site = serve({"/a": in_turn(article("A"), redirect("/there", 302)), "/there": there})
    added(home, site, "/a")
    refreshed(home)
    with stored(home) as store:
        assert sorted(head.title for head in store.page_heads()) == titles


def test_a_filters_notice_in_place_of_every_page_does_not_empty_the_domain(serve, home):
    pages = {f"/{name}": article(name) for name in "abcd"}
    site = serve(pages)
    added(home, site, *pages)
    site.routes = dict.fromkeys(pages, article("Blocked by your school"))
    assert len(refreshed(home)[1]) == 4
    assert sorted(ranks(home)) == ["a", "b", "c", "d"]
    site.routes = pages
    assert not refreshed(home)[0].stored


@pytest.mark.parametrize(
    ("title", "left"), [("Page not found", 0), ("Service unavailable", 1), ("Just a moment", 1)]
)
def test_a_notice_with_status_200_retires_a_page_only_if_it_says_gone(serve, home, title, left):
    notice = f"<html><title>{title}</title><body><h1>{title}</h1><p>We are sorry.</p></body></html>"
    site = serve({"/a": in_turn(article("A"), notice)})
    added(home, site, "/a")
    refreshed(home)
    assert list(ranks(home)) == ["A"] * left


def test_a_page_that_comes_back_is_stored_again(serve, home):
    site = serve({"/a": in_turn(article("A"), Answer(status=404), article("A"))})
    added(home, site, "/a")
    assert refreshed(home)[0].retired == [f"{site.url}/a"]
    assert refreshed(home)[0].stored == 1
    with stored(home) as store:
        assert store.page_count() == 1


def test_one_page_can_be_fetched_without_a_domain(serve, home):
    site = serve({"/old": redirect("/a"), "/a": article("A"), "/loop": redirect("/loop")})
    assert fetch_page(f"{site.url}/old", home).url == f"{site.url}/a"
    for path, cause in [("/b", "HTTP 404"), ("/loop", "too many redirects")]:
        with pytest.raises(BadInput, match=cause):
            fetch_page(site.url + path, home)
    assert home.names() == []

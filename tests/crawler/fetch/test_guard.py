"""The address guard. Here 127.0.0.2 plays the public web, and the rest of loopback is private."""

import pytest

from readladder.app.crawl.crawling import fetch_urls, refresh_urls
from readladder.app.storage.writer import writing
from readladder.crawler.fetch import addresses
from readladder.crawler.fetch.addresses import is_public
from readladder.crawler.fetch.client import Access
from readladder.crawler.fetch.replies import Failure
from readladder.crawler.fetch.transport import Network
from readladder.crawler.outcome import Reason
from tests.support.fetching import (
    article,  # fmt: skip
    get,  # fmt: skip
    reasons,  # fmt: skip
    resolver,  # fmt: skip
    seeded,  # fmt: skip
    session_with,  # fmt: skip
    stored,  # fmt: skip
    wiki_on,  # fmt: skip
)
from tests.support.services.proxy import proxy
from tests.support.services.site import redirect

PUBLIC, PRIVATE = "127.0.0.2", "127.0.0.3"


@pytest.fixture
def public_web(monkeypatch):
    monkeypatch.setattr(addresses, "is_public", lambda address: address == PUBLIC)


@pytest.mark.parametrize(
    "address",
    [
        "127.0.0.1", "10.1.2.3", "172.16.0.1", "192.168.1.1", "169.254.1.1", "100.64.0.1",
        "0.0.0.0", "224.0.0.1", "255.255.255.255",
        "::1", "::", "fe80::1%eth0", "fd00::1", "fec0::1", "ff02::1",
        "::ffff:10.0.0.1", "::10.0.0.1", "64:ff9b::10.0.0.1", "2002:a00:1::", "2001:db8::1",
    ],
)  # fmt: skip
def test_private_addresses_are_known_in_every_form(address):
    assert not is_public(address)


@pytest.mark.parametrize("address", ["93.184.216.34", "2a00:1::1", "64:ff9b::93.184.216.34"])
def test_public_addresses_are_known(address):
    assert is_public(address)


def test_a_result_on_a_private_address_gets_no_request(serve, home):
    inner, wiki = serve({"/a": article("Inner")}, PRIVATE), serve({"/ring": article("Ring")})
    report = seeded(home, ["ring"], wiki_on(wiki, {"ring": [f"{inner.url}/a", "/ring"]}))
    assert (inner.log, report.skipped) == ([], {"private address": 1})
    assert any("crawl.private_hosts" in line for line in report.advice)


def test_the_operator_can_name_a_private_host_later(serve, home_with):
    inner, wiki = serve({"/a": article("Inner")}, PRIVATE), serve({"/ring": article("Ring")})
    api = wiki_on(wiki, {"ring": [f"{inner.url}/a", "/ring"]})
    assert seeded(home_with(), ["ring"], api).kept == 1
    assert seeded(home_with(private_hosts=(PRIVATE,)), ["ring"], api).kept == 2


def test_redirects_and_sitemap_entries_are_checked_at_each_hop(serve, home):
    inner = serve({}, PRIVATE)
    site = serve({"/a": redirect("/b"), "/b": redirect(f"{inner.url}/c")})
    site.routes["/sitemap.xml"] = f"<urlset><url><loc>{inner.url}/d</loc></url></urlset>"
    with writing(home, "maths", create=True) as writer:
        fetched = fetch_urls(writer, [f"{site.url}/a", f"{site.url}/sitemap.xml"])
    assert [each.reason for each in fetched.outcomes] == [Reason.PRIVATE_ADDRESS] * 2
    assert inner.log == []


def test_robots_txt_cannot_redirect_to_a_private_address(serve):
    inner = serve({}, PRIVATE)
    site = serve({"/robots.txt": redirect(f"{inner.url}/robots.txt")})
    with session_with() as session, pytest.raises(Failure, match="private address"):
        get(session, f"{site.url}/a")
    assert inner.log == []


def test_the_web_cannot_redirect_to_the_providers_private_host(serve, home, public_web):
    wiki = serve({"/ring": article("Ring"), "/admin": article("Admin")})
    outer = serve({"/a": redirect(f"{wiki.url}/admin")}, PUBLIC)
    seeded(home, ["ring"], wiki_on(wiki, {"ring": [f"{outer.url}/a", "/ring"]}))
    assert reasons(home, outer)["/a"] is Reason.PRIVATE_ADDRESS
    assert "/admin" not in wiki.paths


def test_a_name_is_judged_by_all_its_addresses(serve, public_web):
    site = serve({"/a": "text"}, PUBLIC)
    with session_with({"good.test": [PUBLIC], "mixed.test": [PUBLIC, PRIVATE]}) as session:
        assert get(session, f"http://good.test:{site.port}/a").body == b"text"
        with pytest.raises(Failure, match="private address"):
            get(session, f"http://mixed.test:{site.port}/a")
    assert {asked.headers["Host"] for asked in site.log} == {f"good.test:{site.port}"}


def test_a_name_that_changes_its_answer_gains_nothing(serve, public_web):
    inner, answers = serve({}, PRIVATE), iter([[PUBLIC]])
    with (
        session_with({"shifty.test": lambda: next(answers, [PRIVATE])}) as session,
        pytest.raises(Failure, match="private address"),
    ):
        get(session, f"http://shifty.test:{inner.port}/a")
    assert inner.log == []


def test_a_hosts_next_address_is_tried(serve):
    site = serve({"/a": "text"})
    names, access = {"two.test": [PUBLIC, "127.0.0.1"]}, Access(named=["two.test"])
    with session_with(names, access=access) as session:
        assert get(session, f"http://two.test:{site.port}/a").body == b"text"


def test_behind_a_proxy_the_names_addresses_are_checked(serve, monkeypatch, public_web):
    site = serve({"/a": "text"})
    with proxy(site.port) as school:
        monkeypatch.setenv("http_proxy", school.address)
        with session_with({"good.test": [PUBLIC], "inner.test": [PRIVATE]}) as session:
            assert get(session, "http://good.test/a").body == b"text"
            with pytest.raises(Failure, match="private address"):
                get(session, "http://inner.test/a")
            with pytest.raises(Failure, match="doesn't resolve"):
                get(session, "http://unknown.test/a")
    assert {asked.headers["Host"] for asked in site.log} == {"good.test"}


def test_refresh_goes_where_the_operator_once_pointed_and_nowhere_else(serve, home):
    site = serve({"/a": article("Ring")})
    url, network = (
        f"http://intranet.test:{site.port}/a",
        Network(resolver({"intranet.test": ["127.0.0.1"]})),
    )
    with writing(home, "maths", create=True) as writer:
        fetch_urls(writer, [url], network=network)
        assert refresh_urls(writer, network) == []
        writer.store.set("named_hosts", [])
        assert refresh_urls(writer, network) == [url]
    with stored(home) as store:
        assert store.page(url).title == "Ring"

import ast
import re

import pytest

from readladder.crawler.fetch import robots
from readladder.crawler.fetch.replies import Failure
from readladder.crawler.fetch.robots import Rules
from readladder.crawler.outcome import Reason
from readladder.crawler.robots_tags import robots_tags
from tests.support.fetching import SkippingClock, get, session_with
from tests.support.services.site import Answer, in_turn, redirect

FIELD = re.compile(r'(\w+):\s*((?:"(?:[^"\\]|\\.)*"\s*)+|[A-Z_]+)')


def standard_cases(folder):
    """The suite's expectations, without those that it marks as Google's own."""
    for file in sorted(folder.glob("*.textproto")):
        cases, body = [], b""
        for name, value in FIELD.findall(file.read_bytes().decode("latin-1")):
            text = ast.literal_eval(f"({value})").encode("latin-1") if '"' in value else value
            if name == "robotstxt":
                body = text
            elif name == "testurl":
                cases.append({"file": file.name, "body": body, "url": text.decode()})
            elif cases:
                cases[-1][name] = text
        yield from (case for case in cases if case.get("test_type") != "GOOGLE_SPECIFIC")


def test_the_standard_cases(data):
    cases = list(standard_cases(data / "formats" / "robots"))
    wrong = [
        (case["file"], case["url"].removeprefix("http://foo.bar/foo/bar/"))
        for case in cases
        if Rules.parse(case["body"]).allows(case["url"], case["useragent"].decode())
        != (case["expected_outcome"] == "ALLOWED")
    ]
    assert len(cases) > 100
    # These three expect a URL's bytes to be compared as they stand. RFC 9309, section 2.2.2, has
    # them encoded or decoded first, and a crawler can't send "ツ" as it stands in any case.
    assert wrong == [("non-ascii-paths.textproto", path) for path in ("ツ", "ツ", "baz")]


def refusal(session, url):
    with pytest.raises(Failure) as raised:
        get(session, url)
    return raised.value.reason


def test_a_barred_page_is_never_requested_and_robots_txt_only_once(serve):
    rules = "User-agent: *\nDisallow: /\n\nUser-agent: ReadLadder\nDisallow: /secret"
    site = serve({"/robots.txt": rules, "/open": "text", "/secret": "text"})
    with session_with() as session:
        assert refusal(session, f"{site.url}/secret") is Reason.ROBOTS
        assert get(session, f"{site.url}/open").body == b"text"
    assert site.paths == ["/robots.txt", "/open"]


@pytest.mark.parametrize("status", [401, 403, 404])
def test_a_4xx_allows_everything(serve, status):
    site = serve({"/robots.txt": Answer("User-agent: *\nDisallow: /", status), "/a": "text"})
    with session_with() as session:
        assert get(session, f"{site.url}/a").body == b"text"


@pytest.mark.parametrize("answer", [Answer(status=500), Answer("User-agent: *", cut=True)])
def test_a_5xx_or_a_broken_reply_allows_nothing_for_now(serve, answer):
    site = serve({"/robots.txt": answer, "/a": "text"})
    with session_with() as session:
        assert refusal(session, f"{site.url}/a").transient
    assert "/a" not in site.paths


def test_five_redirects_are_followed(serve):
    hops = {f"/{hop}": redirect(f"/{hop + 1}") for hop in range(1, 5)}
    site = serve({"/robots.txt": redirect("/1"), **hops, "/5": "User-agent: *\nDisallow: /"})
    with session_with() as session:
        assert refusal(session, f"{site.url}/a") is Reason.ROBOTS


def test_the_first_500_kib_count_and_a_rule_cut_in_half_does_not(serve):
    head, tail = "User-agent: *\n", "\nDisallow: /late\nDisallow: /"
    padding = "#" * (robots.MAX_BYTES - len(head + tail))
    site = serve({"/robots.txt": f"{head}{padding}{tail}other\n", "/a": "text"})
    with session_with() as session:
        assert refusal(session, f"{site.url}/late") is Reason.ROBOTS
        assert get(session, f"{site.url}/a").body == b"text"


def test_rules_are_kept_for_a_day_at_most(serve):
    site = serve({"/robots.txt": in_turn("", "User-agent: *\nDisallow: /"), "/a": "text"})
    clock = SkippingClock()
    with session_with(clock=clock) as session:
        get(session, f"{site.url}/a")
        clock.waits.append(24 * 3600)
        assert refusal(session, f"{site.url}/a") is Reason.ROBOTS


@pytest.mark.parametrize(
    ("headers", "barred"),
    [
        (["NoIndex, nofollow"], True),
        (["none"], True),
        (["readladder: noindex"], True),
        (["max-snippet: 20, noindex"], True),
        (["otherbot: nofollow", "noindex"], True),
        (["otherbot: nofollow, noindex"], False),
        (["max-image-preview: none"], False),
    ],
)
def test_x_robots_tag_counts_where_it_addresses_this_crawler(headers, barred):
    assert ("noindex" in robots_tags(headers)) is barred

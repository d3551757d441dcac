from functools import partial
from itertools import pairwise

import pytest

from readladder.core.errors import BadInput
from readladder.crawler.fetch.client import Access, Client
from readladder.crawler.fetch.identity import user_agent
from readladder.crawler.fetch.politeness import rate_limit_key
from readladder.crawler.fetch.replies import Failure
from readladder.crawler.outcome import Reason
from tests.support.fetching import SkippingClock, get, session_with
from tests.support.services.site import Answer, in_turn


def test_a_host_gets_one_request_at_a_time_with_a_pause_after_each(serve):
    site = serve({"/a": Answer("text", after=0.02)})
    fetch = partial(Client.page, url=f"{site.url}/a", headers={})
    with session_with(delay=0.03) as session:
        for future in [session.submit(fetch) for _ in range(4)]:
            future.result()
    assert len(site.log) == 5
    assert min(second.began - first.ended for first, second in pairwise(site.log)) >= 0.03


def test_crawl_delay_lengthens_the_pause_from_the_first_page_on(serve):
    site, clock = serve({"/robots.txt": "User-agent: *\nCrawl-delay: 7", "/a": ""}), SkippingClock()
    with session_with(clock=clock, delay=1) as session:
        get(session, f"{site.url}/a")
        get(session, f"{site.url}/a")
    assert clock.waits == [7, 7]


@pytest.mark.parametrize(
    "headers",
    [
        {"Retry-After": "30"},
        {"Retry-After": "Mon, 01 Jan 2024 00:00:30 GMT", "Date": "Mon, 01 Jan 2024 00:00:00 GMT"},
    ],
)
def test_retry_after_pauses_the_whole_host(serve, headers):
    site, clock = serve({"/a": Answer(status=429, headers=headers), "/b": "text"}), SkippingClock()
    with session_with(clock=clock, retries=0) as session:
        with pytest.raises(Failure, match="asked to wait"):
            get(session, f"{site.url}/a")
        assert get(session, f"{site.url}/b").body == b"text"
    assert clock.waits == [30]


def test_a_host_that_asks_for_a_long_wait_is_left_for_another_run(serve):
    site, clock = serve({"/a": Answer(status=503, headers={"Retry-After": 3600})}), SkippingClock()
    with session_with(clock=clock) as session:
        for path in ("/a", "/b"):
            with pytest.raises(Failure, match="pause of 3,600 s") as raised:
                get(session, site.url + path)
            assert raised.value.reason.transient
    assert (site.paths, clock.waits) == (["/robots.txt", "/a"], [])


def test_retries_back_off_and_end(serve):
    site, clock = serve({"/a": Answer(status=500)}), SkippingClock()
    with session_with(clock=clock, backoff=1) as session, pytest.raises(Failure, match="HTTP 500"):
        get(session, f"{site.url}/a")
    assert (site.paths.count("/a"), clock.waits) == (4, [1, 2, 4])


def test_a_reply_that_breaks_off_is_fetched_again(serve):
    site = serve({"/a": in_turn(Answer("whole text", cut=True), "whole text")})
    with session_with() as session:
        assert get(session, f"{site.url}/a").body == b"whole text"


@pytest.mark.parametrize(("status", "reason"), [(404, Reason.GONE), (403, Reason.REFUSED)])
def test_a_final_answer_is_not_retried(serve, status, reason):
    site = serve({"/a": Answer(status=status)})
    with session_with() as session, pytest.raises(Failure) as raised:
        get(session, f"{site.url}/a")
    assert (raised.value.reason, site.paths.count("/a")) == (reason, 1)


def test_a_host_that_has_stopped_answering_is_left_alone(serve):
    site = serve({"/a": Answer("text", cut=True)})
    with session_with(retries=0) as session:
        for _ in range(15):
            with pytest.raises(Failure, match="unreachable"):
                get(session, f"{site.url}/a")
    assert site.paths.count("/a") == 10


def test_wikimedias_wikis_count_as_one_host():
    assert rate_limit_key("https://sv.wikipedia.org/") == rate_limit_key(
        "https://en.wikibooks.org/"
    )
    assert rate_limit_key("https://notwikipedia.org/") != rate_limit_key(
        "https://en.wikipedia.org/"
    )


def test_the_contact_is_sent_and_stays_text(serve):
    site = serve({"/a": ""})
    access = Access("Åsa (asa@school.example)\r\nX-Admin: yes", named=["127.0.0.1"])
    with session_with(access=access) as session:
        get(session, f"{site.url}/a")
    for asked in site.log:
        assert asked.headers["User-Agent"].endswith(
            " (%C3%85sa %28asa@school.example%29 X-Admin: yes)"
        )
        assert "X-Admin" not in asked.headers


def test_a_contact_has_a_limit():
    with pytest.raises(BadInput, match="200 characters"):
        user_agent("x" * 201)

"""Nothing that was fetched is lost, and fetching doesn't wait for its caller."""

import os
import signal
import subprocess
import sys
import threading
from collections import Counter

import httpx
import pytest

from readladder.core.settings import ReadingSettings
from readladder.core.tasks import Inline
from readladder.crawler.fetch import pipeline, spool
from readladder.crawler.fetch.replies import Reply
from readladder.crawler.fetch.results import PageRequest
from readladder.crawler.fetch.spool import Spool
from tests.support.fetching import article, ranks, seeded, session_with, wiki_on
from tests.support.services.site import Answer

PATHS = [f"/{number}" for number in range(12)]


def signalling(event, body):
    def answer(asked):
        event.set()
        return body

    return answer


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_a_stopped_command_asks_again_only_for_the_page_under_way(serve, home, tmp_path, stop):
    site, reached = serve({path: article(path, "ring") for path in PATHS}), threading.Event()
    api = wiki_on(site, {"ring": PATHS})
    site.routes["/9"] = signalling(reached, Answer(after=60))
    (tmp_path / "concepts.txt").write_text("ring")
    (tmp_path / "quick.toml").write_text("[crawl]\ndelay = 0\n[workers]\nprocesses = 1\n")
    command = [sys.executable, "-m", "readladder", "--config", "quick.toml", "seed", "maths"]
    command += ["concepts.txt", "--wiki", api, "--per-concept", "12"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, cwd=tmp_path, **pipes) as process:
        came = reached.wait(120)
        process.send_signal(stop)
        _, complaint = process.communicate()
    assert came and process.returncode and b"Traceback" not in complaint

    site.routes["/9"] = article("/9", "ring")
    seeded(home, ["ring"], api, per_concept=12)
    assert len(ranks(home)) == 12
    assert {path for path, times in Counter(site.paths).items() if times > 1} == {
        "/robots.txt", "/9",
    }  # fmt: skip
    assert not list(home.folder.rglob("fetched"))


def started(session, site, folder):
    line = pipeline.Pipeline(session, Spool(folder), Inline(), ReadingSettings(), at_once=4)
    for path in PATHS:
        line.add(PageRequest(site.url + path))
    return line


def test_hosts_are_kept_busy_while_the_caller_does_something_else(serve, tmp_path):
    site, last = serve({path: article(path) for path in PATHS}), threading.Event()
    site.routes[PATHS[-1]] = signalling(last, article("Last"))
    with session_with() as session:
        line = started(session, site, tmp_path)
        assert last.wait(30)
        assert [bool(result.pages) for result in line] == [True] * 12


def test_fetching_waits_once_the_backlog_is_full(serve, tmp_path, monkeypatch):
    monkeypatch.setattr(pipeline, "MAX_BACKLOG", 1)
    site, third = serve({path: article(path) for path in PATHS}), threading.Event()
    site.routes[PATHS[2]] = signalling(third, article("Third"))
    with session_with() as session:
        line = started(session, site, tmp_path)
        assert not third.wait(0.3)
        assert len(list(line)) == 12


def test_a_spool_that_cannot_be_written_ends_the_crawl_with_its_error(serve, tmp_path):
    site = serve({path: article(path) for path in PATHS})
    with session_with() as session, pytest.raises(OSError):
        list(started(session, site, tmp_path / "missing" / "fetched"))


def test_the_spool_keeps_no_cookie_and_gives_back_nothing_torn_or_old(tmp_path):
    folder, request = tmp_path / "fetched", PageRequest("http://a.test/")
    waiting, headers = Spool(folder), httpx.Headers({"ETag": '"1"', "Set-Cookie": "secret"})
    waiting.put(request, Reply(request.url, 200, headers, b"two\nlines"))
    (file,) = folder.iterdir()
    whole = file.read_bytes()
    assert b"secret" not in whole
    assert (waiting.get(request).body, waiting.get(request).headers["etag"]) == (
        b"two\nlines",
        '"1"',
    )
    assert waiting.get(PageRequest(request.url, etag='"1"')) is None
    os.utime(file, (0, file.stat().st_mtime - spool.LIFETIME - 1))
    assert waiting.get(request) is None
    for length in range(len(whole)):
        file.write_bytes(whole[:length])
        assert waiting.get(request) is None

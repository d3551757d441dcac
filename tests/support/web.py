"""Fixtures for the tests that go through the web app."""

import json
import shutil
from dataclasses import replace
from types import SimpleNamespace

import pytest

from readladder.app.demo import build_demo
from readladder.app.jobs.process import carried_out
from readladder.app.jobs.queue import Jobs
from readladder.core.tasks import silent
from readladder.text.tex.formulas import plain
from tests.support.commands import add
from tests.support.services.mediawiki import stoppable_mediawiki
from tests.support.serving import client_of, home_at, serving

TRAP = '"><script>window.trapped = 1</script><img src=x onerror="window.trapped = 1">{0}{{ 7*7 }}'
PROSE = (
    "A trap is a thing that shuts when you step on it. We put one in the shed last week. "
    "The cat sat and looked at it all day, but no mouse came. So we took it out again. "
)


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    """A data folder with the sample, and with `traps`, whose every field tries to be markup."""
    home = home_at(tmp_path_factory.mktemp("web"))
    build_demo(home)
    files = tmp_path_factory.mktemp("private-folder")
    formulas = rf"\(\text{{{TRAP}}}\) \(\href{{javascript:alert(1)}}{{x}}\) \(\frac{{a}}{{b}}\)"
    rows = [
        {
            "id": "trap", "title": f"Trap {TRAP}", "url": "javascript:alert(1)", "source": TRAP,
            "licence": f"javascript:{TRAP}", "text": f"{PROSE * 3}{TRAP}\n\n=1+1 <b> {formulas}",
        },
        {
            "id": "snare", "title": "Snares", "url": "https://snares.example/a?b=1&c=2",
            "date": "2021-03-04", "licence": "https://creativecommons.org/licenses/by/4.0/",
            "text": "A snare is a trap made of wire. Hunters set it on a path in the woods. " * 6,
        },
        {"title": "Stub", "text": "A trap."},
    ]  # fmt: skip
    (files / "rows.jsonl").write_text("".join(f"{json.dumps(row)}\n" for row in rows))
    (files / "unit 1").mkdir()
    (files / "unit 1" / "pit #2.txt").write_text("Pits\n\n" + "A pit is a deep trap to dig. " * 20)
    listed = tmp_path_factory.mktemp("list") / "concepts.csv"
    listed.write_text("concept,aliases\ntrap,\n'=1+1,\n<b> trap & co,\nsnare,wire loop\n1/2,\n")
    add(home, "traps", [files], listed)
    return home.folder


@pytest.fixture(scope="module")
def server(built):
    """The address of a server for tests that change nothing."""
    with serving(home_at(built)) as client:
        yield str(client.base_url).rstrip("/")


@pytest.fixture
def client(server):
    with client_of(server) as fresh:
        yield fresh


@pytest.fixture
def copy(built, tmp_path):
    """A data folder that a test may change."""
    return shutil.copytree(
        built, tmp_path / "copy", ignore=shutil.ignore_patterns(".jobs", "server.*")
    )


@pytest.fixture
def jobs_in_line(monkeypatch):
    """A job runs within the request that starts it, which spares starting a process."""
    runner = SimpleNamespace(progress=silent)

    def run(jobs, job_id):
        job = replace(jobs.get(job_id), error=None, shortfalls=[], report=None, changes=None)
        jobs.save(carried_out(jobs, job, runner.progress, job.state != "planned"))

    monkeypatch.setattr(Jobs, "_spawn", run)
    return runner


@pytest.fixture(scope="session")
def real_wiki(built, tmp_path_factory):
    """A real MediaWiki that holds the sample's pages on prime numbers and fractions."""
    pages = {
        page.title: "\n\n".join(plain(block.text) for block in page.blocks)
        for page in home_at(built).build("demo").catalog
        if "prime" in page.text.lower() or "fraction" in page.text.lower()
    }
    with stoppable_mediawiki(tmp_path_factory.mktemp("wiki"), pages) as running:
        yield running


@pytest.fixture(scope="session")
def wiki(real_wiki):
    """The address of its API."""
    return real_wiki.api

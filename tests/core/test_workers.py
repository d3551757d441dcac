import os
import time

import pytest

from readladder.app import ingest
from readladder.app.adding import add
from readladder.app.domain.home import Home
from readladder.core.errors import WorkerDied
from readladder.core.workers import Workers
from readladder.crawler.formats.documents import read_document
from readladder.crawler.outcome import Reason
from tests.support.domains import ids


def test_a_task_that_crashes_fails_alone():
    with Workers(2, task_seconds=60) as workers:
        before, crash, after = (
            workers.submit(*task) for task in [(abs, -1), (os._exit, 1), (abs, -2)]
        )
        assert (before.result(), after.result()) == (1, 2)
        with pytest.raises(WorkerDied, match="died"):
            crash.result()
        with pytest.raises(ValueError, match="invalid literal"):
            workers.submit(int, "x").result()


def test_a_task_that_hangs_is_given_up():
    with Workers(1, task_seconds=1) as workers, pytest.raises(WorkerDied, match="task_seconds"):
        workers.submit(time.sleep, 60).result()


def read_or_die(document, settings):
    if document.location.endswith("p1.txt"):
        os._exit(1)
    return read_document(document, settings)


def test_a_worker_that_dies_on_one_page_costs_that_page_only(home, rows, tmp_path, monkeypatch):
    folder = tmp_path / "notes"
    folder.mkdir()
    for row in rows[:3]:
        (folder / f"{row['id']}.txt").write_text(row["text"], encoding="utf-8")
    monkeypatch.setattr(ingest, "read_document", read_or_die)
    (lost,) = add(Home(home.folder), "notes", [folder]).skipped
    assert (lost.location, lost.reason) == (str(folder / "p1.txt"), Reason.WORKER_DIED)
    assert ids(home, "notes") == {str(folder / "p0.txt"), str(folder / "p2.txt")}

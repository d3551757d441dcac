import os
import re
import subprocess
import sys
import time
from contextlib import suppress

import psutil
import pytest

from readladder.app.domain.home import Home
from readladder.app.intake import reading_inputs
from readladder.app.intake.reading_inputs import _read
from readladder.core.errors import WorkerDied
from readladder.core.workers import Workers
from readladder.crawler.outcome import Reason
from tests.support.commands import add
from tests.support.domains import ids
from tests.support.serving import eventually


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
    return _read(document, settings)


def test_a_worker_that_dies_on_one_page_costs_that_page_only(home, rows, tmp_path, monkeypatch):
    folder = tmp_path / "notes"
    folder.mkdir()
    for row in rows[:3]:
        (folder / f"{row['id']}.txt").write_text(row["text"], encoding="utf-8")
    monkeypatch.setattr(reading_inputs, "_read", read_or_die)
    (lost,) = add(Home(home.folder), "notes", [folder]).skipped
    assert (lost.location, lost.reason) == (str(folder / "p1.txt"), Reason.WORKER_DIED)
    assert ids(home, "notes") == {str(folder / "p0.txt"), str(folder / "p2.txt")}


def test_a_task_that_is_stuck_in_c_is_given_up_and_the_next_one_runs():
    with Workers(1, task_seconds=1) as workers:
        with pytest.raises(WorkerDied, match="task_seconds"):
            workers.submit(re.match, "(a+)+b", "a" * 80).result()
        assert workers.submit(print, "noise", flush=True).result() is None


def test_stopping_the_pool_ends_its_tasks_and_processes():
    workers = Workers(1, task_seconds=600)
    pid = workers.submit(os.getpid).result()
    asleep = [workers.submit(time.sleep, 600) for _ in range(4)]
    workers.shutdown(cancel_futures=True)
    assert all(future.done() for future in asleep)
    assert not psutil.pid_exists(pid)


def test_a_script_without_a_main_guard_runs_once(tmp_path):
    (tmp_path / "beside.py").write_text("def double(x): return 2 * x")
    (script := tmp_path / "script.py").write_text(
        "import beside\n"
        "from readladder.core.workers import Workers\n"
        f"print('ran', file=open({str(tmp_path / 'runs')!r}, 'a'), flush=True)\n"
        "with Workers(2, 60) as workers:\n"
        "    print(*workers.map(beside.double, [1, 2, 3]))\n"
    )
    run = subprocess.run([sys.executable, script], capture_output=True, text=True, timeout=120)
    assert (run.stdout, run.stderr) == ("2 4 6\n", "")
    assert (tmp_path / "runs").read_text() == "ran\n"


def test_no_worker_outlives_a_killed_parent(tmp_path):
    task = f"open({str(tmp_path / 'busy')!r}, 'w'); import time; time.sleep(600)"
    program = (
        "from readladder.core.workers import Workers\n"
        f"Workers(1, 600).submit(exec, {task!r}, {{}}).result()"
    )
    with subprocess.Popen([sys.executable, "-c", program]) as parent:
        try:
            eventually((tmp_path / "busy").exists)
            (worker,) = psutil.Process(parent.pid).children()
        finally:
            parent.kill()
    with suppress(psutil.NoSuchProcess):
        eventually(lambda: worker.status() == psutil.STATUS_ZOMBIE, timeout=30)

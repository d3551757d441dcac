import os
import signal
import sys
import time

import pytest

from readladder.app.demo import SAMPLE
from readladder.app.domain.home import Home
from readladder.core import dask_workers
from readladder.core.dask_workers import DaskWorkers
from readladder.core.errors import Unavailable, WorkerDied
from readladder.core.settings import Settings, WorkerSettings
from readladder.core.tasks import Inline
from readladder.python.api import Domain
from tests.support.commands import add
from tests.support.services import free_port
from tests.support.services.dask import dask


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with dask(tmp_path_factory.mktemp("dask")) as started:
        started.add_worker(nanny=True)  # as `dask worker` starts one by default
        yield started


@pytest.fixture
def workers(cluster):
    with DaskWorkers(cluster.address, task_seconds=600, scheduler_seconds=60) as executor:
        yield executor


def home_with(folder, scheduler, **settings):
    return Home(folder, Settings(workers=WorkerSettings(scheduler=scheduler, **settings)))


def test_tasks_give_their_results_and_their_errors(workers):
    assert list(workers.map(abs, range(-3, 0))) == [3, 2, 1]
    assert workers.submit(len, bytes(11_000_000)).result() == 11_000_000
    assert workers.submit(dict, key=(len, "x")).result() == {"key": (len, "x")}
    with pytest.raises(ValueError, match="invalid literal"):
        workers.submit(int, "x").result()


def test_a_task_that_keeps_crashing_fails_alone(workers):
    before, crash, after = (workers.submit(*task) for task in [(abs, -1), (os._exit, 1), (abs, -2)])
    assert (before.result(), after.result()) == (1, 2)
    with pytest.raises(WorkerDied, match="died"):
        crash.result()


def test_a_task_that_hangs_is_given_up(cluster):
    with DaskWorkers(cluster.address, 1, 60) as hasty, pytest.raises(WorkerDied, match="seconds"):
        hasty.submit(time.sleep, 60).result()


def test_a_worker_with_another_version_is_refused(workers, monkeypatch):
    monkeypatch.setattr(dask_workers, "_version", lambda: "99")
    with pytest.raises(Unavailable, match="install 99"):
        workers.submit(abs, -1).result()


def test_a_killed_worker_loses_no_page(cluster, tmp_path):
    def kill_worker(stage, done, total):
        if doomed.poll() is None and stage == "Reading pages":
            doomed.kill()

    doomed = cluster.add_worker()
    homes = home_with(tmp_path / "dask", cluster.address), Home(tmp_path / "own", executor=Inline())
    seen = []
    for home in homes:
        changes = add(
            home, "maths", [SAMPLE / "pages"], SAMPLE / "concepts.txt", progress=kill_worker
        )
        domain = Domain(home, "maths")
        seen.append((changes, list(domain.pages()), domain.concepts(), domain.search("number", 2)))
    assert doomed.poll() == -signal.SIGKILL
    assert seen[0] == seen[1]


def test_a_task_that_takes_down_whole_workers_is_given_up(tmp_path, monkeypatch):
    monkeypatch.setenv("DASK_DISTRIBUTED__SCHEDULER__ALLOWED_FAILURES", "0")
    with dask(tmp_path) as cluster, DaskWorkers(cluster.address, 600, 60) as workers:
        cluster.add_worker()
        cluster.add_worker()
        kill_own_worker = "import os; os.kill(os.getppid(), 9)"
        with pytest.raises(WorkerDied, match="kept dying"):
            workers.submit(exec, kill_own_worker, {}).result()

        with DaskWorkers(cluster.address, 600, 3) as hasty:
            with pytest.raises(Unavailable, match="no worker for 3 seconds") as refusal:
                hasty.submit(abs, -1).result()
            assert not isinstance(refusal.value, WorkerDied)  # which would skip the page
            waiting = hasty.submit(abs, -1)
            cluster.scheduler.kill()
            with pytest.raises(Unavailable, match="scheduler was lost"):
                waiting.result()


@pytest.mark.parametrize("address", ["tcp://127.0.0.1:{}", "htp://127.0.0.1:{}", "127.0.0.1:x{}"])
def test_a_missing_scheduler_is_named(data_folder, address):
    home = home_with(data_folder, address.format(free_port()), scheduler_seconds=0.2)
    with pytest.raises(Unavailable, match=r"check workers\.scheduler"):
        add(home, "maths", [SAMPLE / "pages"])
    assert home.names() == []


def test_a_missing_extra_is_named(data_folder, monkeypatch):
    monkeypatch.delitem(sys.modules, "readladder.core.dask_workers")
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(Unavailable, match=r'pip install "\.\[dask\]"'):
        add(home_with(data_folder, f"tcp://127.0.0.1:{free_port()}"), "maths", [SAMPLE / "pages"])

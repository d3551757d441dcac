"""Jobs that the web app starts. Each is a folder, and a process that needs no server to go on.

The process holds the folder's lock for as long as it lives, and stops when a file named `cancel`
appears. So any server, also a later one, can follow and cancel it without trusting a process id.
"""

import json
import pickle
import re
import secrets
import shutil
import threading
import time
from collections import Counter
from dataclasses import asdict, dataclass, field, replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from readladder.app.crawl.ending import Cause, Shortfall
from readladder.app.domain.home import Home
from readladder.app.domain.writer import is_busy
from readladder.app.jobs.job import Forecast, Job, Kind, State
from readladder.core.errors import Busy, NotFound, Unavailable
from readladder.core.files import retry_if_locked, write_atomically
from readladder.core.workers import start_module
from readladder.indexer.store.database import open_store

KEPT = 50  # jobs of each kind that have ended, so that small changes push no report out
DRAFTS = 5
MOST_WAITING = 10  # jobs of a domain, each of which is a process

_ID = re.compile(r"[0-9a-f]{20}")


@dataclass(frozen=True)
class JobFolder:
    path: Path

    @property
    def order(self) -> Path:
        """What to do, as JSON. `work.py` reads it, as the job's kind says."""
        return self.path / "order.json"

    @property
    def export(self) -> Path:
        return self.path / "export"

    @property
    def cancel(self) -> Path:
        return self.path / "cancel"

    def lock(self) -> FileLock:
        return FileLock(self.path / "lock")

    def save(self, job: Job) -> None:
        write_atomically(self.path / "job.json", json.dumps(asdict(job)))

    def load(self) -> Job:
        fields = json.loads(retry_if_locked((self.path / "job.json").read_bytes))
        forecast, short = fields.pop("forecast"), fields.pop("shortfalls", [])
        fields.setdefault("kind", "seed" if forecast else "change")
        return Job(
            **fields | {"created": _created(fields["id"])},
            forecast=forecast and Forecast(**forecast),
            shortfalls=[Shortfall(**each | {"cause": Cause(each["cause"])}) for each in short],
        )

    def job(self) -> Job:
        """The job as it stands, which is not as it was saved if its process has died."""
        job = self.load()
        if job.state != "running":
            return job
        try:
            with self.lock().acquire(timeout=0):
                job = self.load()
        except Timeout:
            return replace(job, state="stopping") if self.cancel.exists() else job
        if job.state != "running":
            return job
        return replace(job, state="cancelled" if self.cancel.exists() else "interrupted")


@dataclass(frozen=True)
class Jobs:
    home: Home
    # Two threads that tried a job's lock at once would take each other for its process.
    _turn: threading.RLock = field(default_factory=threading.RLock)

    @property
    def _root(self) -> Path:
        return self.home.folder / ".jobs"

    def add(
        self,
        domain: str,
        title: str,
        kind: Kind,
        order: object,
        forecast: Forecast | None = None,
        state: State = "planned",
    ) -> Job:
        job_id = f"{time.time_ns():016x}{secrets.token_hex(2)}"
        job = Job(
            job_id, domain, title, state, forecast=forecast, kind=kind, created=_created(job_id)
        )
        folder = JobFolder(self._root / job.id)
        with self._turn:
            folder.path.mkdir(0o700, parents=True)  # A provider's address may hold a password.
            write_atomically(folder.order, json.dumps(order, default=asdict))
            folder.save(job)
            self._clear_old()
        return job

    def run(self, domain: str, title: str, kind: Kind, order: object, wait: bool = False) -> Job:
        """Add a job and start it. In a busy domain it is refused, unless it may `wait`."""
        with self._turn:
            if not wait:
                self.check_idle(domain)
                if is_busy(self.home, domain):
                    raise Busy(f"A change to {domain} is already running: wait for it to end.")
            elif sum(job.waiting for job in self.running(domain)) >= MOST_WAITING:
                raise Busy(f"{MOST_WAITING} changes are waiting already: let them end first.")
            self._spawn(folder := self.folder(self.add(domain, title, kind, order).id))
            return folder.job()

    def all(self) -> list[Job]:
        with self._turn:
            saved = sorted(self._root.glob("*/job.json"), reverse=True)
            return [JobFolder(file.parent).job() for file in saved]

    def get(self, job_id: str) -> Job:
        with self._turn:
            return self.folder(job_id).job()

    def order(self, job_id: str) -> Any:
        with self._turn:
            return json.loads(self.folder(job_id).order.read_bytes())

    def running(self, domain: str) -> list[Job]:
        return [job for job in self.all() if job.busy and job.domain == domain]

    def check_idle(self, domain: str) -> None:
        if self.running(domain):
            raise Busy(f"A job on {domain} is already running: wait for it to end, or cancel it.")

    def is_empty(self, domain: str) -> bool:
        """Whether there is no such domain, or only what a job that was stopped early left of it."""
        folder = self.home.place(domain)
        if folder.pointer.exists() or not folder.store.exists():
            return not folder.exists()
        with open_store(folder.store) as store:
            return not (store.page_count() or store.history.entries())

    def check_unused(self, domain: str, maker: str = "") -> None:
        """The name is free if its domain is empty, or was made by the job `maker`."""
        if self.is_empty(domain):
            return
        if maker and (path := self.home.place(domain).store).exists():
            with open_store(path) as store:
                if store.get("job") == maker:
                    return
        raise Busy(f"There is already a domain named {domain}: choose another name.")

    def start(self, job_id: str, **amended: object) -> Job:
        """Start a job, or go on with one. `amended` replaces those parts of its order."""
        with self._turn:
            folder = self.folder(job_id)
            job = folder.job()
            if job.busy or job.finished:
                return job
            if job.kind == "seed" and job.state == "planned":
                self.check_unused(job.domain, self.order(job_id).get("maker", ""))
            self.check_idle(job.domain)
            if amended:
                write_atomically(folder.order, json.dumps(self.order(job_id) | amended))
            folder.cancel.unlink(missing_ok=True)
            self._spawn(folder)
            return folder.job()

    def cancel(self, job_id: str) -> Job:
        with self._turn:
            folder = self.folder(job_id)
            if folder.job().busy:
                folder.cancel.touch()
            return folder.job()

    def forget(self, job: Job) -> None:
        with self._turn:
            shutil.rmtree(self._root / job.id, ignore_errors=True)

    def folder(self, job_id: str) -> JobFolder:
        if not (_ID.fullmatch(job_id) and (self._root / job_id / "job.json").exists()):
            raise NotFound("There is no such job: pick one from the list of jobs.")
        return JobFolder(self._root / job_id)

    def _clear_old(self) -> None:
        """A domain keeps its newest draft, and each kind its newest reports."""
        seen = Counter[object]()
        for job in self.all():
            limits: dict[object, int] = {job.kind: KEPT}
            if job.state == "planned":
                limits = {"drafts": DRAFTS, ("draft", job.domain, job.kind): 1}
            seen.update(limits.keys())
            if not job.busy and any(seen[group] > most for group, most in limits.items()):
                self.forget(job)

    def _spawn(self, folder: JobFolder) -> None:
        """Returns once the process holds the lock. Settings go by pipe, as some are secret."""
        with (folder.path / "log").open("ab") as log:
            process = start_module("readladder.app.jobs.process", stderr=log)
        assert process.stdin and process.stdout
        with process.stdin, process.stdout:
            process.stdin.write(pickle.dumps((folder, self.home.folder, self.home.settings)))
            process.stdin.flush()
            started = process.stdout.readline()
        threading.Thread(target=process.wait, daemon=True).start()
        if not started:
            raise Unavailable(f"The job did not start: {folder.path / 'log'} says why.")


def _created(job_id: str) -> str:
    return datetime.fromtimestamp(int(job_id[:16], 16) // 10**9, UTC).isoformat()

"""Jobs that the web app starts. Each is a row, and a process that needs no server to go on.

The process holds the job's lock for as long as it lives, and stops when its row says so. So any
server, also a later one, can follow and cancel it without trusting a process id.
"""

import json
import pickle
import re
import secrets
import shutil
import threading
import time
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from readladder.app.domain.home import Home
from readladder.app.jobs.batches import Batch
from readladder.app.jobs.job import Forecast, Job, Request, State
from readladder.app.jobs.records import DAMAGED, job_in, job_json, request_in, request_json
from readladder.app.jobs.tally import Tally
from readladder.app.storage.server_state import query, set_aside
from readladder.app.storage.writer import is_busy
from readladder.core.errors import BadInput, Busy, NotFound, Unavailable
from readladder.core.workers import start_module

KEPT = 50  # jobs of each kind that have ended, so that small changes push no report out
DRAFTS = 5
MOST_WAITING = 10  # jobs of a domain, each of which is a process

_ID = re.compile(r"[0-9a-f]{20}")
_ROWS = "SELECT id, domain, record, cancelled FROM jobs"


@dataclass(frozen=True)
class Jobs:
    home: Home
    # Two threads that tried a job's lock at once would take each other for its process.
    _turn: threading.RLock = field(default_factory=threading.RLock)

    def add(
        self,
        request: Request,
        title: str,
        forecast: Forecast | None = None,
        state: State = "planned",
    ) -> Job:
        assert request.command
        domain, job_id = self.home.place(request.command.domain).name, _new_id()
        job = Job(job_id, domain, title, state, forecast=forecast, kind=request.command.kind)
        with self._turn:
            row = job_id, domain, job_json(job), request_json(request)
            self._query("INSERT INTO jobs VALUES (?, ?, ?, ?, 0)", *row)
            self._clear_old()
            return self.get(job_id)

    def run(self, request: Request, title: str = "", wait: bool | None = None) -> Job:
        """Add a job and start it. In a busy domain it is refused, unless its command waits."""
        command = request.command
        assert command
        title, domain = title or command.describe(self.home), self.home.place(command.domain).name
        with self._turn:
            if not (command.waits if wait is None else wait):
                self.check_idle(domain)
                if is_busy(self.home, domain):
                    raise Busy(f"A change to {domain} is already running: wait for it to end.")
            elif sum(job.waiting for job in self.running(domain)) >= MOST_WAITING:
                raise Busy(f"{MOST_WAITING} changes are waiting already: let them end first.")
            self._spawn(job_id := self.add(request, title).id)
            return self.get(job_id)

    def all(self, domain: str | None = None) -> list[Job]:
        """Newest first."""
        with self._turn:
            self._take_in_old_folders()
            rows = self._query(f"{_ROWS} WHERE domain = ifnull(?, domain) ORDER BY id DESC", domain)
            return [self._standing(*row) for row in rows]

    def get(self, job_id: str) -> Job:
        with self._turn:
            return self._standing(*self._row(job_id))

    def saved(self, job_id: str) -> tuple[Job, bool]:
        """The job as it was last saved, and whether it is to be cancelled."""
        *row, cancelled = self._row(job_id)
        return job_in(*row), bool(cancelled)

    def save(self, job: Job) -> None:
        self._query("UPDATE jobs SET record = ? WHERE id = ?", job_json(job), job.id)

    def request(self, job_id: str) -> Request:
        return request_in(self._row(job_id, "SELECT request FROM jobs")[0])

    def amend(self, job_id: str, prune: bool = False, budget: int | None = None) -> None:
        """Give the job's next run leave to prune, or a larger budget."""
        if command := (request := self.request(job_id)).command:
            amended = replace(request, command=command.continued(prune, budget))
            self._query("UPDATE jobs SET request = ? WHERE id = ?", request_json(amended), job_id)

    def running(self, domain: str) -> list[Job]:
        return [job for job in self.all(domain) if job.busy]

    def check_idle(self, domain: str) -> None:
        if self.running(domain):
            raise Busy(f"A job on {domain} is already running: wait for it to end, or cancel it.")

    def start(self, job_id: str, prune: bool = False, budget: int | None = None) -> Job:
        """Start a job, or go on with one."""
        with self._turn:
            if (job := self.get(job_id)).busy or job.finished:
                return job
            if not self.request(job_id).command or job.title == DAMAGED:
                raise BadInput("This job can't go on: discard it, and ask for the change again.")
            self.check_idle(job.domain)
            self.amend(job_id, prune, budget)
            self._query("UPDATE jobs SET cancelled = 0 WHERE id = ?", job_id)
            self._spawn(job_id)
            return self.get(job_id)

    def cancel(self, job_id: str) -> Job:
        with self._turn:
            if self.get(job_id).busy:
                self._query("UPDATE jobs SET cancelled = 1 WHERE id = ?", job_id)
            return self.get(job_id)

    def forget(self, job: Job) -> None:
        """Its uploads or its export go with it."""
        with self._turn:
            if batch := self.request(job.id).batch:
                Batch.named(self.home, batch).delete()
            self._query("DELETE FROM jobs WHERE id = ?", job.id)
            for file in (self.log(job.id), self.tally(job).file, Path(self.lock(job.id).lock_file)):
                with suppress(OSError):
                    file.unlink()

    def faults(self, domain: str) -> list[str]:
        """A line for each of the domain's jobs that is damaged, or that may be one of its own."""
        damaged = [x.id for x in self.all() if x.title == DAMAGED and x.domain in (domain, "")]
        lines = [
            f"The job {each} is damaged: discard it under Jobs in the web app." for each in damaged
        ]
        if (file := set_aside(self.home.folder)).exists():
            lines.append(f"The list of jobs was damaged, and has been begun anew: delete {file}.")
        return lines

    def lock(self, job_id: str) -> FileLock:
        return FileLock(self.log(job_id).with_suffix(".lock"))

    def tally(self, job: Job) -> Tally:
        return Tally(self.home, job.domain, self.log(job.id).with_suffix(".tally"))

    def log(self, job_id: str) -> Path:
        return self.home.folder / ".jobs" / f"{job_id}.log"

    def _query(self, statement: str, *values: object) -> list[Any]:
        return query(self.home.folder, statement, *values)

    def _row(self, job_id: str, select: str = _ROWS) -> Any:
        if not (rows := _ID.fullmatch(job_id) and self._query(f"{select} WHERE id = ?", job_id)):
            raise NotFound("There is no such job: pick one from the list of jobs.")
        return rows[0]

    def _standing(self, job_id: str, domain: str, record: str, cancelled: bool) -> Job:
        """The job as it stands, which is not as it was saved if its process has died."""
        if (job := job_in(job_id, domain, record)).state != "running":
            return job
        try:
            with self.lock(job_id).acquire(timeout=0):
                job, cancelled = self.saved(job_id)
        except Timeout:
            return replace(job, state="stopping") if cancelled else job
        if job.state != "running":
            return job
        return replace(job, state="cancelled" if cancelled else "interrupted")

    def _clear_old(self) -> None:
        """A domain keeps its newest draft and export, and each kind its newest reports."""
        seen = Counter[object]()
        for job in self.all():
            limits: dict[object, int] = {job.kind: KEPT}
            if job.kind == "export":
                limits["export", job.domain] = 1
            elif job.state == "planned":
                limits = {"drafts": DRAFTS, ("draft", job.domain, job.kind): 1}
            seen.update(limits.keys())
            if not job.busy and any(seen[group] > most for group, most in limits.items()):
                self.forget(job)

    def _take_in_old_folders(self) -> None:
        """Format 2 kept each job in a folder. Its report is kept, but it can't go on."""
        for file in self.home.folder.glob(".jobs/*/job.json"):
            record, domain = file.read_text("utf-8", errors="replace"), ""
            with suppress(ValueError, LookupError, TypeError):
                domain = str(json.loads(record)["domain"])
            if _ID.fullmatch(job_id := file.parent.name):
                self._query("REPLACE INTO jobs VALUES (?, ?, ?, NULL, 0)", job_id, domain, record)
                shutil.rmtree(file.parent, ignore_errors=True)

    def _spawn(self, job_id: str) -> None:
        """Returns once the process holds the lock. Settings go by pipe, as some are secret."""
        self.log(job_id).parent.mkdir(0o700, exist_ok=True)
        with self.log(job_id).open("ab") as log:
            process = start_module("readladder.app.jobs.process", stderr=log)
        assert process.stdin and process.stdout
        with process.stdin, process.stdout:
            process.stdin.write(pickle.dumps((job_id, self.home.folder, self.home.settings)))
            process.stdin.flush()
            started = process.stdout.readline()
        threading.Thread(target=process.wait, daemon=True).start()
        if not started:
            raise Unavailable(f"The job did not start: {self.log(job_id)} says why.")


def _new_id() -> str:
    return f"{time.time_ns():016x}{secrets.token_hex(2)}"

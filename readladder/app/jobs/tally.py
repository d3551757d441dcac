"""What one job did to a domain over all of its runs. A command knows only of its own run."""

import json
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path

from readladder.app.domain.home import Home
from readladder.app.jobs.job import Job
from readladder.core.errors import ReadladderError
from readladder.core.files import write_atomically

State = dict[str, dict[str, str]]  # "pages": digests by id; "skipped": reasons by location


@dataclass(frozen=True)
class Tally:
    """Keeps, in a file, how each page and skip that the job changed stood before that."""

    home: Home
    domain: str
    file: Path

    @contextmanager
    def counting(self) -> Iterator[None]:
        """Around one run. One that was killed is counted when the next begins."""
        self._turn(begins=True)
        try:
            yield
        finally:
            self._turn(begins=False)

    def corrected(self, job: Job) -> Job:
        """The job that is done, with its own figures in place of the domain's or the last run's."""
        was, now = self._load()["was"], self._state()
        changed = [at for at, digest in was["pages"].items() if now["pages"].get(at, "") != digest]
        stored = [at for at in changed if at in now["pages"]]
        if job.report:
            copies = len(self.home.build(self.domain).duplicates.keys() & stored)
            skipped = Counter(now["skipped"][at] for at in was["skipped"] if at in now["skipped"])
            own = {"kept": len(stored) - copies, "duplicates": copies}
            return replace(job, report=job.report | own | {"skipped": dict(skipped.most_common())})
        if not (job.changes and "stored" in job.changes):
            return job
        read = job.changes["stored"] + job.changes["unchanged"]
        retired = {*job.changes["retired"], *(at for at in changed if at not in now["pages"])}
        counts = job.changes["counts"]
        changes = job.changes | {
            "stored": len(stored),
            "unchanged": max(read - len(stored), 0),
            "counts": counts | {"retired": max(counts["retired"], len(retired))},
        }
        return replace(job, changes=changes)

    def _turn(self, begins: bool) -> None:
        kept, now = self._load(), self._state()
        for part, before in kept["before"].items():
            for at in before.keys() | now[part].keys():
                if before.get(at) != now[part].get(at):
                    kept["was"][part].setdefault(at, before.get(at, ""))
        self.file.parent.mkdir(exist_ok=True)
        write_atomically(self.file, json.dumps(kept | {"before": now if begins else {}}))

    def _load(self) -> dict[str, State]:
        try:
            return dict(json.loads(self.file.read_bytes()))
        except (FileNotFoundError, ValueError):
            return {"before": {}, "was": {"pages": {}, "skipped": {}}}

    def _state(self) -> State:
        with suppress(ReadladderError), self.home.store(self.domain) as store:
            skipped = {x.location: x.reason.value for x in store.outcomes() if x.reason.skipped}
            return {"pages": store.digests(), "skipped": skipped}
        return {"pages": {}, "skipped": {}}

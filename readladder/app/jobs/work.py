"""What each kind of job does, in its own process."""

import json
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from itertools import count
from pathlib import PurePosixPath
from typing import Any

from readladder.app import adding, corrections, originals, transfer
from readladder.app.builds.meaning import meaning_problem
from readladder.app.crawl.ending import Cause, NothingSeeded, Shortfall
from readladder.app.crawl.plan import SeedPlan
from readladder.app.crawl.seeding import seed
from readladder.app.domain.home import Home
from readladder.app.domain.writer import writing
from readladder.app.intake.changes import Changes
from readladder.app.intake.concept_list import edit_concepts
from readladder.app.intake.inputs import UPLOADED, Upload
from readladder.app.jobs.batches import Batch
from readladder.app.jobs.job import Job
from readladder.app.jobs.orders import NewChange, NewPages, Upkeep
from readladder.app.jobs.queue import JobFolder
from readladder.app.prerequisites import set_prerequisites
from readladder.app.rebuilding import rebuild
from readladder.app.restoring import restore
from readladder.app.sources import retire_sources
from readladder.core.concept import Concept
from readladder.core.errors import Busy, NotFound, ReadladderError, Unavailable
from readladder.core.files import write_atomically
from readladder.core.tasks import Progress
from readladder.crawler.concept_lists.reader import parse_concepts
from readladder.crawler.formats.files import without_litter

_LISTED = 50  # of each list in a job's `changes`


def carried_out(home: Home, job: Job, folder: JobFolder, progress: Progress, resumed: bool) -> Job:
    """The job once it is done or has failed, with what came of it."""
    try:
        return _Work(home, job, folder, progress, resumed).carry_out()
    except (ReadladderError, OSError) as error:
        shortfalls = error.shortfalls if isinstance(error, NothingSeeded) else ()
        return replace(job, state="failed", error=str(error), shortfalls=[*shortfalls])


@dataclass(frozen=True)
class _Work:
    home: Home
    job: Job
    folder: JobFolder
    progress: Progress
    resumed: bool

    @cached_property
    def order(self) -> dict[str, Any]:
        """A job that goes on may have been given a larger `budget`, or leave to `prune`."""
        return dict(json.loads(self.folder.order.read_bytes()))

    def carry_out(self) -> Job:
        job = {
            "seed": self._seed, "gaps": self._seed, "add": self._add, "change": self._change,
            "upkeep": self._upkeep, "export": self._export, "import": self._import,
        }[self.job.kind]()  # fmt: skip
        job = replace(job, state="done")
        if self.order.pop("prune", False):  # It confirmed this loss, and no later one.
            write_atomically(self.folder.order, json.dumps(self.order))
        if self.order.get("batch") and job.finished:
            self._batch.delete()
        return job

    @property
    def _batch(self) -> Batch:
        return Batch.named(self.home, self.order["batch"])

    def _seed(self) -> Job:
        job, fields, asked = self.job, self.order["plan"], self.order["asked"]
        plan = replace(
            SeedPlan(**fields),
            concepts=tuple(Concept(x["name"], tuple(x["aliases"])) for x in fields["concepts"]),
            wikis=tuple(fields["wikis"]),
            budget=self.order.get("budget") or fields["budget"],
        )
        is_new, maker = job.kind == "seed", self.order.get("maker") or job.id
        with writing(self.home, job.domain, is_new, asked["language"], self.progress) as writer:
            store = writer.store
            if is_new:
                # The name was free when the job was planned, but it may be resumed long after.
                if store.get("job") != maker and store.page_count():
                    raise Busy(
                        f"There is another domain named {job.domain} now: choose another name."
                    )
                store.set("job", maker)
                writer.folder.entitle(asked["domain"])
            stored = store.concepts()[: len(plan.concepts) if plan.grow else None]
            if store.get("listed_by") == job.id and stored != list(plan.concepts):
                plan = replace(plan, keep_list=True, grow=0)  # The operator's edits stand.

            def listed(_: object) -> None:
                if is_new:
                    store.set("listed_by", job.id)

            report = seed(writer, plan, listed)
        return replace(job, report=asdict(report), shortfalls=[*report.shortfalls])

    def _add(self) -> Job:
        home, domain, new = self.home, self.job.domain, NewPages(**self.order["pages"])
        if budget := self.order.get("budget"):
            crawl = replace(home.settings.crawl, budget=budget)
            home = replace(home, settings=replace(home.settings, crawl=crawl))
        uploads = _uploads(self._batch) if self.order["batch"] else []
        try:
            changes = adding.add(
                home, domain, [*uploads, *new.documents, *new.urls], self._concepts(new.concepts),
                new.language, new.depth, self.progress,
                level=new.level, row_levels=new.row_levels, prune=self.order.get("prune", False),
            )  # fmt: skip
        finally:
            home.place(domain).entitle(self.order["title"])
        if self.order["share"]:
            originals.share(home, domain, [UPLOADED + each.path for each in uploads])
        return self._with(changes)

    def _upkeep(self) -> Job:
        try:
            return self._keep_up(Upkeep(**self.order["upkeep"]))
        except NotFound:
            if not self.resumed:
                raise
        # The first run may have taken out what was named, and been stopped before it published.
        return self._with(rebuild(self.home, self.job.domain, progress=self.progress).changes)

    def _keep_up(self, order: Upkeep) -> Job:
        home, domain, progress, subject = self.home, self.job.domain, self.progress, order.subject
        match order.action:
            case "refresh":
                prune = self.order.get("prune", False)
                return self._with(adding.refresh(home, domain, prune, progress, source=subject))
            case "retire":
                return self._with(retire_sources(home, domain, [subject], progress))
            case "level":
                pin = corrections.Order("pin_source", subject, order.level)
                corrections.correct(home, domain, [pin], progress)
            case "restore":
                back = restore(home, domain, [subject] if subject else [], order.change, progress)
                counts = {"restored": len(back.pages), "restored_concepts": back.concepts}
                return replace(self.job, changes=counts)
            case "add_concepts" | "remove_concept":
                aliases = tuple(filter(str.strip, order.concepts.replace(";", "|").split("|")))
                named = [Concept(subject, aliases)] if subject else self._concepts(order.concepts)
                add, remove = (named, []) if order.action == "add_concepts" else ([], named)
                edit = edit_concepts(home, domain, add, remove, progress)
                return self._with(Changes(concepts=edit))
            case "set_prerequisite" | "remove_prerequisite" | "reset_prerequisite":
                needed = {"set_prerequisite": True, "remove_prerequisite": False}.get(order.action)
                set_prerequisites(home, domain, subject, [order.first], needed, progress)
            case "fetch_model":
                rebuild(home, domain, progress=progress, fetch_model=True)
                if meaning_problem(home.build(domain), home.settings):
                    raise Unavailable(
                        "The sentence model could not be fetched: check this machine's connection "
                        "to the internet, and the setting index.sentence_model."
                    )
        return self.job

    def _change(self) -> Job:
        change = NewChange.model_construct(**self.order)
        if change.action == "rebuild":
            rebuild(self.home, self.job.domain, progress=self.progress)
        else:
            order = corrections.Order(change.action, change.subject, change.level, change.undo)
            corrections.correct(self.home, self.job.domain, [order], self.progress)
        return self.job

    def _export(self) -> Job:
        self.folder.export.unlink(missing_ok=True)
        self.progress("Writing the file", 0, None)
        moved = transfer.export_domain(self.home, self.job.domain, self.folder.export)
        return replace(self.job, changes={"pages": moved.pages, "damaged": moved.damaged})

    def _import(self) -> Job:
        self._batch.names()  # says so if the file has been cleared away
        file, domain = self._batch.file(0), self.job.domain
        moved = transfer.import_domain(self.home, file, domain, self.progress)
        self.home.place(domain).entitle(self.order["title"])
        return replace(self.job, changes={"pages": moved.pages, "damaged": moved.damaged})

    def _concepts(self, text: str) -> list[Concept]:
        data, reading = text.encode(errors="replace"), self.home.settings.reading
        return parse_concepts(data, "The concept list", reading) if text else []

    def _with(self, changes: Changes) -> Job:
        failed = sum(outcome.reason.transient for outcome in changes.skipped)
        shortfalls = [Shortfall(Cause.BUDGET_SPENT, 0)] * changes.budget_spent
        shortfalls += [Shortfall(Cause.PAGES_FAILED, failed)] * bool(failed)
        return replace(self.job, changes=summary(changes), shortfalls=shortfalls)


def summary(changes: Changes) -> dict[str, Any]:
    """The fields of `changes`. Long lists are cut, and `counts` has their whole lengths."""
    fields = asdict(changes)
    del fields["reasons"]
    lists = {name: value for name, value in fields.items() if isinstance(value, list)}
    cut = {name: value[:_LISTED] for name, value in lists.items()}
    return fields | cut | {"counts": {name: len(value) for name, value in lists.items()}}


def _uploads(batch: Batch) -> list[Upload]:
    """Without a folder's litter. Files that share a name are numbered, so that all are kept."""
    given = [Upload(name, batch.file(number)) for number, name in enumerate(batch.names())]
    wanted, uploads = without_litter([each.path for each in given]), dict[str, Upload]()
    for each in given:
        if each.path in wanted:
            path = PurePosixPath(each.path)
            names = (str(path.with_stem(f"{path.stem} ({n})") if n > 1 else path) for n in count(1))
            name = next(name for name in names if name not in uploads)
            uploads[name] = Upload(name, each.file)
    return list(uploads.values())

"""What the web app is handed: this data folder's builds, and jobs that change them."""

from dataclasses import replace

from readladder.app.corrections import host_named
from readladder.app.crawl import starters
from readladder.app.crawl.contact import remembered
from readladder.app.crawl.plan import DEFAULT_WIKIS, SeedPlan, estimate, needs_contact
from readladder.app.domain.home import Home
from readladder.app.domain.writer import check_language, is_busy
from readladder.app.jobs.orders import Change, Correction, Forecast, Job, Offer, Seeding
from readladder.app.jobs.queue import Jobs
from readladder.app.removal import remove
from readladder.core.concept import Concept
from readladder.core.errors import BadInput, Busy, NotFound
from readladder.core.hosts import host_of
from readladder.core.page import page_key
from readladder.core.scale import checked
from readladder.crawler.concept_lists.reader import parse_concepts, read_concepts
from readladder.indexer.store.database import open_store
from readladder.ranker.build import Build

_TITLES = {  # of a change, and of its undoing
    "pin_page": ("Pin the page “{}”", "Unpin the page “{}”"),
    "pin_concept": ("Pin the concept “{}”", "Unpin the concept “{}”"),
    "hide": ("Hide “{}”", "Show “{}” again"),
    "block": ("Block {}", "Unblock {}"),
}


class HomeBackend:
    def __init__(self, home: Home) -> None:
        self._home = home
        self._jobs = Jobs(home)

    def names(self) -> list[str]:
        return self._home.names()

    def build(self, domain: str) -> Build:
        return self._home.build(domain)

    def offer(self) -> Offer:
        crawl = self._home.settings.crawl
        wikis = {language: [*map(host_of, urls)] for language, urls in DEFAULT_WIKIS.items()}
        contact = remembered(self._home)
        return Offer(starters.names(), wikis, contact, crawl.per_concept, crawl.budget)

    def plan(self, seeding: Seeding) -> Job:
        name = self._home.place(seeding.domain).name
        self._check_unused(name)
        check_language(seeding.language)
        usual = DEFAULT_WIKIS[seeding.language] if seeding.usual_wikis else ()
        plan = SeedPlan(
            concepts=tuple(self._concepts(seeding)),
            wikis=tuple(dict.fromkeys(usual + seeding.wikis)),
            searxng=seeding.searxng or None,
            contact=seeding.contact or remembered(self._home),
            hint=seeding.hint or seeding.starter,
            per_concept=seeding.per_concept,
            grow=seeding.grow,
            budget=seeding.budget,
        )
        if not plan.providers:
            raise BadInput("There is nowhere to look for pages: choose at least one source.")
        if needs_contact(plan):
            raise BadInput("Wikipedia asks who is fetching: give your email address as contact.")
        cost = estimate(plan, self._home.settings, seeding.language)
        forecast = Forecast(
            len(plan.concepts), [concept.name for concept in plan.concepts[:12]],
            [*map(host_of, plan.providers)], cost.requests, cost.seconds, cost.unsearched,
        )  # fmt: skip
        order = {"plan": plan, "asked": seeding}
        return self._jobs.add(name, f"Gather pages for {name}", order, forecast)

    def seeding(self, job_id: str) -> Seeding:
        if not self._jobs.get(job_id).forecast:
            raise NotFound("That job made no domain: pick another from the list of jobs.")
        asked = self._jobs.order(job_id)["asked"]
        return Seeding(**asked | {"wikis": tuple(asked["wikis"])})

    def change(self, change: Change) -> Job:
        name = self._home.stored_domain(change.domain).name
        if change.action == "rebuild":
            subject, title = "", f"Rebuild {name}"
        else:
            subject, title = self._undone(change) if change.undo else self._subject(change)
            title = _TITLES[change.action][change.undo].format(title)
        self._check_idle(name)
        return self._jobs.start(self._jobs.add(name, title, replace(change, subject=subject)).id)

    def corrections(self, domain: str) -> list[Correction]:
        return [correction for _, correction in self._corrections(domain)]

    def remove(self, domain: str) -> None:
        name = self._home.domain(domain).name
        self._jobs.check_idle(name)
        remove(self._home, name)
        for job in self._jobs.all():
            if job.domain == name:
                self._jobs.forget(job)
        self._home.names()  # Lets go of the build's files, and so of their room on disk.

    def jobs(self) -> list[Job]:
        return self._jobs.all()

    def job(self, job_id: str) -> Job:
        return self._jobs.get(job_id)

    def start(self, job_id: str) -> Job:
        job = self._jobs.get(job_id)
        if job.forecast and job.state == "planned":
            self._check_unused(job.domain)
        return self._jobs.start(job_id)

    def cancel(self, job_id: str) -> Job:
        return self._jobs.cancel(job_id)

    def _check_unused(self, name: str) -> None:
        """Seeding replaces a domain's concept list, which no one asks for with a new domain."""
        if name in self.names():
            raise Busy(f"There is already a domain named {name}: choose another name.")

    def _check_idle(self, name: str) -> None:
        self._jobs.check_idle(name)
        if is_busy(self._home, name):
            raise Busy(f"A change to {name} is already running: wait for it to end.")

    def _concepts(self, seeding: Seeding) -> list[Concept]:
        reading = self._home.settings.reading
        if bool(seeding.starter) == bool(seeding.concepts):
            raise BadInput("Give one list of concepts: type it, upload it or pick a starter.")
        if seeding.concepts:
            return parse_concepts(
                seeding.concepts.encode(errors="replace"), "The concept list", reading
            )
        if seeding.starter not in starters.names():
            raise BadInput(f"There is no such starter: pick {' or '.join(starters.names())}.")
        return read_concepts(starters.path(seeding.starter), reading)

    def _subject(self, change: Change) -> tuple[str, str]:
        """What the store calls the change's subject, and what people do."""
        if change.action == "block":
            host = host_named(change.subject)
            return host, host
        if change.action != "hide":
            if change.level is None:
                raise BadInput("A pin needs a level: give a number from 1 to 7.")
            checked(change.level)
        build = self.build(change.domain)
        if change.action == "pin_concept":
            name = build.graph.summary(build.graph.number(change.subject)).concept
            return name, name
        page = build.page_summary(build.page_number(change.subject))
        return page.id, page.title

    def _undone(self, change: Change) -> tuple[str, str]:
        for stored, each in self._corrections(change.domain):
            if (each.action, each.subject) == (change.action, change.subject):
                return stored, each.title
        raise NotFound("There is no such correction to undo: see the domain's list of them.")

    def _corrections(self, domain: str) -> list[tuple[str, Correction]]:
        """Each with its subject in the store, which for a page may be a path: that stays here."""
        with open_store(self._home.stored_domain(domain).store) as store:

            def title(page_id: str) -> str:
                record = store.page_record(page_id)
                return record.title if record else "A page that is gone"

            return [
                *((page, Correction("pin_page", page_key(page), title(page), level))
                  for page, level in store.pins("page").items()),
                *((name, Correction("pin_concept", name, name, level))
                  for name, level in store.pins("concept").items()),
                *((page, Correction("hide", page_key(page), title(page)))
                  for page in store.hidden()),
                *((host, Correction("block", host, host)) for host in store.blocked_hosts()),
            ]  # fmt: skip

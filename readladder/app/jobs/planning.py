"""Checking what the operator asks for, and making a job of it."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from readladder.app.corrections import Order, host_named, in_force, withdraw
from readladder.app.crawl import starters
from readladder.app.crawl.contact import FORMS, remembered
from readladder.app.crawl.gaps import gap_plan, last_seeding
from readladder.app.crawl.plan import SeedPlan, estimate, needs_contact
from readladder.app.domain.folder import name_from
from readladder.app.domain.home import Home
from readladder.app.domain.source_names import shown_name
from readladder.app.jobs.discarding import discard
from readladder.app.jobs.job import Forecast, Job
from readladder.app.jobs.orders import NewChange, NewDomain
from readladder.app.jobs.queue import Jobs
from readladder.app.sources import sources
from readladder.core.concept import Concept
from readladder.core.errors import BadInput, Busy, NotFound
from readladder.core.hosts import host_of
from readladder.crawler.concept_lists.reader import parse_concepts, read_concepts
from readladder.crawler.fetch.identity import is_recognised, tidy_contact
from readladder.indexer.store.database import open_store
from readladder.text.languages import LANGUAGES

_TITLES = {  # of a change, and of its undoing
    "pin_page": ("Pin the page “{}”", "Unpin the page “{}”"),
    "pin_concept": ("Pin the concept “{}”", "Unpin the concept “{}”"),
    "pin_source": ("Give “{}” a level", "Give “{}” no level"),
    "hide": ("Hide “{}”", "Show “{}” again"),
    "block": ("Block {}", "Unblock {}"),
}


@dataclass(frozen=True)
class Offer:
    """What the form for a new domain starts from."""

    starters: Sequence[str]
    usual_wikis: Mapping[str, Sequence[str]]  # host names, by language
    contact: str
    per_concept: int
    budget: int


def offer(home: Home) -> Offer:
    crawl = home.settings.crawl
    wikis = {code: [*map(host_of, language.wikis)] for code, language in LANGUAGES.items()}
    return Offer(starters.names(), wikis, remembered(home), crawl.per_concept, crawl.budget)


def plan_domain(jobs: Jobs, new: NewDomain, like: str = "") -> Job:
    """Keep a seeding as a job. Nothing is fetched until it is started.

    A changed plan of the job `like` may go on in the domain that that job made.
    """
    home = jobs.home
    name = home.place(name_from(new.domain)).name
    earlier = next((job for job in jobs.all() if job.id == like and job.kind == "seed"), None)
    maker = jobs.order(like).get("maker") or like if earlier else ""
    jobs.check_unused(name, maker)
    plan = SeedPlan(
        concepts=tuple(_concepts(home, new)),
        hint=new.hint or new.starter,
        per_concept=new.per_concept,
        grow=new.grow,
        budget=new.budget,
    )
    plan, forecast = _with_sources(home, plan, new)
    order = {"plan": plan, "asked": new.model_dump(), "maker": maker}
    job = jobs.add(name, f"Gather pages for {new.domain}", "seed", order, forecast)
    if earlier and (earlier.state == "planned" or jobs.is_empty(earlier.domain)):
        with suppress(Busy):
            discard(jobs, earlier)
    return job


def gap_offer(home: Home, domain: str) -> NewDomain:
    """The sources that the domain's last seeding asked, or else its language's usual wikis."""
    usual = LANGUAGES[home.build(domain).manifest.language].wikis
    with open_store(home.stored_domain(domain).store) as store:
        last = last_seeding(store)
    all_usual = set(usual) <= set(last.wikis)
    return NewDomain(
        domain=domain,
        usual_wikis=all_usual or not (last.wikis or last.searxng or last.zims),
        wikis=[wiki for wiki in last.wikis if not (all_usual and wiki in usual)],
        searxng=last.searxng or "",
    )


def plan_gaps(jobs: Jobs, asked: NewDomain, level: int) -> Job:
    """Keep as a job a search for more pages on `asked.concepts`, a name on each line."""
    home = jobs.home
    name = (folder := home.stored_domain(asked.domain)).name
    plan, forecast = _with_sources(home, gap_plan(home, name, asked.concepts.splitlines()), asked)
    order = {"plan": plan, "asked": asked.model_dump(), "level": level}
    return jobs.add(name, f"Fill gaps at level {level} in {folder.title}", "gaps", order, forecast)


def planned_from(jobs: Jobs, job_id: str) -> NewDomain:
    if not jobs.get(job_id).forecast:
        raise NotFound("That job has no plan: pick another from the list of jobs.")
    order = jobs.order(job_id)
    return NewDomain(**order["asked"] | {"budget": order.get("budget") or order["asked"]["budget"]})


def _with_sources(home: Home, plan: SeedPlan, asked: NewDomain) -> tuple[SeedPlan, Forecast]:
    usual = LANGUAGES[asked.language].wikis if asked.usual_wikis else ()
    plan = replace(
        plan,
        wikis=tuple(dict.fromkeys([*usual, *asked.wikis])),
        searxng=asked.searxng or None,
        contact=tidy_contact(asked.contact) or remembered(home),
    )
    if not plan.providers:
        raise BadInput("There is nowhere to look for pages: choose at least one source.")
    if plan.contact != remembered(home) and not is_recognised(plan.contact):
        raise BadInput(f"No site can reach you by “{plan.contact[:80]}”: give {FORMS}.")
    if needs_contact(plan):
        raise BadInput("Wikipedia asks who is fetching: give your email address as contact.")
    cost = estimate(plan, home.settings, asked.language)
    return plan, Forecast(
        len(plan.concepts), [concept.name for concept in plan.concepts[:12]],
        [*map(host_of, plan.addresses), *(Path(path).name for path in plan.zims)],
        cost.requests, cost.seconds, cost.unsearched,
    )  # fmt: skip


def start_change(jobs: Jobs, domain: str, change: NewChange) -> Job:
    home = jobs.home
    name = (folder := home.stored_domain(domain)).name
    if change.action == "rebuild":
        return jobs.run(name, f"Rebuild {folder.title}", "change", change.model_dump())
    subject, title = (_undone if change.undo else _subject)(home, name, change)
    title = _TITLES[change.action][change.undo].format(title)
    order = change.model_dump() | {"subject": subject}
    if change.undo or change.action not in ("hide", "block"):
        return jobs.run(name, title, "change", order, wait=True)
    # An earlier undoing must not outlast this. If it has begun, the job repeats this after it.
    undoing = order | {"undo": True}
    overruled = [jobs.cancel(job.id) for job in jobs.running(name) if jobs.order(job.id) == undoing]
    # These hold at once. Their job only brings the levels up to date, which any build does.
    (order["took"],) = withdraw(home, name, [Order(change.action, subject)])
    try:
        return jobs.run(name, title, "change", order, wait=bool(overruled))
    except Busy:
        return jobs.add(name, title, "change", order, state="done")


def _concepts(home: Home, new: NewDomain) -> list[Concept]:
    reading = home.settings.reading
    if bool(new.starter) == bool(new.concepts):
        raise BadInput("Give one list of concepts: type it, upload it or pick a starter.")
    if new.concepts:
        return parse_concepts(new.concepts.encode(errors="replace"), "The concept list", reading)
    if new.starter not in starters.names():
        raise BadInput(f"There is no such starter: pick {' or '.join(starters.names())}.")
    return read_concepts(starters.path(new.starter), reading)


def _subject(home: Home, domain: str, change: NewChange) -> tuple[str, str]:
    """The change's subject as the store names it, and its title."""
    if change.action == "block":
        host = host_named(change.subject)
        return host, host
    if change.action != "hide" and change.level is None:
        raise BadInput("A pin needs a level: give a number from 1 to 7.")
    if change.action == "pin_source":
        if change.subject not in {source.name for source in sources(home, domain)}:
            raise NotFound("There is no such source: pick one from the domain's list of them.")
        return change.subject, shown_name(change.subject)
    build = home.build(domain)
    if change.action == "pin_concept":
        name = build.graph.summary(build.graph.number(change.subject)).concept
        return name, name
    page = build.page_summary(build.page_number(change.subject))
    return page.id, page.title


def _undone(home: Home, domain: str, change: NewChange) -> tuple[str, str]:
    for correction, stored in in_force(home, domain).items():
        if (correction.action, correction.subject) == (change.action, change.subject):
            return stored, shown_name(correction.title)
    raise NotFound("There is no such correction to undo: see the domain's list of them.")

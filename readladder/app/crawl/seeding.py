"""From a concept list to a searchable domain, or to more pages on some of a domain's concepts."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from readladder.app.builds.building import publish
from readladder.app.crawl.contact import check_contact, remember
from readladder.app.crawl.gaps import last_seeding, remember_depth, remember_plan
from readladder.app.crawl.report import cure_for, report, spread_advice
from readladder.app.crawl.rounds import Rounds
from readladder.app.crawl.searches import ProviderSearches
from readladder.app.crawl.visits import Visits, keep_named, session_for
from readladder.app.domain.home import Home
from readladder.app.intake.concept_list import replace_concepts
from readladder.app.pictures.collecting import collect_pictures
from readladder.app.storage.writer import Writer
from readladder.core.errors import BadInput
from readladder.core.workers import Workers
from readladder.crawler.fetch.transport import Network
from readladder.crawler.outcome import Outcome
from readladder.crawler.seeding.ending import Cause, NothingSeeded, SeedReport, Shortfall
from readladder.crawler.seeding.plan import SeedPlan, completed
from readladder.crawler.seeding.providers import open_archives, providers_of
from readladder.text.quantities import counted


def seed(
    home: Home,
    writer: Writer,
    plan: SeedPlan,
    started: Callable[[Sequence[str]], None] = lambda warnings: None,
    network: Network | None = None,
) -> SeedReport:
    """Carry out the plan, and publish. Nothing changes until a provider answers.

    Then `started` gets the warnings that can't wait for the end, since a run may be stopped.
    """
    store, given = writer.store, plan
    plan = completed(plan, writer.settings, writer.language)
    assert plan.per_concept and plan.budget
    begun = store.concepts()[: len(plan.concepts)] == list(plan.concepts)
    warnings = [*filter(None, [check_contact(writer.home, given, begun)])]
    archives = open_archives(plan)
    if plan.contact:
        remember(writer.home, plan.contact)
    if archives:  # A file that opens has as good as answered.
        paths = {zim.name: path for path, zim in archives.items()}
        store.set("archives", store.get("archives", {}) | paths)
    with (
        Workers(1, writer.settings.workers.task_seconds) as worker,  # started only for a ZIM file
        session_for(writer, plan.addresses, plan.contact, network) as session,
    ):
        visits = Visits(writer, session)
        providers = providers_of(plan, archives, worker, writer.language)
        searches = ProviderSearches(
            session, visits.frontier, providers, plan.hint, plan.per_concept, writer.language
        )
        _check_providers(writer, searches, plan, begun or plan.keep_list)
        dropped: tuple[str, ...] = ()
        with store.transaction():
            # The concepts that an earlier run of this plan grew are no other list.
            regrowing = begun and plan.grow and last_seeding(store).listed == len(plan.concepts)
            if not (plan.keep_list or regrowing):
                change = replace_concepts(writer, plan.concepts)
                dropped = change.lost if change else ()
            keep_named(writer, plan.addresses)
            remember_plan(store, plan)
        if dropped:
            warnings.append(_replaced(writer.folder.name, dropped))
        started(warnings)
        rounds = Rounds(writer, searches, visits, plan.concepts, plan.keep_list)
        rounds.run(plan.grow, plan.budget)
    shortfalls = tuple(rounds.shortfalls())
    if not store.page_count():
        raise _why_empty(rounds.outcomes(), shortfalls)
    if plan.keep_list and not shortfalls:
        remember_depth(store, plan)
    publish(writer, fetch=True)
    collect_pictures(
        writer, None, partial(session_for, writer, plan.addresses, plan.contact, network)
    )
    by_title = [
        f"{Path(path).name} has no index of its text, so only its titles were searched."
        for path, zim in archives.items()
        if not zim.has_text_index
    ]
    summary = report(home, writer.folder.name)
    summary = summary.noting(*_advice(shortfalls, len(rounds.searched)), *by_title)
    return SeedReport(
        **vars(replace(summary, grown=tuple(concept.name for concept in rounds.grown))),
        shortfalls=shortfalls,
        notes=(*by_title, *spread_advice(home.build(writer.folder.name).levels.level)),
        dropped=dropped,
    )


def _check_providers(
    writer: Writer, searches: ProviderSearches, plan: SeedPlan, begun: bool
) -> None:
    writer.progress("Asking the providers", 0, None)
    answers = list(searches.ask(plan.concepts, until_answered=True))
    if any(answers) or not answers:
        return
    # A crawl that has begun isn't held up by one provider, or one search, that keeps failing.
    if not begun or all(map(searches.is_down, searches.providers)):
        failures = sorted(searches.failures.items(), key=lambda failed: failed[0])
        name, failure = failures[0]
        cause, _, cure = str(failure).partition("; ")
        usual = "check the address, or try again later" if failure.reason.transient else "check it"
        raise NothingSeeded(
            f"Can't search {name} ({cause}): {cure or usual}.",
            tuple(Shortfall.of_provider(*failed, len(plan.concepts)) for failed in failures),
        )


def _replaced(domain: str, dropped: Sequence[str]) -> str:
    examples = ", ".join(dropped[:3]) + (", …" if dropped[3:] else "")
    return (
        f"This replaces the concept list of {domain}, and drops {counted(len(dropped), 'term')} "
        f"({examples}). `readladder restore {domain} --concepts` brings the old list back."
    )


def _advice(shortfalls: Sequence[Shortfall], searched: int) -> Iterator[str]:
    """The report itself advises on the pages that failed."""
    for each in shortfalls:
        if each.provider:
            again = "" if each.cause is Cause.PROVIDER_STOPPED else "once that is mended, "
            yield (
                f"{each.provider} left {each.count:,} of {searched:,} searches unanswered "
                f"({each.detail}): {again}the same command asks it again."
            )
        elif each.cause is Cause.BUDGET_SPENT:
            rest = f" before {each.count:,} concepts were searched for" if each.count else ""
            yield f"The budget ran out{rest}: the same command with a larger --budget goes on."


def _why_empty(outcomes: Sequence[Outcome], shortfalls: tuple[Shortfall, ...]) -> Exception:
    if not outcomes:
        return BadInput("No concept had a search result: check the list and the language.")
    reason, times = Counter(outcome.reason for outcome in outcomes).most_common(1)[0]
    example = next(outcome for outcome in outcomes if outcome.reason is reason)
    cause = "; ".join(filter(None, [example.location, example.detail.rstrip(".")]))
    return NothingSeeded(
        f"None of the {len(outcomes):,} results gave a page; {times:,} ended as "
        f"{str(reason)!r} ({cause}). {cure_for(reason) or 'Try another provider.'}",
        shortfalls,
    )

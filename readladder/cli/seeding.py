"""`seed`, and the report that follows a crawl."""

import sys
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from readladder.cli.common import (
    DomainName,
    LanguageOption,
    MultilingualFlag,
    home_of,
    progress_bar,
)
from readladder.cli.output import note, say
from readladder.text.quantities import counted, duration

if TYPE_CHECKING:
    from readladder.crawler.seeding.ending import Report
    from readladder.crawler.seeding.plan import Estimate

_CONCEPTS_SHOWN = 10
_BAR = 30  # characters


def seed(
    ctx: typer.Context,
    domain: DomainName,
    concept_file: Annotated[
        Path, typer.Argument(help="A concept list, or a starter's name: mathematics, medicine.")
    ],
    wiki: Annotated[
        list[str] | None,
        typer.Option(help="A MediaWiki's api.php; repeat it for several.", metavar="API_URL"),
    ] = None,
    searxng: Annotated[
        str | None, typer.Option(help="Your SearXNG server, to search the web.", metavar="URL")
    ] = None,
    zim: Annotated[
        list[str] | None,
        typer.Option(
            help="A Kiwix archive, to seed offline; repeat it for several.", metavar="FILE"
        ),
    ] = None,
    contact: Annotated[
        str, typer.Option(help="Your email address or web page, for the sites. It is remembered.")
    ] = "",
    hint: Annotated[
        str, typer.Option(help="The subject in a word or two, to tell a term's meanings apart.")
    ] = "",
    per_concept: Annotated[
        int | None, typer.Option(help="Results for each concept, from each provider.", metavar="N")
    ] = None,
    grow: Annotated[
        int, typer.Option(help="Rounds of taking new concepts from the pages.", metavar="ROUNDS")
    ] = 0,
    budget: Annotated[
        int | None, typer.Option(help="The most results to fetch in all.", metavar="N")
    ] = None,
    language: LanguageOption = None,
    multilingual: MultilingualFlag = False,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Print the estimate, and fetch nothing.")
    ] = False,
) -> None:
    """Fetch each concept's top search results. With no provider named, from the usual wikis."""
    from readladder.app.commands.seeding import Seed
    from readladder.app.crawl.contact import remembered
    from readladder.app.storage.writer import language_of
    from readladder.crawler.seeding import starters
    from readladder.crawler.seeding.plan import SeedPlan, estimate, needs_contact

    home = home_of(ctx)
    spoken = language_of(home, domain, language)
    concepts, starter = starters.list_or_starter(concept_file, spoken, home.settings.reading)
    hint = hint or starter
    plan = SeedPlan(concepts, tuple(wiki or ()), searxng, contact, hint, per_concept, grow, budget)
    plan = replace(plan, zims=tuple(zim or ()))
    cost = estimate(plan, home.settings, spoken)
    if dry_run:
        _print_estimate(len(concepts), cost)
        return
    stated = contact or home.settings.crawl.contact
    lacking = not stated and needs_contact(replace(plan, contact=remembered(home)))
    if lacking and sys.stdin and sys.stdin.isatty():
        if remembered(home):
            note(f"Wikimedia doesn't recognise the contact {remembered(home)!r}.")
        note("Wikimedia asks who is fetching. Every site that readladder visits will see this.")
        plan = replace(plan, contact=typer.prompt("Your email address or web page", err=True))
    with progress_bar() as progress:
        started = partial(_print_estimate, len(concepts), cost)
        report = Seed(domain, plan, language, multilingual=multilingual).run(
            home, progress, started
        )
    print_report(report)


def _print_estimate(concepts: int, cost: "Estimate", warnings: Sequence[str] = ()) -> None:
    requests = f"up to {counted(cost.requests, 'request')}" if cost.requests else "no requests"
    say(
        f"{counted(concepts, 'concept')}: {requests}, in about "
        f"{duration(cost.seconds)}. If it is stopped, the same command goes on from there."
    )
    if cost.pictures:
        say(
            f"Then, while the text can be searched, about {counted(cost.pictures, 'picture')} in "
            f"{duration(cost.picture_seconds)}. crawl.pictures_per_page = 0 fetches none."
        )
    if cost.unsearched:
        say(f"The last {counted(cost.unsearched, 'concept')} may get no page: raise --budget.")
    for warning in warnings:
        say(warning)


def print_report(report: "Report") -> None:
    left_out = (
        f", leaving out {counted(report.duplicates, 'duplicate')}" if report.duplicates else ""
    )
    say(
        f"{report.domain} has {counted(report.kept, 'page')}{left_out}, "
        f"and {counted(report.concepts, 'concept')}."
    )
    if report.grown:
        say(f"{counted(len(report.grown), 'concept')} from the pages: {_first_of(report.grown)}.")
    if report.skipped:
        reasons = ", ".join(f"{count:,} {reason}" for reason, count in report.skipped.items())
        say(f"Skipped: {reasons}. `readladder status {report.domain} --skipped` lists them.")
    if missing := report.concepts_without_pages:
        say(f"{counted(len(missing), 'concept')} with no page: {_first_of(missing)}.")
    rows = {f"Level {step}": count for step, count in enumerate(report.spread, 1)}
    if report.unrated:
        rows["Unrated"] = report.unrated
    most = max(1, *rows.values())
    for label, count in rows.items():
        say(f"  {label} {count:>7,} {'█' * -(-count * _BAR // most)}".rstrip())
    for line in report.advice:
        say(line)


def _first_of(names: tuple[str, ...]) -> str:
    more = len(names) - _CONCEPTS_SHOWN
    return ", ".join(names[:_CONCEPTS_SHOWN]) + (f" and {more:,} more" if more > 0 else "")


COMMANDS = {"seed": seed}

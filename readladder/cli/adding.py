"""`add` and `refresh`."""

from typing import TYPE_CHECKING, Annotated

import typer

from readladder.app.domain.home import Home
from readladder.cli.common import ConceptFile, DomainName, LanguageOption, home_of, progress_bar
from readladder.cli.output import say
from readladder.text.quantities import counted

if TYPE_CHECKING:
    from readladder.app.ingest import Changes

_SHOWN = 20


def add(
    ctx: typer.Context,
    domain: DomainName,
    sources: Annotated[list[str], typer.Argument(help="Files, folders and URLs.")],
    concepts: ConceptFile = None,
    language: LanguageOption = None,
    depth: Annotated[
        int, typer.Option(help="Follow a URL's links this deep, within its site.", min=0)
    ] = 0,
) -> None:
    """Add pages from files, folders and URLs. The domain is made if it is new."""
    from readladder.app import adding

    home = home_of(ctx)
    with progress_bar() as progress:
        changes = adding.add(home, domain, sources, concepts, language, depth, progress)
    _print_changes(home, domain, changes)


def refresh(
    ctx: typer.Context,
    domain: DomainName,
    prune: Annotated[
        bool, typer.Option("--prune", help="Also retire the pages of whole folders that are gone.")
    ] = False,
) -> None:
    """Read a domain's files and URLs again, and retire those that are gone."""
    from readladder.app import adding

    home = home_of(ctx)
    with progress_bar() as progress:
        changes = adding.refresh(home, domain, prune, progress)
    _print_changes(home, domain, changes)


def _print_changes(home: Home, domain: str, changes: "Changes") -> None:
    from readladder.app.report import report
    from readladder.cli.seeding import print_report

    say(f"{counted(changes.stored, 'page')} new or changed, {changes.unchanged:,} unchanged.")
    for outcome in changes.skipped[:_SHOWN]:
        say(f"Skipped {outcome.location}: {outcome.reason}: {outcome.detail}".removesuffix(": "))
    if more := changes.skipped[_SHOWN:]:
        say(f"… and {len(more):,} more: see `readladder status {domain} --skipped`.")
    for location in changes.retired:
        say(f"Retired {location}")
    for folder in changes.missing_folders:
        say(f"The folder {folder} is missing. Its pages are kept; --prune retires them.")
    print_report(report(home, domain).noting(*changes.advice))


COMMANDS = {"add": add, "refresh": refresh}

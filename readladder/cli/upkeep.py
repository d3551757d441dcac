"""`sources`, `rebuild`, `check`, `remove`, `export`, `import` and `config`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from readladder.cli.adding import print_changes
from readladder.cli.common import (
    ConceptFile,
    DomainName,
    JsonFlag,
    LanguageOption,
    home_of,
    progress_bar,
)
from readladder.cli.output import clipped, note, print_rows, print_table, say
from readladder.text.quantities import counted

if TYPE_CHECKING:
    from readladder.app.transfer import Transferred


def sources(
    ctx: typer.Context,
    domain: DomainName,
    source: Annotated[str | None, typer.Argument(help="List this source's pages.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """List the files, folders and sites that a domain's pages came from."""
    from readladder.app import sources as listing

    home = home_of(ctx)
    if as_json:
        print_rows(
            listing.source_pages(home, domain, source) if source else listing.sources(home, domain)
        )
    elif source:
        pages = listing.source_pages(home, domain, source)
        print_table(
            ("Level", "Searchable", "Title", "Id"),
            ((x.level, "yes" if x.searchable else "no", clipped(x.title), x.id) for x in pages),
        )
    else:
        print_table(
            ("Stored", "Searchable", "At levels 1 to 7", "Given level", "Source"),
            (
                (x.pages, x.searchable, " ".join(map(str, x.spread)), x.given_level, x.name)
                for x in listing.sources(home, domain)
            ),
        )


def rebuild(
    ctx: typer.Context,
    domain: DomainName,
    concepts: ConceptFile = None,
    language: LanguageOption = None,
    fetch_model: Annotated[
        bool,
        typer.Option(
            "--fetch-model", help="Download the sentence model, if it isn't on this machine."
        ),
    ] = False,
) -> None:
    """Make the index and the levels anew, and read outdated pages again. It fetches no page."""
    from readladder.app import rebuilding
    from readladder.app.builds.meaning import meaning_problem

    home = home_of(ctx)
    with progress_bar() as progress:
        rebuilt = rebuilding.rebuild(
            home, domain, concepts, language, progress, fetch_model=fetch_model
        )
    built, changes = rebuilt.manifest, rebuilt.changes
    if reread := changes.stored + changes.unchanged:
        say(f"Read {counted(reread, 'page')} again, and {changes.stored:,} changed.")
    print_changes(home, domain, changes)
    pages, listed = counted(built.pages, "page"), counted(built.concepts, "concept")
    say(f"Built {built.domain}: {pages}, {listed}.")
    if problem := meaning_problem(home.build(domain), home.settings):
        say(problem)
    if rebuilt.without_original:
        say(
            f"No original is kept of {counted(rebuilt.without_original, 'page')}: "
            f"`readladder refresh {domain}` or `add` reads them again from their sources."
        )


def check(ctx: typer.Context, domain: DomainName) -> None:
    """Verify a domain's store and its build, and say how to mend what is wrong."""
    from readladder.app import checking

    faults = checking.check(home_of(ctx), domain)
    for fault in faults:
        note(fault)
    if faults:
        raise typer.Exit(1)
    say(f"{domain} is sound.")


def remove(
    ctx: typer.Context,
    domain: DomainName,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Don't ask first.")] = False,
) -> None:
    """Delete a domain and all its pages. In a terminal, it asks first."""
    from readladder.app.jobs.discarding import remove_with_jobs
    from readladder.app.jobs.queue import Jobs

    home = home_of(ctx)
    if home.place(domain).exists() and sys.stdin.isatty() and not yes:
        typer.confirm(f"Delete {domain} and all its pages for good?", abort=True)
    remove_with_jobs(Jobs(home), domain)
    say(f"Removed {domain}.")


def export(
    ctx: typer.Context,
    domain: DomainName,
    file: Annotated[Path, typer.Argument(help="The file to write, such as math.readladder.")],
) -> None:
    """Write a whole domain to one file, to keep or to take elsewhere."""
    from readladder.app.transfer import export_domain

    _name_damaged(export_domain(home_of(ctx), domain, file))
    say(f"Wrote {file}.")


def import_(
    ctx: typer.Context,
    file: Annotated[Path, typer.Argument(help="A file that `export` wrote.")],
    name: Annotated[str | None, typer.Option(help="A new name for the domain.")] = None,
) -> None:
    """Make a domain from an exported file."""
    from readladder.app.transfer import import_domain

    with progress_bar() as progress:
        imported = import_domain(home_of(ctx), file, name, progress)
    _name_damaged(imported)
    say(f"Imported {imported.domain}.")


def _name_damaged(transferred: "Transferred") -> None:
    for page_id in transferred.damaged:
        say(f"Left out {page_id}, which is damaged.")


def config() -> None:
    """Print a config.toml with every setting at its default."""
    from readladder.app.domain.config import default_config

    print(default_config(), end="")


COMMANDS = {
    "sources": sources,
    "rebuild": rebuild,
    "check": check,
    "remove": remove,
    "export": export,
    "import": import_,
    "config": config,
}

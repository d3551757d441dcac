"""The commands that look after a domain: its sources, settings, repair, removal and transfer."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from readladder.cli.adding import copy_line, print_changes, print_versions
from readladder.cli.common import (
    ConceptFile,
    DomainName,
    JsonFlag,
    LanguageOption,
    MultilingualSwitch,
    home_of,
    run,
)
from readladder.cli.output import clipped, note, print_rows, print_table, say
from readladder.text.quantities import counted

if TYPE_CHECKING:
    from readladder.app.commands.transfer import Transferred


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


def copies(ctx: typer.Context, domain: DomainName, as_json: JsonFlag = False) -> None:
    """List the pages that are left out as copies, and the files that nearly agree."""
    from readladder.app import copies as listing

    home = home_of(ctx)
    left_out, pairs = listing.copies(home, domain), [*listing.versions(home, domain)]
    if as_json:
        print_rows([{"copies": left_out, "versions": pairs}])
        return
    for line in map(copy_line, left_out) if left_out or pairs else [f"{domain} has none."]:
        say(line)
    print_versions(domain, pairs)


def title(
    ctx: typer.Context,
    domain: DomainName,
    text: Annotated[str, typer.Argument(help="Such as “Year 8 Biology”.", metavar="TITLE")],
) -> None:
    """Change what readers see a domain called. Its name and its addresses stay."""
    from readladder.app.commands.settings import Retitle

    say(f"{domain} is now called {run(home_of(ctx), Retitle(domain, text))}.")


def class_code(
    ctx: typer.Context,
    domain: DomainName,
    code: Annotated[str, typer.Argument(help="Else one is made up.", metavar="[CODE]")] = "",
    undo: Annotated[bool, typer.Option("--undo", help="Open the domain to all.")] = False,
) -> None:
    """Close a domain behind a new class code. Any earlier code stops working."""
    from readladder.app.commands.settings import SetClassCode

    given = run(home_of(ctx), SetClassCode(domain, None if undo else code))
    say(f"The class code of {domain} is now: {given}" if given else f"{domain} is open to all.")


def rebuild(
    ctx: typer.Context,
    domain: DomainName,
    concepts: ConceptFile = None,
    language: LanguageOption = None,
    multilingual: MultilingualSwitch = None,
    fetch_model: Annotated[
        bool,
        typer.Option(
            "--fetch-model", help="Download the sentence and answer models, if they aren't here."
        ),
    ] = False,
) -> None:
    """Make the index and the levels anew, and read outdated pages again. It fetches no page."""
    from readladder.app.builds.meaning import meaning_problem
    from readladder.app.commands.rebuilding import Rebuild

    home = home_of(ctx)
    rebuilt = run(home, Rebuild(domain, concepts, language, fetch_model, multilingual))
    built, changes = home.build(domain).manifest, rebuilt.changes
    if reread := changes.stored + changes.unchanged:
        say(f"Read {counted(reread, 'page')} again, and {changes.stored:,} changed.")
    print_changes(home, domain, changes)
    pages, listed = counted(built.pages, "page"), counted(built.concepts, "concept")
    say(f"Built {built.domain}: {pages}, {listed}.")
    if problem := meaning_problem(home.build(domain), home):
        say(str(problem))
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
    """Delete a domain, with its pages and reading lists. In a terminal, it asks first."""
    from readladder.app.commands.removing import Remove

    home = home_of(ctx)
    if home.place(domain).exists() and sys.stdin.isatty() and not yes:
        typer.confirm(f"Delete {domain}, its pages and its reading lists for good?", abort=True)
    run(home, Remove(domain))
    say(f"Removed {domain}, with its pages and reading lists.")


def export(
    ctx: typer.Context,
    domain: DomainName,
    file: Annotated[Path, typer.Argument(help="The file to write, such as math.readladder.")],
) -> None:
    """Write a whole domain to one file, to keep or to take elsewhere."""
    from readladder.app.commands.transfer import Export

    _name_damaged(run(home_of(ctx), Export(domain, file)))
    say(f"Wrote {file}.")


def import_(
    ctx: typer.Context,
    file: Annotated[Path, typer.Argument(help="A file that `export` wrote.")],
    name: Annotated[str | None, typer.Option(help="A new name for the domain.")] = None,
) -> None:
    """Make a domain from an exported file."""
    from readladder.app.commands.transfer import Import

    imported = run(home_of(ctx), Import(name or "", file))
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
    "copies": copies,
    "title": title,
    "class-code": class_code,
    "rebuild": rebuild,
    "check": check,
    "remove": remove,
    "export": export,
    "import": import_,
    "config": config,
}

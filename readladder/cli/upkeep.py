"""`rebuild`, `check`, `remove`, `export`, `import` and `config`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from readladder.cli.common import ConceptFile, DomainName, LanguageOption, home_of, progress_bar
from readladder.cli.output import note, say
from readladder.text.quantities import counted


def rebuild(
    ctx: typer.Context,
    domain: DomainName,
    concepts: ConceptFile = None,
    language: LanguageOption = None,
) -> None:
    """Make the index and the levels anew from the store. It fetches nothing."""
    from readladder.app import rebuilding

    with progress_bar() as progress:
        built = rebuilding.rebuild(home_of(ctx), domain, concepts, language, progress)
    pages, listed = counted(built.pages, "page"), counted(built.concepts, "concept")
    say(f"Built {built.domain}: {pages}, {listed}.")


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
    from readladder.app import removal

    home = home_of(ctx)
    if sys.stdin.isatty() and not yes and home.place(domain).exists():
        typer.confirm(f"Delete {domain} and all its pages for good?", abort=True)
    removal.remove(home, domain)
    say(f"Removed {domain}.")


def export(
    ctx: typer.Context,
    domain: DomainName,
    file: Annotated[Path, typer.Argument(help="The file to write, such as math.readladder.")],
) -> None:
    """Write a whole domain to one file, to keep or to take elsewhere."""
    from readladder.app.transfer import export_domain

    export_domain(home_of(ctx), domain, file)
    say(f"Wrote {file}.")


def import_(
    ctx: typer.Context,
    file: Annotated[Path, typer.Argument(help="A file that `export` wrote.")],
    name: Annotated[str | None, typer.Option(help="A new name for the domain.")] = None,
) -> None:
    """Make a domain from an exported file."""
    from readladder.app.transfer import import_domain

    with progress_bar() as progress:
        name = import_domain(home_of(ctx), file, name, progress)
    say(f"Imported {name}.")


def config() -> None:
    """Print a config.toml with every setting at its default."""
    from readladder.app.config import default_config

    print(default_config(), end="")


COMMANDS = {
    "rebuild": rebuild,
    "check": check,
    "remove": remove,
    "export": export,
    "import": import_,
    "config": config,
}

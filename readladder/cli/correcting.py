"""`pin`, `hide` and `block`."""

from typing import Annotated

import typer

from readladder.cli.common import DomainName, home_of, progress_bar
from readladder.cli.output import say
from readladder.core.errors import BadInput

Undo = Annotated[bool, typer.Option("--undo", help="Take the correction back.")]


def pin(
    ctx: typer.Context,
    domain: DomainName,
    name: Annotated[str, typer.Argument(help="A page's id or URL, or a concept.")],
    level: Annotated[float | None, typer.Argument(help="From 1 to 7.")] = None,
    concept: Annotated[bool, typer.Option("--concept", help="NAME is a concept.")] = False,
    undo: Undo = False,
) -> None:
    """Fix the level of a page or a concept. A handful of pins recalibrate the whole domain."""
    from readladder.app import corrections

    if undo == (level is not None):
        raise BadInput("A pin takes either a level or --undo: give one of them.")
    with progress_bar() as progress:
        correct = corrections.pin_concept if concept else corrections.pin_page
        correct(home_of(ctx), domain, name, level, progress)
    say(f"Unpinned {name}." if undo else f"Pinned {name} at level {level:g}.")


def hide(
    ctx: typer.Context,
    domain: DomainName,
    page: Annotated[str, typer.Argument(help="The page's id or URL.")],
    undo: Undo = False,
) -> None:
    """Keep a page out of search. It stays stored."""
    from readladder.app import corrections

    with progress_bar() as progress:
        corrections.hide(home_of(ctx), domain, page, not undo, progress)
    say(f"{page} is {'shown again' if undo else 'hidden'}.")


def block(
    ctx: typer.Context,
    domain: DomainName,
    host: Annotated[str, typer.Argument(help="A host, such as example.org.")],
    undo: Undo = False,
) -> None:
    """Keep a host, and those below it, out of search and out of later crawls."""
    from readladder.app import corrections

    with progress_bar() as progress:
        host = corrections.block(home_of(ctx), domain, host, not undo, progress)
    say(f"{host} is {'allowed again' if undo else 'blocked'}.")


COMMANDS = {"pin": pin, "hide": hide, "block": block}

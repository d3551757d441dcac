"""The `readladder` program: finds the command, runs it, and turns a mistake into one line."""

import errno
import io
import sys
from collections.abc import Callable, Sequence
from importlib import import_module
from pathlib import Path
from typing import Annotated

import typer

from readladder.cli.output import note
from readladder.core.errors import ReadladderError
from readladder.core.resources import shortage

# Each module has a COMMANDS table. They load in turn until the command is found, so a search,
# which comes first, pays for no other command's imports.
GROUPS = {
    "searching": "Search",
    "serving": "Search",
    "browsing": "Search",
    "seeding": "Fill a domain",
    "adding": "Fill a domain",
    "correcting": "Correct a domain",
    "status": "Look after domains",
    "upkeep": "Look after domains",
    "texts": "Rate texts",
    "evaluating": "Rate texts",
}


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    config, rest = _hoist_config(list(sys.argv[1:] if arguments is None else arguments))
    command = typer.main.get_command(application(rest[0] if rest else None))
    try:
        return int(command(config + (rest or ["--help"]), "readladder", standalone_mode=False) or 0)
    except ReadladderError as error:
        note(str(error))
    except OSError as error:
        note(shortage(error) or _describe(error))
    except MemoryError as error:
        note(str(shortage(error)))
    except typer.TyperException as error:
        note(f"{error.format_message().rstrip('.')}. Add --help to see what is expected.")
        return 2
    except typer.Abort:
        note("Stopped; nothing was changed.")
    return 1


def application(wanted: str | None = None) -> typer.Typer:
    """The program with every command, or with just the group that holds the wanted one."""
    groups: list[tuple[str, dict[str, Callable[..., None]]]] = []
    for module, heading in GROUPS.items():
        groups.append((heading, import_module(f"readladder.cli.{module}").COMMANDS))
        if wanted in groups[-1][1]:
            groups = groups[-1:]
            break
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, callback=_program)
    for heading, commands in groups:
        for name, function in commands.items():
            # A query may start with "-word", which is no option.
            settings = {"ignore_unknown_options": name in ("search", "answer")}
            app.command(name, rich_help_panel=heading, context_settings=settings)(function)
    return app


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print("readladder", version("readladder"))
        raise typer.Exit


def _program(
    ctx: typer.Context,
    config: Annotated[Path | None, typer.Option(help="A file of settings.", metavar="FILE")] = None,
    version: Annotated[
        bool, typer.Option("--version", help="Show the version.", callback=_show_version)
    ] = False,
) -> None:
    """A search engine for one subject at a time, with a reading-level slider."""
    ctx.obj = config


def _hoist_config(arguments: list[str]) -> tuple[list[str], list[str]]:
    """Split off `--config FILE`, which may stand before the command or after it."""
    for place, argument in enumerate(arguments):
        if argument == "--":
            break
        if argument.partition("=")[0] == "--config":
            end = place + (1 if "=" in argument else 2)
            if end <= len(arguments):
                return arguments[place:end], arguments[:place] + arguments[end:]
    return [], arguments


def _describe(error: OSError) -> str:
    cause = f"{error.filename}: {error.strerror}" if error.filename else error.strerror or error
    if error.errno in (errno.ENOENT, errno.EACCES, errno.EISDIR, errno.ENOTDIR):
        return f"{cause}. Check the path and its permissions."
    return f"{cause}. Check that the disk has room and can be written, then run the command again."

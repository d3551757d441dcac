"""What the commands share: their usual arguments, the data folder, and the progress display."""

import glob
import os
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer

from readladder.app.domain.home import Home
from readladder.cli.output import note, printable
from readladder.core.settings.index import MULTILINGUAL_SIZE
from readladder.core.tasks import Progress

if TYPE_CHECKING:
    from readladder.app.command import Command

R = TypeVar("R")

DomainName = Annotated[str, typer.Argument(help="The domain's name.", show_default=False)]
JsonFlag = Annotated[bool, typer.Option("--json", help="Print one JSON object a line.")]
CsvFlag = Annotated[bool, typer.Option("--csv", help="Print CSV, for a spreadsheet.")]
_MULTILINGUAL = (
    "Let a question in any language find pages in any other. "
    f"It downloads a model of {MULTILINGUAL_SIZE}, once."
)
MultilingualFlag = Annotated[bool, typer.Option("--multilingual", help=_MULTILINGUAL)]
MultilingualSwitch = Annotated[bool | None, typer.Option(help=_MULTILINGUAL, show_default=False)]
LanguageOption = Annotated[
    str | None,
    typer.Option(help="A language's code, such as en, es, de or ar.",
                 metavar="CODE", parser=str.lower),
]  # fmt: skip
ConceptFile = Annotated[
    Path | None,
    typer.Option("--concepts", help="A concept list, to replace the domain's.", metavar="FILE"),
]

_SECONDS_BETWEEN_LINES = 10


def home_of(ctx: typer.Context) -> Home:
    return Home.find(ctx.obj)


def expanded(names: Iterable[str | Path]) -> list[str]:
    """With the files in place of each * or ? pattern, since no shell on Windows does that."""

    def matches(name: str) -> list[str]:
        if "://" in name or not {"*", "?"} & set(name) or os.path.lexists(name):
            return []
        pattern = str(Path(name).expanduser()).replace("[", "[[]")
        return sorted(glob.glob(pattern, recursive=True))  # noqa: PTH207, since it may be absolute

    return [file for name in map(str, names) for file in matches(name) or [name]]


def run(home: Home, command: "Command[R]") -> R:
    from readladder.core.workers import collect_seldom

    collect_seldom()
    with progress_bar() as progress:
        return command.run(home, progress)


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """Progress on standard error: a bar in a terminal, and a line now and then in a log."""
    if not sys.stderr.isatty():
        yield _lines()
        return
    from rich import progress as rich
    from rich.console import Console

    columns = (
        rich.SpinnerColumn(),
        rich.TextColumn("{task.description}", markup=False),
        rich.BarColumn(),
        rich.MofNCompleteColumn(),
        rich.TimeRemainingColumn(),
    )
    with rich.Progress(*columns, console=Console(stderr=True), transient=True) as bar:

        def show(stage: str, done: int, total: int | None) -> None:
            stage = printable(stage)
            if bar.tasks and bar.tasks[0].description != stage:
                bar.remove_task(bar.tasks[0].id)
            task = bar.tasks[0].id if bar.tasks else bar.add_task(stage, total=total)
            bar.update(task, completed=done, total=total)

        yield show


def _lines() -> Progress:
    """Work that ends within seconds says nothing."""
    due = time.monotonic() + _SECONDS_BETWEEN_LINES / 2

    def show(stage: str, done: int, total: int | None) -> None:
        nonlocal due
        if time.monotonic() >= due:
            due = time.monotonic() + _SECONDS_BETWEEN_LINES
            note(
                f"{stage}: {done:,} of {total:,}" if total else f"{stage}: {done or ''}".strip(": ")
            )

    return show

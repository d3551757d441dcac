"""`status`."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

import typer

from readladder.app.domain.home import Home
from readladder.cli.common import JsonFlag, home_of
from readladder.cli.output import print_rows, print_table, say
from readladder.core.errors import BadInput
from readladder.text.languages import name_of
from readladder.text.quantities import counted

if TYPE_CHECKING:
    from readladder.app.status import Status

_BAR = 30


def status(
    ctx: typer.Context,
    domain: Annotated[str | None, typer.Argument(help="One domain, to show in full.")] = None,
    outcomes: Annotated[
        bool, typer.Option("--outcomes", help="List how every URL and file ended.")
    ] = False,
    skipped: Annotated[
        bool, typer.Option("--skipped", help="List only those that gave no page of their own.")
    ] = False,
    as_json: JsonFlag = False,
) -> None:
    """Show the domains, or the state of one."""
    from readladder.app.status import status as status_of

    home = home_of(ctx)
    if outcomes or skipped:
        if domain is None:
            raise BadInput("Outcomes belong to a domain: name one.")
        _print_outcomes(home, domain, skipped, as_json)
        return
    states = [status_of(home, name) for name in ([domain] if domain else home.names())]
    if as_json:
        print_rows(states)
    elif domain:
        _print_domain(states[0], home.settings.levels.names)
    else:
        _print_domains(states)
        say(f"Data folder: {home.folder}")


def _print_domains(states: list["Status"]) -> None:
    if not states:
        say("There is no domain yet. Try `readladder demo`, or make one with `seed` or `add`.")
        return
    print_table(
        ("Domain", "Language", "Pages", "Concepts", "Built", "State"),
        ((s.domain, s.language, s.pages, s.concepts, s.built, _state(s)) for s in states),
    )
    say()


def _state(state: "Status") -> str:
    ready = "ready, by words alone" if state.meaning_problem else "ready"
    return "a change is running" if state.busy else state.problem or ready


def _print_domain(state: "Status", names: Sequence[str]) -> None:
    called = f" ({state.title})" if state.title != state.domain else ""
    say(f"{state.domain}{called}: {_state(state)}")
    if state.class_code:
        say(f"It is closed behind the class code {state.class_code}.")
    say(
        f"{counted(state.stored, 'page')} stored, {state.pages:,} searchable, "
        f"{counted(state.duplicates, 'duplicate')} left out."
    )
    if state.built:
        kind = "extracted concept" if state.extracted else "listed concept"
        say(f"{counted(state.concepts, kind)}. Language: {state.language}. Built {state.built}.")
        if state.languages.keys() - {state.language}:
            each = (f"{name_of(code)} {pages:,}" for code, pages in state.languages.items())
            say(f"Pages by language: {', '.join(each)}.")
        if state.multilingual:
            say("It is multilingual: a question in any language finds pages in any other.")
        model = (state.sentence_model or "").partition("@")[0]
        by = f"by words and meaning, with {model}" if model else "by words"
        say(state.meaning_problem or f"Search goes {by}.")
        say()
        labels = [*(f"{level} {name}" for level, name in enumerate(names, 1)), "  Unrated"]
        counts = [*state.histogram, state.unrated]
        bars = ("█" * -(-_BAR * count // max(*counts, 1)) for count in counts)
        print_table(("Level", "Pages", ""), zip(labels, counts, bars, strict=True))
    if state.outcomes:
        say()
        print_table(("URLs and files", "Count"), state.outcomes.items())
    for name, level in [*state.pinned_pages.items(), *state.pinned_concepts.items()]:
        say(f"Pinned at {level:g}: {name}")
    for name, level in state.pinned_sources.items():
        say(f"Pinned at {level:g} on average: {name}")
    for name in state.hidden:
        say(f"Hidden: {name}")
    for name in state.blocked:
        say(f"Blocked: {name}")


def _print_outcomes(home: Home, domain: str, skipped: bool, as_json: bool) -> None:
    from readladder.app.status import outcomes

    rows = outcomes(home, domain, skipped)
    if as_json:
        print_rows(
            {"location": at, "reason": why, "detail": more} for at, (why, more) in rows.items()
        )
    else:
        print_table(
            ("Outcome", "Location", "Detail"), ((why, at, more) for at, (why, more) in rows.items())
        )


COMMANDS = {"status": status}

"""`pin`, `prerequisite`, `strike`, `merge`, `hide`, `pictures`, `block`, `retire`, `restore`."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from readladder.cli.adding import print_changes, print_versions
from readladder.cli.common import DomainName, JsonFlag, home_of, run
from readladder.cli.output import clipped, print_rows, print_table, say
from readladder.core.errors import BadInput
from readladder.python.api import Domain
from readladder.text.quantities import counted

if TYPE_CHECKING:
    from readladder.app.commands.correcting import AnyCorrection

Undo = Annotated[bool, typer.Option("--undo", help="Take the correction back.")]


def pin(
    ctx: typer.Context,
    domain: DomainName,
    words: Annotated[
        list[str],
        typer.Argument(
            help="A page's id or URL and its level from 1 to 7, once or many times.",
            metavar="NAME LEVEL...",
        ),
    ],
    concept: Annotated[bool, typer.Option("--concept", help="NAME is a concept.")] = False,
    source: Annotated[
        bool, typer.Option("--source", help="NAME is a file, a folder, a site or a book.")
    ] = False,
    undo: Undo = False,
) -> None:
    """Fix the level of pages or concepts, or the mean level of whole sources."""
    from readladder.app.commands.correcting import PinConcept, PinPage, PinSource

    if concept and source:
        raise BadInput("--concept and --source exclude each other: choose one.")
    if not undo and len(words) % 2:
        raise BadInput("A pin takes either a level or --undo: give one of them.")
    pins = (
        [(name, None) for name in words]
        if undo
        else zip(words[::2], map(_level, words[1::2]), strict=True)
    )
    kind = PinConcept if concept else PinSource if source else PinPage
    orders = [kind(name, level) for name, level in pins]
    for order, pages in zip(orders, _corrected(ctx, domain, orders), strict=True):
        name = f"{order.subject} ({counted(pages, 'page')})" if source else order.subject
        say(f"Unpinned {name}." if undo else f"Pinned {name} at level {order.level:g}.")


def prerequisite(
    ctx: typer.Context,
    domain: DomainName,
    concept: Annotated[str, typer.Argument(help="The concept that comes later.")],
    first: Annotated[list[str], typer.Argument(help="The concepts to learn before it.")],
    remove: Annotated[bool, typer.Option("--remove", help="It does not need them.")] = False,
    undo: Undo = False,
) -> None:
    """Set or remove what to learn before a concept."""
    from readladder.app.commands.concepts import SetPrerequisites

    home = home_of(ctx)
    run(home, SetPrerequisites(domain, concept, tuple(first), None if undo else not remove))
    names = [each.concept for each in Domain(home, domain).concept(concept).learn_first]
    say(f"Learn first: {', '.join(names) or 'nothing was found'}.")


def strike(
    ctx: typer.Context,
    domain: DomainName,
    names: Annotated[list[str], typer.Argument(help="One or more concepts.")],
    text: Annotated[
        bool,
        typer.Option("--text", help="Each is a whole definition, or a passage of Find my level."),
    ] = False,
    undo: Undo = False,
) -> None:
    """Strike concepts, wrong definitions or unfit passages for the whole domain."""
    from readladder.app.commands.correcting import StrikeConcept, StrikeText

    _corrected(ctx, domain, [(StrikeText if text else StrikeConcept)(x, undo) for x in names])
    struck = counted(len(names), "text" if text else "concept")
    say(f"{'Brought back' if undo else 'Struck'} {struck}.")


def merge(
    ctx: typer.Context,
    domain: DomainName,
    concept: Annotated[str, typer.Argument(help="The concept that is kept.")],
    others: Annotated[list[str], typer.Argument(help="The concepts that become names of it.")],
    undo: Undo = False,
) -> None:
    """Make one concept of several."""
    from readladder.app.commands.correcting import MergeConcept

    _corrected(ctx, domain, [MergeConcept(each, undo, concept) for each in others])
    say(f"{', '.join(others)}: {'parted from' if undo else 'merged into'} {concept}.")


def hide(
    ctx: typer.Context,
    domain: DomainName,
    pages: Annotated[list[str], typer.Argument(help="Each page's id or URL, or a whole file.")],
    undo: Undo = False,
) -> None:
    """Keep pages out of search. They stay stored."""
    from readladder.app.commands.correcting import HidePage
    from readladder.app.copies import still_shown

    counts = _corrected(ctx, domain, [HidePage(page, undo) for page in pages])
    for name, count in zip(pages, counts, strict=True):
        parts = f", with its {count:,} pages" if count > 1 else ""
        say(f"{name} is {'shown again' if undo else 'hidden'}{parts}.")
    if not undo and (home := home_of(ctx)).domain(domain).current():
        print_versions(domain, still_shown(home, domain, pages))


def pictures(
    ctx: typer.Context,
    domain: DomainName,
    action: Annotated[
        Literal["off", "on", "hide", "show"],
        typer.Argument(help="`off` or `on` for a source, `hide` or `show` for a picture."),
    ],
    name: Annotated[str, typer.Argument(help="A file, folder or site, or a picture's address.")],
) -> None:
    """Turn a source's pictures off or on, or hide one picture."""
    from readladder.app.commands.pictures import HidePicture, SetPictures

    if action in ("hide", "show"):
        run(home_of(ctx), HidePicture(domain, name, action == "show"))
        say(f"The picture is {'shown again' if action == 'show' else 'hidden'}.")
    else:
        source = run(home_of(ctx), SetPictures(domain, name, action == "on"))
        later = f" `readladder refresh {domain}` collects any that are missing."
        say(f"The pictures of {source} are turned {action}.{later * (action == 'on')}")


def block(
    ctx: typer.Context,
    domain: DomainName,
    hosts: Annotated[list[str], typer.Argument(help="Hosts, such as example.org.")],
    undo: Undo = False,
) -> None:
    """Keep hosts, and those below them, out of search and out of later crawls."""
    from readladder.app.commands.correcting import BlockHost
    from readladder.app.corrections import block_effect, host_named

    orders = [BlockHost(host_named(host), undo) for host in hosts]
    for order, pages in zip(orders, _corrected(ctx, domain, orders), strict=True):
        host, effect = order.subject, block_effect(home_of(ctx), domain, order.subject)
        if undo and effect.blocked_by:
            say(f"{host} is still blocked, as a part of {effect.blocked_by}.")
        elif pages or undo:
            state = "allowed again" if undo else "blocked"
            say(f"{host} is {state}, with {counted(pages, 'stored page')}.")
        else:
            hint = f" Did you mean {' or '.join(effect.similar)}?" if effect.similar else ""
            say(f"No page is from {host}, so none was taken. Later crawls will skip it.{hint}")


def retire(
    ctx: typer.Context,
    domain: DomainName,
    sources: Annotated[list[str], typer.Argument(help="Files, folders, sites or books.")],
) -> None:
    """Take whole sources out of a domain. `restore` brings them back."""
    from readladder.app.commands.retiring import Retire

    home = home_of(ctx)
    print_changes(home, domain, run(home, Retire(domain, tuple(sources))))


def restore(
    ctx: typer.Context,
    domain: DomainName,
    names: Annotated[list[str] | None, typer.Argument(help="Only these pages or sources.")] = None,
    change: Annotated[
        int | None, typer.Option(help="What this change took, and not the last.", metavar="N")
    ] = None,
    concepts: Annotated[bool, typer.Option("--concepts", help="Only the concept list.")] = False,
    listing: Annotated[
        bool, typer.Option("--list", help="Only show what can be restored.")
    ] = False,
    as_json: JsonFlag = False,
) -> None:
    """Bring back the pages and the concept list that a command retired or replaced."""
    from readladder.app.commands.retiring import Restore
    from readladder.app.sources import retired

    home, command = home_of(ctx), Restore(domain, tuple(names or ()), change, concepts)
    if listing:
        listed = [x for x in retired(home, domain) if change in (None, x.change)]
        if as_json:
            print_rows(listed)
        elif listed:
            print_table(
                ("Change", "Retired", "Kept until", "Reason", "Title", "Id"),
                (
                    (x.change, x.retired[:10], x.kept_until, x.reason, clipped(x.title, 40), x.id)
                    for x in listed
                ),
            )
        else:
            say(f"{domain} has nothing to restore.")
        return
    restored = run(home, command)
    if as_json:
        print_rows([restored])
        return
    if restored.pages:
        say(f"Restored {counted(len(restored.pages), 'page')}.")
    if restored.concepts is not None:
        listed_again = f"Restored the list of {counted(restored.concepts, 'concept')}."
        say(listed_again if restored.concepts else "Concepts are taken from the pages again.")
    if restored.change:
        say(f"What that replaced is kept as change {restored.change}.")


def _corrected(ctx: typer.Context, domain: str, orders: Sequence["AnyCorrection"]) -> list[int]:
    from readladder.app.commands.correcting import Correct

    return run(home_of(ctx), Correct(domain, tuple(orders)))


def _level(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        raise BadInput(f"{text[:80]!r} is not a level: give a number from 1 to 7.") from None


COMMANDS = {
    "pin": pin,
    "prerequisite": prerequisite,
    "strike": strike,
    "merge": merge,
    "hide": hide,
    "pictures": pictures,
    "block": block,
    "retire": retire,
    "restore": restore,
}

"""The commands that change which pages and concepts a domain has."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

import typer

from readladder.app.domain.home import Home
from readladder.cli.common import (
    ConceptFile,
    DomainName,
    LanguageOption,
    MultilingualFlag,
    expanded,
    home_of,
    run,
)
from readladder.cli.output import say
from readladder.core.concept import Concept
from readladder.text.quantities import counted

if TYPE_CHECKING:
    from readladder.app.intake.changes import Changes, ConceptChange, Copy, Versions

Prune = Annotated[
    bool, typer.Option("--prune", help="Go ahead even where much of a source would go at once.")
]
Terms = Annotated[list[str], typer.Argument(help="One or more concepts.", show_default=False)]

_PICTURES_SHOWN = 5
_SHOWN = 20


def add(
    ctx: typer.Context,
    domain: DomainName,
    sources: Annotated[list[str], typer.Argument(help="Files, folders and URLs.")],
    concepts: ConceptFile = None,
    language: LanguageOption = None,
    multilingual: MultilingualFlag = False,
    depth: Annotated[
        int, typer.Option(help="Follow a URL's links this deep, within its folder.", min=0)
    ] = 0,
    below: Annotated[
        str | None,
        typer.Option(
            help="Follow links below this path instead; / is the whole site.", metavar="PATH"
        ),
    ] = None,
    level: Annotated[
        float | None, typer.Option(help="Place these pages at this level on average, from 1 to 7.")
    ] = None,
    row_levels: Annotated[
        bool, typer.Option("--row-levels", help="Use each JSON Lines row's own `level`.")
    ] = False,
    prune: Prune = False,
    class_code: Annotated[
        str, typer.Option(help="Close an open domain behind this code first.", metavar="CODE")
    ] = "",
) -> None:
    """Add pages from files, folders and URLs. The domain is made if it is new."""
    from readladder.app.commands.adding import Add

    command = Add.of(
        domain, expanded(sources), concepts=concepts, language=language, depth=depth,
        level=level, row_levels=row_levels, below=below, prune=prune, class_code=class_code,
        multilingual=multilingual,
    )  # fmt: skip
    home = home_of(ctx)
    _print_report(home, domain, run(home, command))


def refresh(
    ctx: typer.Context,
    domain: DomainName,
    source: Annotated[str | None, typer.Argument(help="Only this file, folder or site.")] = None,
    prune: Prune = False,
) -> None:
    """Read a domain's files and URLs again, and retire those that are gone."""
    from readladder.app.commands.adding import Refresh

    home = home_of(ctx)
    _print_report(home, domain, run(home, Refresh(domain, source, prune)))


def add_concept(
    ctx: typer.Context,
    domain: DomainName,
    names: Terms,
    alias: Annotated[
        list[str] | None, typer.Option(help="Another name for the concept. It can be repeated.")
    ] = None,
) -> None:
    """Add concepts to a domain's list, or aliases to a concept."""
    _edit_concepts(ctx, domain, [Concept(name, tuple(alias or ())) for name in names], [])


def remove_concept(
    ctx: typer.Context,
    domain: DomainName,
    names: Annotated[list[str], typer.Argument(help="One or more concepts or aliases.")],
) -> None:
    """Take concepts, or just aliases, off a domain's list."""
    _edit_concepts(ctx, domain, [], list(map(Concept, names)))


def _edit_concepts(
    ctx: typer.Context, domain: str, added: list[Concept], removed: list[Concept]
) -> None:
    from readladder.app.commands.concepts import EditConcepts

    change = run(home_of(ctx), EditConcepts(domain, tuple(added), tuple(removed)))
    if change.extracted:
        say(f"The {change.before:,} concepts that were taken from the pages are now a fixed list.")
    if change.lost:
        say(f"Removed {', '.join(change.lost)}.")
    say(f"{domain} lists {counted(change.after, 'concept')}." if change.after else
        "The list is empty, so concepts are taken from the pages.")  # fmt: skip


def print_concept_change(domain: str, change: "ConceptChange | None") -> None:
    if change:
        kind = "extracted concept" if change.extracted else "concept"
        more = f" and {len(change.lost) - 5:,} more" if change.lost[5:] else ""
        say(
            f"A list of {change.after:,} replaced {counted(change.before, kind)}. It lacks "
            f"{', '.join(change.lost[:5])}{more}. `readladder restore {domain} --concepts` "
            "brings the old ones back, and `add-concept` adds to a list."
        )


def print_changes(home: Home, domain: str, changes: "Changes") -> None:
    """What was skipped, retired, replaced or held, and what can be done about it."""
    skipped = [f"Skipped {x.location}: {x.reason}: {x.detail}" for x in changes.skipped]
    _print_some([line.removesuffix(": ") for line in skipped], f"status {domain} --skipped")
    for each in changes.missing_pictures[:_PICTURES_SHOWN]:
        say(f"Left a picture out of {each.location}: {each.detail}")
    if more := len(changes.missing_pictures[_PICTURES_SHOWN:]):
        say(f"… and {counted(more, 'more picture')}. Their pages say that they are missing.")
    retired = [f"Retired {page}: {changes.reasons[page]}" for page in changes.retired]
    replaced = [
        f"Replaced {each.id} ({each.title!r}"
        + (f", from {each.origin}" if each.origin not in (each.id, each.new_origin) else "")
        + (") with a small part of it" if each.cut_short else ") with an unrelated text")
        + f" ({each.new_title!r})."
        + (" Its corrections stay with the old text." if each.corrections_left else "")
        for each in changes.replaced
    ]
    _print_some([*replaced, *retired], f"restore {domain} --list")
    if (retired or replaced) and changes.change:
        days = counted(home.settings.store.keep_retired_days, "day")
        command = f"readladder restore {domain} --change {changes.change}"
        say(f"For {days}, `{command}` brings them back.")
    hidden = [f"Hid {page}, as it is much the same as a hidden page." for page in changes.hidden]
    _print_some(hidden, f"status {domain}")
    _print_some([*map(copy_line, changes.copies)], f"copies {domain}")
    print_versions(domain, changes.versions[:_SHOWN])
    if changes.versions[_SHOWN:]:
        say(f"… and more: see `readladder copies {domain}`.")
    for held in changes.held:
        pages = f"{held.pages:,} of the {counted(held.total, 'page')}"
        say(f"Kept {pages} of {held.source} ({held.cause}).")
    if changes.held:
        say("That is much to lose at once. If it is right, run the command again with --prune.")
    for source, rows in changes.earlier_rows.items():
        say(f"Kept {counted(rows, 'row')} of an earlier batch, as the source {source!r}.")
    if changes.levelled:
        say(f"{counted(changes.levelled, 'page')} took the level that was given.")
    if changes.rows_without_level:
        say(f"{counted(changes.rows_without_level, 'row')} had no level from 1 to 7.")
    print_concept_change(domain, changes.concepts)


def copy_line(copy: "Copy") -> str:
    return f"Left out {copy.id}: it is a copy of {copy.stand_in}."


def print_versions(domain: str, pairs: Sequence["Versions"]) -> None:
    for pair in pairs:
        say(f"{pair.one.id} and {pair.other.id} nearly agree, and are separate pages.")
        worded = pair.one.own_words or pair.other.own_words
        nothing = "nothing" if worded else "no words; compare tables, pictures and underlining"
        for each in (pair.one, pair.other):
            own = ", ".join(f"“{words}”" for words in each.own_words) or nothing
            say(f"  Only in {each.id}{'' if each.shown else ' (not shown)'}: {own}")
    if pairs:
        say(f"`readladder hide {domain} NAME` keeps one from readers.")


def _print_some(lines: list[str], command: str) -> None:
    for line in lines[:_SHOWN]:
        say(line)
    if more := lines[_SHOWN:]:
        say(f"… and {len(more):,} more: see `readladder {command}`.")


def _print_report(home: Home, domain: str, changes: "Changes") -> None:
    from readladder.app.crawl.report import report
    from readladder.cli.seeding import print_report

    say(f"{counted(changes.stored, 'page')} new or changed, {changes.unchanged:,} unchanged.")
    print_changes(home, domain, changes)
    advice = []
    if changes.budget_spent:
        advice.append(
            f"The budget of {home.settings.crawl.budget:,} pages ran out, and links or sitemap "
            "entries were left: raise the setting crawl.budget to fetch them."
        )
    if changes.links_outside:
        links = counted(changes.links_outside, "link")
        advice.append(
            f"The crawl left {links} to other parts of the site: `--below /` follows all."
        )
    print_report(report(home, domain).noting(*advice))


COMMANDS = {
    "add": add,
    "refresh": refresh,
    "add-concept": add_concept,
    "remove-concept": remove_concept,
}

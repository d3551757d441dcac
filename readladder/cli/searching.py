"""`search` and `glossary`."""

import shutil
import textwrap
from collections.abc import Iterator, Sequence
from typing import Annotated

import typer

from readladder.cli.common import CsvFlag, DomainName, JsonFlag, home_of
from readladder.cli.output import note, print_for_programs, print_rows, printable, say
from readladder.core.scale import step
from readladder.indexer.catalog.sections import at_anchor
from readladder.ranker.answers import definitions
from readladder.ranker.results import Definition, GlossaryEntry, GlossaryRow, Hit, Result
from readladder.ranker.search import engine
from readladder.ranker.search.query import has_filters
from readladder.text.tex.formulas import plain


def search(
    ctx: typer.Context,
    domain: DomainName,
    query: Annotated[list[str], typer.Argument(help='Words, "a phrase", -word and site:host.')],
    level: Annotated[
        float | None, typer.Option(help="From 1 (very easy) to 7 (expert).", metavar="L")
    ] = None,
    mode: Annotated[
        str,
        typer.Option(
            help="Near the level, at most it, or only it.",
            metavar="near|max|only",
            parser=str.lower,
        ),
    ] = "near",
    limit: Annotated[int, typer.Option(help="How many hits to show.", metavar="N")] = 10,
    offset: Annotated[int, typer.Option(help="How many hits to pass over.", metavar="N")] = 0,
    source: Annotated[
        str | None, typer.Option(help="Only pages of this book or site.", metavar="NAME")
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Find a domain's pages, by relevance and level together."""
    if unknown := [word for word in query if word.startswith("--") and word[2:3].isalpha()]:
        raise typer.TyperException(f"No such option: {unknown[0]}")
    home = home_of(ctx)
    build, settings = home.build(domain), home.settings.search
    text = " ".join(query)
    result = engine.search(build, text, settings, level, mode, limit, offset, source)
    names = home.settings.levels.names
    if as_json:
        print_rows(result.hits)
        for line in _advice(result, names):
            note(line)
        return
    if result.concept and result.definition and not offset:
        print_definition(result.concept.concept, result.definition)
    for place, hit in enumerate(result.hits, offset + 1):
        _print_hit(place, hit, names)
    _print_summary(result, names, bool(source) or has_filters(text))


def glossary(
    ctx: typer.Context,
    domain: DomainName,
    level: Annotated[
        float | None, typer.Option(help="The readers' level, from 1 to 7.", metavar="L")
    ] = None,
    as_json: JsonFlag = False,
    as_csv: CsvFlag = False,
) -> None:
    """List a domain's concepts, each with a page's sentence that defines it."""
    entries = definitions.glossary(home_of(ctx).build(domain), level)
    rows = map(GlossaryRow.of, entries) if as_csv else entries
    if print_for_programs(rows, GlossaryRow, as_json, as_csv):
        return
    for entry in entries:
        print_definition(entry.concept, entry)
    if not entries:
        say(f"No page {'near this level' if level else 'here'} says what a concept is.")


def print_definition(label: str, found: Definition | GlossaryEntry) -> None:
    page = found.page
    say(label)
    _print_indented(plain(found.sentence), f"From {page.title or page.id} [{page.level:.1f}]")


def _print_indented(text: str, source: str) -> None:
    width = max(40, min(shutil.get_terminal_size().columns, 100) - 5)
    for line in (*textwrap.wrap(printable(text), width), source):
        say(f"     {line}")
    say()


def _print_hit(place: int, hit: Hit, names: Sequence[str]) -> None:
    def named(level: float | None) -> str:
        return "unrated" if level is None else f"{level:.1f} {names[step(level) - 1]}"

    say(f"{place:>3}. [{named(hit.level)}] {hit.title or hit.id}")
    part = hit.section if hit.section != hit.title else None
    if hit.stands_out:
        part = part or ("This part" if hit.section_number else "The opening")
        part += f" [{named(hit.section_level)}]"
    if part:
        say(f"     > {part}")
    _print_indented(hit.snippet, at_anchor(hit.url, hit.anchor) if hit.url else hit.id)


def _print_summary(result: Result, names: Sequence[str], filtered: bool) -> None:
    spread = [f"{count:,} at {level}" for level, count in enumerate(result.histogram, 1) if count]
    spread += [f"{result.unrated:,} unrated"] * bool(result.unrated)
    total = {0: "No page matches.", 1: "1 page matches."}.get(
        result.total, f"{result.total:,} pages match."
    )
    nothing = f"Nothing {'that passes the filters' if filtered else 'here'} is about this."
    more = f"By level: {', '.join(spread)}." if spread else nothing
    say(f"{total} {more}")
    for line in _advice(result, names):
        say(line)


def _advice(result: Result, names: Sequence[str]) -> Iterator[str]:
    if result.unknown_words:
        yield f"No page has: {', '.join(result.unknown_words)}"
    if nearest := result.nearest_level:
        yield f"The nearest level that has some is {nearest} ({names[nearest - 1]})."
    if page := result.titled:
        at = "is unrated" if page.level is None else f"is at level {step(page.level)}"
        yield f"The page called “{page.title}” {at}: {page.url or page.id}"
    if result.suggestion:
        yield f"Did you mean: {result.suggestion}"
    if result.without_unknown:
        yield f"Try this alone: {result.without_unknown}"


COMMANDS = {"search": search, "glossary": glossary}

"""`search`, `answer` and `glossary`."""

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
from readladder.ranker.results import (
    Answer,
    Definition,
    GlossaryEntry,
    GlossaryRow,
    Hit,
    PageSection,
    Result,
)
from readladder.ranker.search import engine
from readladder.ranker.search.query import has_filters
from readladder.text.languages import name_of
from readladder.text.tex.formulas import plain

Level = Annotated[float | None, typer.Option(help="From 1 (very easy) to 7 (expert).", metavar="L")]
Mode = Annotated[
    str,
    typer.Option(
        help="Near the level, at most it, or only it.", metavar="near|max|only", parser=str.lower
    ),
]
Source = Annotated[
    str | None, typer.Option(help="Only pages of this book or site.", metavar="NAME")
]
Language = Annotated[
    str | None, typer.Option(help="Only pages in this language.", metavar="CODE", parser=str.lower)
]
Respell = Annotated[bool, typer.Option(help="Search for a mended spelling, if that finds more.")]

_DOUBT = "Nothing here is quite about this. These are only the nearest pages."


def search(
    ctx: typer.Context,
    domain: DomainName,
    query: Annotated[list[str], typer.Argument(help='Words, "a phrase", -word and site:host.')],
    level: Level = None,
    mode: Mode = "near",
    limit: Annotated[int, typer.Option(help="How many hits to show.", metavar="N")] = 10,
    offset: Annotated[int, typer.Option(help="How many hits to pass over.", metavar="N")] = 0,
    source: Source = None,
    respell: Respell = True,
    language: Language = None,
    as_json: JsonFlag = False,
) -> None:
    """Find a domain's pages, by relevance and level together."""
    home, text = home_of(ctx), _joined(query)
    build, settings = home.build(domain), home.settings.search
    result = engine.search(
        build, text, settings, level, mode, limit, offset, source, respell, language
    )
    names = home.settings.levels.names
    if as_json:
        print_rows(result.hits)
        for line in (*_warnings(result), *_advice(result, names)):
            note(line)
        return
    for line in _warnings(result):
        say(line)
        say()
    if result.concept and result.definition and not offset:
        print_definition(result.concept.concept, result.definition)
    for place, hit in enumerate(result.hits, offset + 1):
        _print_hit(place, hit, names, build.is_mixed)
    _print_summary(result, names, bool(source or language) or has_filters(text))


def answer(
    ctx: typer.Context,
    domain: DomainName,
    question: Annotated[list[str], typer.Argument(help="A question, in plain words.")],
    level: Level = None,
    mode: Mode = "near",
    source: Source = None,
    respell: Respell = True,
    language: Language = None,
    as_json: JsonFlag = False,
) -> None:
    """Quote the passage that answers a question, nearest the level."""
    from readladder.app.builds.meaning import answering_problem
    from readladder.ranker.cards.card import answer as answer_to

    home, text = home_of(ctx), _joined(question)
    build = home.build(domain)
    found = answer_to(build, text, home.settings.search, level, mode, source, respell, language)
    problem = None if found else answering_problem(build)
    if as_json:
        print_rows([found])
    elif found:
        _print_answer(found, home.settings.levels.names)
    elif build.answer_model and not problem:
        say("No passage here clearly answers this. `search` may still find pages that help.")
    if problem or not build.answer_model:
        note(str(problem or f"{domain} has no answer model: see the setting index.answer_model."))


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


def _joined(query: list[str]) -> str:
    """A query may hold -word, so the parser lets through options that it doesn't know."""
    if unknown := [word for word in query if word.startswith("--") and word[2:3].isalpha()]:
        raise typer.TyperException(f"No such option: {unknown[0]}")
    return " ".join(query)


def _print_indented(text: str, source: str) -> None:
    width = max(40, min(shutil.get_terminal_size().columns, 100) - 5)
    lines = (line for each in text.split("\n") for line in textwrap.wrap(printable(each), width))
    for line in (*lines, source):
        say(f"     {line}")
    say()


def _named(level: float | None, names: Sequence[str]) -> str:
    return "unrated" if level is None else f"{level:.1f} {names[step(level) - 1]}"


def _address(page: PageSection) -> str:
    return at_anchor(page.url, page.anchor) if page.url else page.id


def _print_hit(place: int, hit: Hit, names: Sequence[str], with_language: bool) -> None:
    language = f" (in {name_of(hit.language)})" if with_language else ""
    say(f"{place:>3}. [{_named(hit.level, names)}] {hit.title or hit.id}{language}")
    part = hit.section if hit.section != hit.title else None
    if hit.stands_out:
        part = part or ("This part" if hit.section_number else "The opening")
        part += f" [{_named(hit.section_level, names)}]"
    if hit.role in ("exercise", "teaching_notes"):
        part = f"{part or ''} ({hit.role.replace('_', ' ')})".lstrip()
    if part:
        say(f"     > {part}")
    _print_indented(hit.snippet, _address(hit))


def _print_answer(found: Answer, names: Sequence[str]) -> None:
    page, text = found.page, found.text
    for start, end in reversed(found.marks):
        text = f"{text[:start]}»{text[start:end]}«{text[end:]}"
    where = " > ".join(dict.fromkeys(filter(None, (page.title, page.section))))
    say(f"[{_named(page.section_level, names)}] {where}")
    _print_indented(text, _address(page))
    if found.too_hard:
        say("This is harder than your level. No easier answer was found here.")
    for entry in found.hard_words:
        print_definition(entry.concept, entry)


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


def _warnings(result: Result) -> Iterator[str]:
    """What must be read before the hits."""
    if result.respelt:
        yield f"These pages are about: {result.suggestion} (--no-respell searches as you typed)"
    if result.coverage == "doubtful":
        yield _DOUBT


def _advice(result: Result, names: Sequence[str]) -> Iterator[str]:
    if result.unknown_words and not result.respelt:
        yield f"No page has: {', '.join(result.unknown_words)}"
    if nearest := result.nearest_level:
        yield f"The nearest level that has some is {nearest} ({names[nearest - 1]})."
    if page := result.titled:
        at = "is unrated" if page.level is None else f"is at level {step(page.level)}"
        yield f"The page called “{page.title}” {at}: {page.url or page.id}"
    if result.suggestion and not result.respelt:
        yield f"Did you mean: {result.suggestion}"
    if result.without_unknown:
        yield f"Try this alone: {result.without_unknown}"


COMMANDS = {"search": search, "answer": answer, "glossary": glossary}

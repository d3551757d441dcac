"""`pages`, `concepts`, `why` and `graph`: what a build knows."""

from pathlib import Path
from typing import Annotated

import typer

from readladder.cli.common import CsvFlag, DomainName, JsonFlag, home_of
from readladder.cli.output import clipped, print_for_programs, print_rows, print_table, say
from readladder.cli.searching import print_definition
from readladder.core.errors import BadInput
from readladder.python.api import Domain
from readladder.ranker.results import ConceptSummary, PageSummary


def pages(
    ctx: typer.Context,
    domain: DomainName,
    above: Annotated[
        float | None, typer.Option(help="Only pages harder than this level.", metavar="L")
    ] = None,
    as_json: JsonFlag = False,
    as_csv: CsvFlag = False,
) -> None:
    """List a domain's pages, from easy to hard."""
    found = Domain(home_of(ctx), domain).pages(above)
    if not print_for_programs(found, PageSummary, as_json, as_csv):
        print_table(
            ("Level", "Language", "Concepts", "Title", "Id"),
            ((p.level, p.language_level, p.concept_level, clipped(p.title), p.id) for p in found),
        )


def concepts(
    ctx: typer.Context,
    domain: DomainName,
    name: Annotated[str | None, typer.Argument(help="One concept, to show in full.")] = None,
    level: Annotated[
        float | None, typer.Option(help="The reader's level, from which its path starts.")
    ] = None,
    as_json: JsonFlag = False,
    as_csv: CsvFlag = False,
) -> None:
    """List a domain's concepts, from easy to hard, or show one of them."""
    opened = Domain(home_of(ctx), domain)
    if name is None:
        found = opened.concepts()
        if not print_for_programs(found, ConceptSummary, as_json, as_csv):
            print_table(
                ("Level", "Pages", "Concept"), ((c.level, c.pages, c.concept) for c in found)
            )
        return
    detail = opened.concept(name, level)
    if print_for_programs([detail], ConceptSummary, as_json, as_csv):
        return
    print_table(("Level", "Pages", "Concept"), [(detail.level, detail.pages, detail.concept)])
    say()
    for at, definition in enumerate(detail.definitions, 1):
        if definition:
            print_definition(f"At level {at}", definition)
    best = (page and clipped(page.title) for page in detail.best_pages)
    print_table(
        ("Level", "Pages", "Best page"), zip(range(1, 8), detail.distribution, best, strict=True)
    )
    say()
    _print_concepts("Learn first", detail.learn_first)
    for number, each in enumerate(detail.path, 1):
        reading = each.page and f": read “{clipped(each.page.section or each.page.title)}”"
        say(f"Step {number}, {each.concept}{reading or ''}")
    _print_concepts("Related", detail.related)


def why(
    ctx: typer.Context,
    domain: DomainName,
    page: Annotated[str, typer.Argument(help="The page's id or URL.")],
    as_json: JsonFlag = False,
) -> None:
    """Say why a page has its level."""
    explanation = Domain(home_of(ctx), domain).why(page)
    if as_json:
        print_rows([explanation])
        return
    found = explanation.page
    print_table(
        ("Level", "Language", "Concepts", "Title"),
        [(found.level, found.language_level, found.concept_level, found.title)],
    )
    say()
    if found.pinned:
        say("The operator pinned this level.")
    if explanation.group_level is not None:
        say(f"The operator placed it among pages at level {explanation.group_level:g} on average.")
    if explanation.level_range:
        say(
            "Probably between {} and {} (right four times in five).".format(
                *explanation.level_range
            )
        )
    if abs(moved := explanation.by_company) >= 0.1:
        say(f"Its source moved it by {moved:+.1f}.")
    if explanation.unrated_because:
        say(f"Unrated: {explanation.unrated_because}")
    _print_concepts("Hardest concepts", explanation.hardest_concepts)
    if explanation.hardest_words:
        say(f"Hardest words: {', '.join(explanation.hardest_words)}")
    if explanation.long_sentence:
        say(f"A long sentence: {explanation.long_sentence}")
    for factor in explanation.factors:
        say(f"{factor.effect:+.1f}  {factor.feature}")


def graph(
    ctx: typer.Context,
    domain: DomainName,
    file: Annotated[Path, typer.Argument(help="The GraphML file to write.")],
) -> None:
    """Export the graph of pages and concepts as GraphML."""
    from readladder.ranker.answers.graphml import write_graphml

    build = home_of(ctx).build(domain)
    if file.exists():
        raise BadInput(f"{file} exists already: name a new file.")
    write_graphml(build, file)
    say(f"Wrote {file}.")


def _print_concepts(label: str, found: tuple[ConceptSummary, ...]) -> None:
    if found:
        named = (c.concept if c.level is None else f"{c.concept} ({c.level:.1f})" for c in found)
        say(f"{label}: {', '.join(named)}")


COMMANDS = {"pages": pages, "concepts": concepts, "why": why, "graph": graph}

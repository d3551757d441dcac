"""`evaluate`: how well each method of rating agrees with labelled pages."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from readladder.cli.common import JsonFlag, LanguageOption, expanded, home_of, progress_bar
from readladder.cli.output import note, print_rows, print_table, say
from readladder.core.errors import BadInput
from readladder.text.languages import check_language
from readladder.text.quantities import counted

if TYPE_CHECKING:
    from readladder.ranker.evaluation.classifier_tables import Study
    from readladder.ranker.evaluation.comparison import Comparison, MethodFigures
    from readladder.ranker.evaluation.curves import Point


def _share(typed: str) -> float:
    number = typed.strip().removesuffix("%")
    share = float(number.replace(",", ".")) / (100 if "%" in typed else 1)
    if not 0 < share <= 1:
        raise BadInput(f"--share {typed} is no share: give one up to 1, such as 0.4, or 40%.")
    return share


def evaluate(
    ctx: typer.Context,
    files: Annotated[list[Path], typer.Argument(help='JSON Lines, with "text" and "level".')],
    concepts: Annotated[
        Path | None, typer.Option(help="A concept list; else key phrases are used.", metavar="FILE")
    ] = None,
    method: Annotated[
        list[str] | None,
        typer.Option(
            help="Only this method; repeat it for more: words, flesch, ic, ics, nb, svm, maxent, "
            "language, default; or ic-ranked-pages, ic-random-pages, ic-random-concepts, ic-warm, "
            "ics-warm; or all.",
            metavar="NAME",
        ),
    ] = None,
    share: Annotated[
        float | None,
        typer.Option(
            help="The share of the pages or concepts that a method selects, such as 0.4 or 40%.",
            metavar="S",
            parser=_share,
        ),
    ] = None,
    language: LanguageOption = None,
    group: Annotated[
        str | None,
        typer.Option(help="Rows that share this field stay together in folds.", metavar="FIELD"),
    ] = None,
    on_scale: Annotated[
        bool | None,
        typer.Option("--on-scale/--off-scale", help="Whether the labels are the levels 1 to 7."),
    ] = None,
    resamples: Annotated[
        int, typer.Option(help="Bootstrap resamples; 0 for no intervals.", min=0, max=100_000)
    ] = 200,
    selections: Annotated[
        bool, typer.Option("--selections", help="Also try ic on shares of the pages and concepts.")
    ] = False,
    plot: Annotated[
        Path | None, typer.Option(help="Draw the selections: .png, .svg or .pdf.", metavar="FILE")
    ] = None,
    classifiers: Annotated[
        bool, typer.Option("--classifiers", help="Print Sjöholm's tables of classifiers instead.")
    ] = False,
    sentences: Annotated[
        bool, typer.Option("--sentences", help="With --classifiers: classify single sentences.")
    ] = False,
    as_json: JsonFlag = False,
) -> None:
    """Measure each method of rating against pages whose levels are known."""
    from readladder.app.rating import evaluation

    home, language, files = home_of(ctx), language or "en", [*map(Path, expanded(files))]
    check_language(language)
    if classifiers:
        if concepts or method or share or group or on_scale is not None or selections or plot:
            raise BadInput("--classifiers goes with --language, --sentences and --json only.")
        with progress_bar() as progress:
            study = evaluation.study_classifiers(home, files, language, sentences, progress)
        _print_study(study, as_json)
        return
    if sentences:
        raise BadInput("--sentences is for the tables of classifiers: add --classifiers.")

    from readladder.ranker.evaluation import figures

    methods = evaluation.methods_named(method)
    if plot:
        figures.check_plot(plot)
    comparison = evaluation.compare(
        home, files, concepts, language, group, on_scale, resamples, share
    )
    methods = evaluation.applicable(methods, method, comparison)
    rows = []
    with progress_bar() as progress:
        for done, name in enumerate(methods):
            progress("Measuring methods", done, len(methods))
            rows.append(comparison.row(name))
        points = comparison.curves() if selections or plot else []
    if as_json:
        print_rows([*rows, *points])
    else:
        _print_tables(comparison, rows, points, listed=concepts is not None)
    for line in _notes(comparison, rows, bool(points)):
        (note if as_json else say)(line)
    if plot:
        figures.plot(points, plot)


def _print_study(study: "Study", as_json: bool) -> None:
    if as_json:
        print_rows(study.rows())
        return
    say(study.description)
    for table in study.tables():
        say()
        print_table(table.headings, table.rows, table.title)


def _print_tables(
    comparison: "Comparison",
    rows: Sequence["MethodFigures"],
    points: Sequence["Point"],
    listed: bool,
) -> None:
    found = int((comparison.mentions.counts.sum(axis=0) > 0).sum())
    concepts = f"{found:,} of {len(comparison.concepts):,} listed concepts occur"
    say(
        f"{counted(rows[0].pages, 'labelled page')} of {len(comparison.corpus):,}; "
        f"{counted(rows[0].pairs, 'pair')}; {concepts if listed else counted(found, 'key phrase')}."
    )
    say()
    columns: dict[str, list[object]] = {
        "Method": [row.method + ("" if row.held_out else " *") for row in rows],
        "Pairwise": [_figure(row.pairwise, row.pairwise_interval) for row in rows],
        "Spearman": [_figure(row.spearman, row.spearman_interval) for row in rows],
        "Mean error": [_figure(row.mean_error, row.mean_error_interval) for row in rows],
        "Unrated": [row.unrated for row in rows],
    }
    if not comparison.on_scale:
        del columns["Mean error"]
    print_table(list(columns), zip(*columns.values(), strict=True))
    say()
    if points:
        curves: dict[str, list[str | None]] = {}
        for point in points:
            curves.setdefault(point.selection, []).append(_figure(point.pairwise, None))
        shares = dict.fromkeys(f"{point.share:.0%}" for point in points)
        print_table(["Pairwise, by share", *shares], ([k, *v] for k, v in curves.items()))
        say()


def _figure(value: float | None, interval: tuple[float, float] | None) -> str | None:
    if value is None:
        return None
    return f"{value:5.2f}" + (" [{:5.2f}, {:5.2f}]".format(*interval) if interval else "")


def _notes(
    comparison: "Comparison", rows: Sequence["MethodFigures"], curves: bool
) -> Iterator[str]:
    from readladder.ranker.evaluation.comparison import fits_scale

    if not all(row.held_out for row in rows):
        count = comparison.fitted_on
        fitted = "may have been fitted on" if count is None else f"was fitted on {count:,} of"
        yield (
            f"* Not held out: the shipped model {fitted} these pages, "
            "so the figures that rest on it may be too good."
        )
    unit = f'"{comparison.group}"' if comparison.group else "page"
    yield f"Folds and 95% bootstrap intervals are drawn by {unit}; --group chooses another field."
    if curves and not comparison.search_ranks.any():
        yield 'No row has a "rank", so pages are selected at random only.'
    if any(row.pairwise is not None and row.pairwise < 0.4 for row in rows):
        yield "Chance is 0.5: a method far below it has these pages in reverse order."
    if any(row.unrated for row in rows):
        yield "A pair with an unrated page counts half. Mean error leaves unrated pages out."
    if comparison.on_scale:
        yield "The labels are read as the levels 1 to 7; if they are not, pass --off-scale."
    elif fits_scale(comparison.truth):
        yield "No mean error: if the labels are the levels 1 to 7, pass --on-scale."
    else:
        yield "No mean error: the labels are not on the scale of 1 to 7."


COMMANDS = {"evaluate": evaluate}

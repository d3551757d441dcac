"""`rate`, `train`, `use-model` and `fetch-pipeline`."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from readladder.cli.common import (
    DomainName,
    JsonFlag,
    LanguageOption,
    expanded,
    home_of,
    progress_bar,
    run,
)
from readladder.cli.output import note, print_rows, print_table, say
from readladder.core.errors import BadInput
from readladder.text.quantities import counted

if TYPE_CHECKING:
    from readladder.ranker.results import Rating
    from readladder.ranker.training.classifier import Training

_FORMULA_NAMES = {
    "flesch": "Flesch",
    "flesch_kincaid": "Flesch-Kincaid",
    "coleman_liau": "Coleman-Liau",
    "lix": "LIX",
    "ovix": "OVIX",
}
_WEAK = 65  # percent


def rate(
    ctx: typer.Context,
    source: Annotated[
        str,
        typer.Argument(help="A file, a folder, a URL, or - for standard input.", metavar="FILE"),
    ] = "",
    domain: Annotated[
        str | None, typer.Option(help="Rate it as a page of this domain, with its concepts.")
    ] = None,
    language: LanguageOption = None,
    model: Annotated[
        Path | None, typer.Option(help="A model that `train` made.", metavar="FILE")
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Say how hard a text is to read, and which of its sentences are hardest."""
    from readladder.app.rating import texts

    home = home_of(ctx)
    rater = texts.rater_for(home, domain, language, model)
    for number, page in enumerate(texts.pages_to_rate(source, home, note)):
        rating = rater.rate(page)
        if as_json:
            print_rows([{"id": page.id, "title": page.title, **asdict(rating)}])
            continue
        if number:
            say()
        say(page.title or page.id)
        _print_rating(rating, home.settings.levels.names)


def train(
    ctx: typer.Context,
    files: Annotated[
        list[Path] | None, typer.Argument(help='JSON Lines, with "text" and "level".')
    ] = None,
    easy: Annotated[
        Path | None, typer.Option(help="Texts that your readers find easy.", metavar="FOLDER")
    ] = None,
    hard: Annotated[
        Path | None, typer.Option(help="Texts that they find hard.", metavar="FOLDER")
    ] = None,
    output: Annotated[
        Path, typer.Option("--output", "-o", help="Where the model is saved.", metavar="FILE")
    ] = Path("model.json"),
    language: LanguageOption = None,
    features: Annotated[
        str, typer.Option(help="Default, or a model such as NoDep or Super.", metavar="NAME")
    ] = "Default",
    easy_level: Annotated[
        float | None,
        typer.Option(help="The easiest texts' level; else their label, or 2.", metavar="L"),
    ] = None,
    hard_level: Annotated[
        float | None,
        typer.Option(help="The hardest texts' level; else their label, or 4.", metavar="L"),
    ] = None,
    replace: Annotated[bool, typer.Option("--replace", help="Write over the output.")] = False,
) -> None:
    """Fit a model to one group of readers, from an easy and a hard folder or labelled texts."""
    from readladder.app.rating import training

    with progress_bar() as progress:
        trained, left_out = training.train(
            home_of(ctx).settings,
            [*map(Path, expanded(files or ()))],
            output,
            easy=easy,
            hard=hard,
            language=language or "en",
            features=features,
            easy_level=easy_level,
            hard_level=hard_level,
            replace=replace,
            notify=note,
            progress=progress,
        )
    if left_out:
        say(f"Left out {counted(left_out, 'text')}: unlabelled, repeated, short or foreign.")
    _print_training(trained)
    if easy_level is None and hard_level is None:
        say("If those mean levels don't fit your readers, set --easy-level and --hard-level.")
    say(f"Saved {output}. To rate a domain by it: readladder use-model DOMAIN {output}")


def use_model(
    ctx: typer.Context,
    domain: DomainName,
    model: Annotated[Path | None, typer.Argument(help="A file that `train` made.")] = None,
    undo: Annotated[bool, typer.Option("--undo", help="Go back to the shipped model.")] = False,
) -> None:
    """Rate a domain's pages by your own model in place of the shipped one."""
    from readladder.app.commands.rebuilding import UseModel

    if undo == (model is not None):
        raise BadInput("use-model takes either a model's file or --undo: give one of them.")
    run(home_of(ctx), UseModel(domain, model))
    say(f"{domain} is now rated by {model or 'the shipped model'}.")


def fetch_pipeline(
    ctx: typer.Context,
    language: Annotated[str, typer.Argument(help="en or sv.", parser=str.lower)] = "en",
) -> None:
    """Download the spaCy pipeline that models with tags or parses need."""
    from readladder.ranker.models.features import download
    from readladder.text.languages import check_language

    check_language(language)
    with progress_bar() as progress:
        folder = download.fetch_pipeline(language, home_of(ctx).settings.classifiers, progress)
    say(f"The pipeline is in {folder}.")


def _print_rating(rating: "Rating", names: tuple[str, ...]) -> None:
    from readladder.core.scale import READERS, step

    if rating.level is None:
        say(f"Unrated: {rating.unrated_because}.")
        return
    place = step(rating.level) - 1
    formulas = (
        f"{_FORMULA_NAMES[name]} {value:.1f}"
        for name, value in rating.formulas.items()
        if value is not None
    )
    lines = {
        "Level": f"{rating.level:.1f}  {names[place]} ({READERS[place]})",
        "Probably between": rating.level_range and "{} and {}".format(*rating.level_range),
        "Level taken from": rating.stored_as and f"{rating.stored_as}, which has the same text",
        "Its company": abs(rating.by_company) >= 0.1
        and f"its source and its nearest pages moved it by {rating.by_company:+.1f}",
        "Language level": f"{rating.language_level:.1f}",
        "Concept level": "–" if rating.concept_level is None else f"{rating.concept_level:.1f}",
        "Easy to read": rating.easy_probability is not None
        and f"{_percent(rating.easy_probability)} likely",
        "Formulas": ", ".join(formulas),
        "Its language": ", ".join(
            f"{each.feature} ({each.effect:+.1f})" for each in rating.factors
        ),
        "Hardest concepts": ", ".join(each.concept for each in rating.hardest_concepts),
    }
    for name, value in lines.items():
        if value:
            say(f"{name:18}{value}")
    say("Hardest sentences")
    for number, sentence in enumerate(rating.hardest_sentences, 1):
        say(f"  {number}. {sentence}")


def _percent(probability: float) -> str:
    if probability < 0.01:
        return "under 1%"
    return "over 99%" if probability > 0.99 else f"{probability:.0%}"


def _print_training(trained: "Training") -> None:
    scores = trained.scores
    print_table(
        ("Class", "Texts", "Mean level", "Precision %", "Recall %"),
        [
            ("easy", trained.easy_texts, trained.easy_level, *scores[1:3]),
            ("hard", trained.hard_texts, trained.hard_level, *scores[3:5]),
        ],
    )
    say(
        f"Cross-validated accuracy: {trained.accuracy:.1f}% (seven folds; chance is 50%). "
        f"Pairs in the right order: {trained.pairwise:.1f}%."
    )
    if trained.accuracy < _WEAK:
        say("That is close to chance: add texts, or choose classes that differ more.")


COMMANDS = {"rate": rate, "train": train, "use-model": use_model, "fetch-pipeline": fetch_pipeline}

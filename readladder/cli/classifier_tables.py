"""`evaluate --classifiers`: the tables of Sjöholm's thesis."""

from collections.abc import Sequence
from pathlib import Path

from readladder.cli.common import progress_bar
from readladder.cli.output import print_rows, print_table, say
from readladder.core.settings import ClassifierSettings
from readladder.ranker.evaluation.classifier_tables import Study
from readladder.ranker.models.features.extractor import MODELS, Extractor
from readladder.ranker.models.features.word_lists import chosen_word_list
from readladder.ranker.training.labelled import read_labelled


def print_classifier_tables(
    files: Sequence[Path],
    language: str,
    sentences: bool,
    settings: ClassifierSettings,
    as_json: bool = False,
) -> None:
    extractor = Extractor.of(
        list(MODELS), language, settings, chosen_word_list(settings), sentences
    )
    with progress_bar() as progress:
        study = Study.of(read_labelled(*files), extractor, progress)
    if as_json:
        print_rows(
            {"table": table.title, **dict(zip(table.headings, row, strict=True))}
            for table in study.tables()
            for row in table.rows
        )
        return
    say(study.description)
    for table in study.tables():
        say()
        print_table(table.headings, table.rows, table.title)

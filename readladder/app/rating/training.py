"""Training a model on a user's own texts."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from readladder.app.rating.texts import Notify, pages_at
from readladder.core.errors import BadInput
from readladder.core.files import write_atomically
from readladder.core.settings import ReadingSettings, Settings
from readladder.core.tasks import Progress, silent
from readladder.ranker.models.features.extractor import Extractor, model_named
from readladder.ranker.models.features.word_lists import chosen_word_list
from readladder.ranker.training import classifier
from readladder.ranker.training.examples import documents
from readladder.ranker.training.labelled import Labelled, read_labelled
from readladder.text.languages import check_language


def train(
    settings: Settings,
    files: Sequence[Path],
    output: Path,
    *,
    easy: Path | None = None,
    hard: Path | None = None,
    language: str = "en",
    features: str = "Default",
    easy_level: float | None = None,
    hard_level: float | None = None,
    replace: bool = False,
    notify: Notify,
    progress: Progress = silent,
) -> tuple[classifier.Training, int]:
    """Save a model of labelled files or of two folders, and count the texts left out."""
    check_language(language)
    model = model_named(features)
    _check_output(output, replace)
    word_list = chosen_word_list(settings.classifiers)
    extractor = Extractor.of([model], language, settings.classifiers, word_list)
    if easy and hard and not files:
        labelled = _read_folders(easy, hard, settings.reading, notify)
    elif files and not (easy or hard) and not any(file.is_dir() for file in files):
        labelled = read_labelled(*files)
    else:
        raise BadInput(
            "Training needs two classes: give --easy FOLDER with --hard FOLDER, "
            "or else labelled JSON Lines."
        )
    examples = documents(labelled, language)
    trained = classifier.train(examples, model, extractor, easy_level, hard_level, progress)
    write_atomically(output, trained.classifier.text())
    return trained, len(labelled) - len(examples)


def _read_folders(easy: Path, hard: Path, settings: ReadingSettings, notify: Notify) -> Labelled:
    """Files of one name in both folders are taken for versions of one text, and share a fold."""
    first, second = (folder.expanduser().resolve() for folder in (easy, hard))
    if first.is_relative_to(second) or second.is_relative_to(first):
        raise BadInput(f"{easy} and {hard} hold the same texts: give two separate folders.")
    classes = [list(pages_at(folder, settings, notify)) for folder in (easy, hard)]
    pages = (*classes[0], *classes[1])
    return Labelled(
        pages,
        np.repeat([0.0, 1.0], [len(each) for each in classes]),
        tuple({"pair": page.path and str(Path(page.path).with_suffix(""))} for page in pages),
    )


def _check_output(output: Path, replace: bool) -> None:
    if output.is_dir() or not output.parent.is_dir():
        raise BadInput(f"{output} can't be written: give --output a file in a folder that exists.")
    if output.exists() and not replace:
        raise BadInput(f"{output} exists: give another --output, or add --replace.")

"""The Python interface for rating texts, and for training and measuring models."""

import logging
from collections.abc import Iterable
from pathlib import Path
from typing import Any, Unpack

from readladder.app.rating import evaluation, texts, training
from readladder.core.tasks import Progress, silent
from readladder.python.api import AnyPath, Where, home_at
from readladder.python.arguments import listed
from readladder.ranker.evaluation.comparison import MethodFigures
from readladder.ranker.evaluation.curves import Point
from readladder.ranker.models.features import download
from readladder.ranker.results import Rating
from readladder.ranker.training.classifier import Training
from readladder.text.languages import check_language

_note = logging.getLogger("readladder").warning


def rate(
    source: AnyPath,
    *,
    domain: str | None = None,
    language: str | None = None,
    model: AnyPath | None = None,
    **where: Unpack[Where],
) -> dict[str, Rating]:
    """The rating of each text in a file or a folder, or at a URL, by its id."""
    home = home_at(**where)
    rater = texts.rater_for(home, domain, language, _path(model))
    return {page.id: rater.rate(page) for page in texts.pages_to_rate(str(source), home, _note)}


def train(
    output: AnyPath,
    files: AnyPath | Iterable[AnyPath] = (),
    *,
    easy: AnyPath | None = None,
    hard: AnyPath | None = None,
    language: str = "en",
    features: str = "Default",
    easy_level: float | None = None,
    hard_level: float | None = None,
    replace: bool = False,
    progress: Progress = silent,
    **where: Unpack[Where],
) -> Training:
    """Fit a model to labelled JSON Lines, or to an easy and a hard folder, and save it."""
    return training.train(
        home_at(**where).settings, _paths(files), Path(output), easy=_path(easy),
        hard=_path(hard), language=language, features=features, easy_level=easy_level,
        hard_level=hard_level, replace=replace, notify=_note, progress=progress,
    )[0]  # fmt: skip


def evaluate(
    files: AnyPath | Iterable[AnyPath],
    *,
    methods: str | Iterable[str] = (),
    concepts: AnyPath | None = None,
    language: str = "en",
    group: str | None = None,
    on_scale: bool | None = None,
    resamples: int = 200,
    share: float | None = None,
    **where: Unpack[Where],
) -> list[MethodFigures]:
    """How well each method of rating agrees with labelled JSON Lines."""
    check_language(language)
    names = evaluation.methods_named(named := [*listed(methods)])
    comparison = evaluation.compare(
        home_at(**where),
        _paths(files),
        _path(concepts),
        language,
        group,
        on_scale,
        resamples,
        share,
    )
    return [*map(comparison.row, evaluation.applicable(names, named, comparison))]


def evaluate_selections(
    files: AnyPath | Iterable[AnyPath],
    *,
    concepts: AnyPath | None = None,
    language: str = "en",
    **where: Unpack[Where],
) -> list[Point]:
    """How well Zhao & Kan's iteration does on shares of the labelled pages and of the concepts."""
    check_language(language)
    paths, home = _paths(files), home_at(**where)
    return evaluation.compare(home, paths, _path(concepts), language, None, None, 0, None).curves()


def evaluate_classifiers(
    files: AnyPath | Iterable[AnyPath],
    *,
    language: str = "en",
    sentences: bool = False,
    progress: Progress = silent,
    **where: Unpack[Where],
) -> list[dict[str, Any]]:
    """The rows of Sjöholm's tables for labelled JSON Lines, each with the name of its `table`."""
    check_language(language)
    home = home_at(**where)
    return evaluation.study_classifiers(home, _paths(files), language, sentences, progress).rows()


def fetch_pipeline(
    language: str = "en", *, progress: Progress = silent, **where: Unpack[Where]
) -> Path:
    """Download the spaCy pipeline that models with tags or parses need, and return its folder."""
    check_language(language)
    return download.fetch_pipeline(language, home_at(**where).settings.classifiers, progress)


def _path(given: AnyPath | None) -> Path | None:
    return Path(given).expanduser() if given else None


def _paths(given: AnyPath | Iterable[AnyPath]) -> list[Path]:
    return [Path(each).expanduser() for each in listed(given)]

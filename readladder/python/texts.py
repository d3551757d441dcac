"""The Python interface for rating texts, and for training and measuring models."""

import logging
from collections.abc import Iterable
from pathlib import Path
from typing import Unpack

from readladder.app.rating import evaluation, texts, training
from readladder.core.tasks import Progress, silent
from readladder.python.api import AnyPath, Where, home_at
from readladder.ranker.evaluation.comparison import MethodFigures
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
    files: Iterable[AnyPath] = (),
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
        home_at(**where).settings, [*map(Path, files)], Path(output), easy=_path(easy),
        hard=_path(hard), language=language, features=features, easy_level=easy_level,
        hard_level=hard_level, replace=replace, notify=_note, progress=progress,
    )[0]  # fmt: skip


def evaluate(
    files: Iterable[AnyPath],
    *,
    methods: Iterable[str] = (),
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
    names, paths = evaluation.methods_named([*methods]), [*map(Path, files)]
    comparison = evaluation.compare(
        home_at(**where), paths, _path(concepts), language, group, on_scale, resamples, share
    )
    return [*map(comparison.row, names)]


def fetch_pipeline(
    language: str = "en", *, progress: Progress = silent, **where: Unpack[Where]
) -> Path:
    """Download the spaCy pipeline that models with tags or parses need, and return its folder."""
    check_language(language)
    return download.fetch_pipeline(language, home_at(**where).settings.classifiers, progress)


def _path(given: AnyPath | None) -> Path | None:
    return Path(given).expanduser() if given else None

"""Measuring the methods of rating against a user's labelled texts."""

from collections.abc import Sequence
from pathlib import Path

from readladder.app.domain.home import Home
from readladder.core.errors import BadInput
from readladder.core.method_names import ICS_SHARE
from readladder.core.tasks import Progress
from readladder.crawler.concept_lists.reader import read_concepts
from readladder.indexer.concepts.keyphrases.extraction import key_phrases
from readladder.ranker.evaluation import comparison
from readladder.ranker.evaluation.classifier_tables import Study
from readladder.ranker.evaluation.comparison import METHODS, USUAL_METHODS
from readladder.ranker.metrics.ranking import GAP, qualified_pairs
from readladder.ranker.models.features.extractor import MODELS, Extractor
from readladder.ranker.models.features.word_lists import chosen_word_list
from readladder.ranker.models.interface import load_model
from readladder.ranker.training.labelled import read_labelled


def methods_named(named: list[str] | None) -> list[str]:
    """The usual methods, all of them, or those that are named, each once."""
    names = METHODS if named == ["all"] else named or USUAL_METHODS
    wanted = [part.strip().lower() for name in names for part in name.split(",")]
    for name in wanted:
        if name not in METHODS:
            raise BadInput(f"There is no method {name!r}: choose from {', '.join(METHODS)}.")
    return list(dict.fromkeys(wanted))


def applicable(
    methods: list[str], named: list[str] | None, pages: comparison.Comparison
) -> list[str]:
    """Asking for all leaves out the method that needs search ranks, where the pages have none."""
    lacking = named == ["all"] and not pages.search_ranks.any()
    return [each for each in methods if not (lacking and each == "ic-ranked-pages")]


def compare(
    home: Home,
    files: list[Path],
    concept_file: Path | None,
    language: str,
    group: str | None,
    on_scale: bool | None,
    resamples: int,
    share: float | None,
) -> comparison.Comparison:
    """The labelled pages, ready for Zhao & Kan's tables."""
    listed = read_concepts(concept_file, home.settings.reading) if concept_file else None
    corpus = comparison.in_fixed_order(read_labelled(*files))
    if not qualified_pairs(corpus.labelled().levels):
        raise BadInput(
            f"No two levels in {', '.join(map(str, files))} are {GAP} or more apart, so there is "
            "no order to check: give easier and harder pages together."
        )
    if on_scale and not comparison.fits_scale(corpus.levels):
        raise BadInput("Some labels lie outside 1 to 7: leave out --on-scale.")
    return comparison.Comparison(
        corpus,
        listed or key_phrases(corpus.pages, language),
        load_model(language, None, home.settings.classifiers),
        comparison.grouping(corpus, group and group.lower()),
        comparison.looks_on_scale(corpus.levels) if on_scale is None else on_scale,
        resamples,
        share or ICS_SHARE,
    )


def study_classifiers(
    home: Home, files: Sequence[Path], language: str, sentences: bool, progress: Progress
) -> Study:
    """Every feature model and algorithm on the labelled texts, for Sjöholm's tables."""
    settings = home.settings.classifiers
    extractor = Extractor.of(
        list(MODELS), language, settings, chosen_word_list(settings), sentences
    )
    return Study.of(read_labelled(*files), extractor, progress)

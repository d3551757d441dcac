"""Refitting the shipped classifiers. `scripts/refit DATA` runs it."""

import argparse
from pathlib import Path

from readladder.core.settings import ClassifierSettings
from readladder.ranker.models.features.extractor import Extractor
from readladder.ranker.training.classifier import Training, train
from readladder.ranker.training.examples import documents
from readladder.ranker.training.labelled import Labelled, read_labelled

SWEDISH = ("easy_8sidor", "ordinary_agencies", "ordinary_news_ntrex", "ordinary_opinion")
INTERMEDIATE = 1  # OneStopEnglish's middle label


def corpus(data: Path, language: str) -> Labelled:
    """The easy and the ordinary texts that a language's classifier is fitted on."""
    if language == "sv":
        return read_labelled(*(data / "swedish" / f"{name}.jsonl" for name in SWEDISH))
    onestop = read_labelled(data / "english" / "onestop.jsonl")
    return onestop.take(onestop.levels != INTERMEDIATE)


def fit(texts: Labelled, language: str) -> Training:
    extractor = Extractor.of(["Default"], language, ClassifierSettings())
    return train(documents(texts, language), "Default", extractor)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of corpora")
    data = parser.parse_args().data
    for language in ("en", "sv"):
        training = fit(corpus(data, language), language)
        path = Path(__file__).parents[1] / "models" / "classifier" / f"{language}.json"
        path.write_text(training.classifier.text(), "utf-8")
        print(
            f"{path.name}: {training.easy_texts} easy and {training.hard_texts} hard texts, "
            f"{training.accuracy:.1f}% right in cross-validation"
        )


if __name__ == "__main__":
    main()

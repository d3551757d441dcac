"""Refit the shipped classifiers: `python -m ranker.sjoholm.refit DATA`."""

import argparse
from pathlib import Path

from ranker.paper.labelled import Labelled, read_labelled
from ranker.sjoholm.examples import documents
from ranker.sjoholm.features import Extractor
from ranker.sjoholm.settings import ClassifierSettings
from ranker.sjoholm.training import Training, train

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
        path = Path(__file__).parent / "models" / f"{language}.json"
        path.write_text(training.classifier.text(), "utf-8")
        print(
            f"{path.name}: {training.easy_texts} easy and {training.hard_texts} hard texts, "
            f"{training.accuracy:.1f}% right in cross-validation"
        )


if __name__ == "__main__":
    main()

"""Refitting the shipped models: `scripts/refit DATA`."""

import argparse
from pathlib import Path

from readladder.core.errors import BadInput, Unavailable
from readladder.core.files import write_atomically
from readladder.core.settings import ClassifierSettings
from readladder.ranker.explanations import topics
from readladder.ranker.models import general
from readladder.ranker.models.classifier.stored import shipped_file
from readladder.ranker.models.english.model import SHIPPED
from readladder.ranker.models.features.extractor import Extractor
from readladder.ranker.training import english_model, general_model, same_topic
from readladder.ranker.training.classifier import Training, train
from readladder.ranker.training.english_corpora import read_examples
from readladder.ranker.training.examples import documents
from readladder.ranker.training.labelled import Labelled, read_labelled
from readladder.text.languages import REFINED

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
    parser = argparse.ArgumentParser("scripts/refit", description="Refit the shipped models.")
    parser.add_argument("data", type=Path, help="the folder of labelled corpora")
    parser.add_argument("--to", type=Path, help="write only the English model, to this file")
    arguments = parser.parse_args()
    try:
        examples = read_examples(arguments.data)
        english_model.fit(examples).save(arguments.to or SHIPPED)
        print(f"English model: fitted on {len(examples):,} pages")
        for language in () if arguments.to else REFINED:
            training = fit(corpus(arguments.data, language), language)
            write_atomically(shipped_file(language), training.classifier.text())
            print(
                f"{REFINED[language].name} classifier: {training.easy_texts} easy and "
                f"{training.hard_texts} hard texts, {training.accuracy:.1f}% in cross-validation"
            )
        if not arguments.to:
            others = general_model.other_corpora(arguments.data)
            shared = general_model.fit([*general_model.english_corpora(examples), *others])
            general_model.save(shared, general.SHIPPED)
            print("The model for other languages: fitted")
            write_atomically(topics.WEIGHTS, same_topic.fit(arguments.data))
            print("Easier and Harder: fitted")
    except (BadInput, Unavailable) as error:
        raise SystemExit(str(error)) from None


if __name__ == "__main__":
    main()

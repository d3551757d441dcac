"""Levels from extracted key phrases against levels from a real concept list.

python -m benchmarks.keyphrases DATA
"""

import argparse
import time
from pathlib import Path

from readladder.core.settings import ReadingSettings
from readladder.crawler.concept_lists.reader import read_concepts
from readladder.indexer.concepts.keyphrases.extraction import key_phrases
from readladder.indexer.concepts.mentions import mentions_in
from readladder.ranker.levels.measuring import measure
from readladder.ranker.levels.methods import levels_by
from readladder.ranker.metrics.ranking import pairwise_accuracy
from readladder.ranker.training.english_corpora import read_examples
from tests.support.heldout import model_without

SUBJECTS = ("math", "biology")


def compare(subject, examples, data, pages):
    """One row of the table, with a language model that never saw the subject."""
    model = model_without(subject, examples)
    rated = sorted((each for each in examples if each.corpus == subject), key=lambda e: e.page.key)
    corpus, truth = zip(*((each.page, each.level) for each in rated[:pages]), strict=True)
    start = measure(corpus, model)

    began = time.process_time()
    extracted = key_phrases(corpus, "en")
    seconds = time.process_time() - began

    def accuracy(concepts):
        mentions = mentions_in(corpus, concepts, "en")
        return pairwise_accuracy(truth, levels_by("default", start, mentions, concepts, "en").level)

    listed = accuracy(read_concepts(data / "concepts" / f"{subject}.txt", ReadingSettings()))
    found = accuracy(extracted)
    return (
        f"| {subject} | {len(corpus):,} | {pairwise_accuracy(truth, start):.3f} | {listed:.3f} "
        f"| {found:.3f} | {found - listed:+.3f} | {len(extracted):,} | {seconds:.2f} |"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path, help="the folder of labelled corpora")
    parser.add_argument("--pages", type=int, help="rate only this many pages of each subject")
    arguments = parser.parse_args()
    examples = read_examples(arguments.data)
    print("| Corpus | Pages | No concepts | List | Key phrases | Difference | Phrases | CPU s |")
    print("|---|---|---|---|---|---|---|---|")
    for subject in SUBJECTS:
        print(compare(subject, examples, arguments.data, arguments.pages), flush=True)


if __name__ == "__main__":
    main()

"""Refits the models behind concepts and definitions, and measures them on books left out.

python -m benchmarks.fitting.concepts DATA
"""

import argparse
import json
from dataclasses import asdict
from pathlib import Path

import numpy as np

from benchmarks.books import BOOKS, Book
from benchmarks.fitting import definitions, terms, wordings
from benchmarks.fitting.regression import fitted, save
from readladder.core.fitted import probability
from readladder.indexer.concepts.keyphrases.extraction import TREES, chosen
from readladder.indexer.concepts.scanning import scan
from readladder.ranker.explanations.definitions import LIKELY, WEIGHTS
from readladder.text.definitions import statements


def refit(data):
    """Writes the three models, and yields each book's four figures from models that never saw it.

    The later two learn from wordings as they are judged in a book that is new to the first.
    """
    books = {name: Book(data / "glossaries" / name) for name in BOOKS}
    slots = {
        name: [*wordings.of_book(x), *wordings.of_deft(data, name)] for name, x in books.items()
    }
    slots["others"] = [*wordings.of_deft(data, "government"), *wordings.of_maths(data)]
    save(statements.WEIGHTS, {"wording": wordings.fit(_without(slots))})
    phrases, judged = {}, {}
    for name, book in books.items():
        weights = wordings.fit(_without(slots, name))
        scans = [scan(page, "en", weights) for page in book.pages]
        phrases[name] = [*terms.examples(book, scans)]
        judged[name] = [*definitions.shortlisted(book.pages, scans, book.concepts)]
    sentences = {name: [*definitions.of_book(book, judged[name])] for name, book in books.items()}
    sentences["others"] = [*definitions.labelled(data)]
    save(WEIGHTS, {"definition": fitted(_without(sentences))})
    TREES.write_text(json.dumps(asdict(terms.fit(_without(phrases))), separators=(",", ":")) + "\n")

    for name, book in books.items():
        drawn = chosen(phrases[name][0][0], terms.fit(_without(phrases, name)))
        weights = fitted(_without(sentences, name))
        ranked = sorted((probability(weights, x.signals), x.key, x.sentence) for x in judged[name])
        shown = {key: sentence for chance, key, sentence in ranked if chance >= LIKELY}
        yield name, (*book.term_figures([x.names for x in drawn]), *book.definition_figures(shown))


def _without(examples, left_out=None):
    return [each for name, own in examples.items() if name != left_out for each in own]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path, help="the folder of corpora")
    figures = dict(refit(parser.parse_args().data))
    print("| Book | Terms found | Concepts marked | Terms defined | Sentences that agree |")
    print("|---|--:|--:|--:|--:|")
    for name, row in (figures | {"Mean": np.mean([*figures.values()], axis=0)}).items():
        print(f"| {name} | {' | '.join(f'{each:.2f}' for each in row)} |")


if __name__ == "__main__":
    main()

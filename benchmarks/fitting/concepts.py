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
from benchmarks.fitting.regression import save
from readladder.indexer.concepts.keyphrases.extraction import TREES, chosen
from readladder.indexer.concepts.scanning import scan
from readladder.ranker.explanations.definitions import WEIGHTS
from readladder.text.definitions import statements


def refit(data):
    """Writes the three models, and yields each book's figures from models that never saw it.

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
        judged[name] = definitions.read(
            [*definitions.shortlisted(book.pages, scans, book.concepts)]
        )
    sentences = {name: [*definitions.of_book(book, judged[name])] for name, book in books.items()}
    sentences["others"] = [*definitions.labelled(data)]
    save(WEIGHTS, definitions.fit(_without(sentences)))
    TREES.write_text(json.dumps(asdict(terms.fit(_without(phrases))), separators=(",", ":")) + "\n")

    for name, book in books.items():
        drawn = chosen(phrases[name][0][0], terms.fit(_without(phrases, name)))
        figures = book.term_figures([each.names for each in drawn])
        weights = definitions.fit(_without(sentences, name))
        for by_words in False, True:
            shown = definitions.best_shown(judged[name], weights, len(book.mentioned), by_words)
            figures += book.definition_figures(shown)
        yield name, figures


def _without(examples, left_out=None):
    return [each for name, own in examples.items() if name != left_out for each in own]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path, help="the folder of corpora")
    figures = dict(refit(parser.parse_args().data))
    print("| Book | Terms found | Concepts marked | Terms defined | Sentences that agree |", end="")
    print(" Defined, by words | Agree, by words |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    for name, row in (figures | {"Mean": np.mean([*figures.values()], axis=0)}).items():
        print(f"| {name} | {' | '.join(f'{each:.2f}' for each in row)} |")


if __name__ == "__main__":
    main()

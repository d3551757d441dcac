"""Labelled texts, made ready for a classifier."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from readladder.core.arrays import Array
from readladder.core.errors import BadInput
from readladder.ranker.models.features.running_text import whole_sentences
from readladder.ranker.training.labelled import Labelled
from readladder.text.identification import is_foreign
from readladder.text.languages import LANGUAGES
from readladder.text.prose import FEWEST_WORDS, Prose, prose_from, prose_of, why_unrated

FEWEST = 10  # articles in each class
DOCUMENTS, SENTENCES = 700, 3500  # in each class, as in the thesis


class Example(NamedTuple):
    prose: Prose
    label: float
    group: str  # Its article. Two versions or two sentences of one never fall in different folds.
    source: str


@dataclass(frozen=True)
class Classes:
    """Easy and hard examples, with enough of both for cross-validation."""

    examples: Sequence[Example]
    hard: Array

    def __post_init__(self) -> None:
        easy, hard = (len(set(self.groups[self.hard == kind])) for kind in (False, True))
        if min(easy, hard) < FEWEST:
            raise BadInput(
                f"Too few texts: {easy} easy and {hard} hard. Give at least {FEWEST} different "
                f"texts of each kind, with {FEWEST_WORDS} words or more in each."
            )

    @property
    def texts(self) -> list[Prose]:
        return [example.prose for example in self.examples]

    @property
    def groups(self) -> Array:
        return np.array([example.group for example in self.examples], np.str_)

    @property
    def sources(self) -> Array:
        return np.array([example.source for example in self.examples], np.str_)


def documents(labelled: Labelled, language: str) -> list[Example]:
    """The labelled texts that can be rated, each once."""
    rateable = (each for each in _rows(labelled, language) if not why_unrated(each.prose, language))
    examples = _distinct(each._replace(prose=whole_sentences(each.prose)) for each in rateable)
    if not examples:
        raise BadInput(
            f"None of the texts has {FEWEST_WORDS} words of {LANGUAGES[language].name} prose: "
            "give longer texts, or name their language with --language."
        )
    return examples


def sentences(labelled: Labelled, language: str) -> list[Example]:
    """Each sentence of the labelled texts once, with its text's label."""
    rows = list(_rows(labelled, language))
    if is_foreign(
        [word for each in rows[:: len(rows) // 200 + 1] for word in each.prose.words], language
    ):
        raise BadInput(
            f"The texts are not in {LANGUAGES[language].name}: name theirs with --language."
        )
    return _distinct(
        each._replace(prose=prose_from([sentence], language))
        for each in rows
        for sentence in whole_sentences(each.prose).sentences
    )


def labels_of(examples: Sequence[Example]) -> Array:
    """The different labels, from easy to hard: at least two."""
    labels = np.unique([example.label for example in examples])
    if len(labels) < 2:
        raise BadInput("The usable texts are all of one class: give both easy and hard texts.")
    return labels


def balanced(examples: Sequence[Example], most: int) -> Classes:
    """As many easy as hard examples, at random: from the lowest and the highest third of labels."""
    labels = labels_of(examples)
    third = max(1, len(labels) // 3)
    given = np.array([example.label for example in examples])
    ends = np.flatnonzero(given <= labels[third - 1]), np.flatnonzero(given >= labels[-third])
    size, random = min(most, *map(len, ends)), np.random.default_rng(0)
    chosen = np.concatenate([np.sort(random.permutation(end)[:size]) for end in ends])
    return Classes([examples[number] for number in chosen], np.arange(2 * size) >= size)


def _rows(labelled: Labelled, language: str) -> Iterator[Example]:
    articles, pairs = labelled.column("article"), labelled.column("pair")
    for number, (page, label) in enumerate(zip(labelled.pages, labelled.levels, strict=True)):
        if not np.isnan(label):
            group = str(articles[number] or pairs[number] or f"#{number}")
            yield Example(prose_of(page, language), float(label), group, page.source)


def _distinct(examples: Iterable[Example]) -> list[Example]:
    """A copy in another fold would be graded on a text that the classifier has seen."""
    first: dict[tuple[tuple[str, ...], float], Example] = {}
    for example in examples:
        first.setdefault((example.prose.words, example.label), example)
    return list(first.values())

"""The noun phrases of a sample, counted, each under the name that a reader would look up."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from indexer.arrays import Array
from ranker.concepts.chunks import MAX_WORDS, Chunks, Words
from ranker.concepts.grammar import Grammar
from ranker.concepts.sample import Sample

_SENTENCE_MARKS = frozenset(".?!:\"“”‘'(-–—•")
_SINGULAR_SHARE = 0.1  # with less, the plural is the name: "natural numbers", "diabetes"


@dataclass(frozen=True, slots=True)
class Candidate:
    words: tuple[str, ...]  # as they are spelt inside a sentence
    base: str  # the last word, in lower case and without its ending
    count: int
    weight: float  # the count, with the repeats on one page damped
    pages: int
    whole: int  # the counts of `Chunks`
    introduced: int
    headings: int  # times that it stands whole in a title or a heading
    cohesion: float  # Dice's coefficient of its first and last words


def candidates_of(
    sample: Sample, words: Words, chunks: Chunks, grammar: Grammar
) -> Iterator[Candidate]:
    """Every phrase that has been introduced as a noun phrase in its own right, and seen again."""
    word, base_of = words.of_token, _bases(words.names, grammar)
    ends = chunks.starts + chunks.lengths - 1
    keys = base_of[word[ends]]
    for back in range(1, MAX_WORDS):
        keys = keys * len(words.names) + np.where(back < chunks.lengths, word[ends - back], 0)
    _, first, phrase = np.unique(keys, return_index=True, return_inverse=True)

    def tally(where: Array) -> Array:
        return np.bincount(phrase[where], minlength=len(first))

    count = np.bincount(phrase)
    span = int(sample.page[-1]) + 1
    visits, repeats = np.unique(phrase * span + sample.page[ends], return_counts=True)
    weight = np.bincount(visits // span, np.sqrt(repeats))
    pages = np.bincount(visits // span)
    whole, introduced = tally(chunks.whole), tally(chunks.introduced)
    headings = tally(chunks.whole & sample.in_heading[ends])

    singular = word[ends] == base_of[word[ends]]
    example = first.copy()
    example[phrase[singular]] = np.flatnonzero(singular)
    inflected = ~singular & (tally(singular) < _SINGULAR_SHARE * count)[phrase]
    example[phrase[inflected]] = np.flatnonzero(inflected)
    starts, ends = chunks.starts[example], ends[example]
    uses = np.bincount(base_of[word], minlength=len(base_of))[base_of]
    cohesion = 2 * count / (uses[word[starts]] + uses[word[ends]])

    spelling = _usual_spellings(sample, words)
    for each in np.flatnonzero((count > 1) & (introduced > 0)).tolist():
        numbers = word[starts[each] : ends[each] + 1].tolist()
        yield Candidate(
            tuple(spelling[number] for number in numbers),
            words.names[base_of[numbers[-1]]],
            *(
                column.item(each)
                for column in (count, weight, pages, whole, introduced, headings, cohesion)
            ),
        )


def _bases(names: list[str], grammar: Grammar) -> Array:
    """For each word, the word of the sample that it is an inflection of, or else itself."""
    numbers = {name: number for number, name in enumerate(names) if len(name) > 2}
    return np.array(
        [
            next((numbers[base] for base in grammar.bases(name) if base in numbers), number)
            for number, name in enumerate(names)
        ],
        np.int64,
    )


def _usual_spellings(sample: Sample, words: Words) -> list[str]:
    """Each word with the capitals that it keeps in mid-sentence: "DNA", "Fourier", "angle"."""
    opens_sentence = np.array([each in _SENTENCE_MARKS for each in sample.spellings])
    telling = ~(np.roll(opens_sentence[sample.tokens], 1) | sample.opens_block | sample.in_heading)
    seen = np.bincount(sample.tokens[telling], minlength=len(sample.spellings)).tolist()
    best = {name: (0, name) for name in words.names}
    for spelling, times in zip(sample.spellings, seen, strict=True):
        name = spelling.lower()
        # Proper names are seldom typed in lower case, and plain words are often capitalised.
        votes = 5 * times if spelling == name else times
        if votes > best[name][0]:
            best[name] = votes, spelling
    return [spelling for _, spelling in best.values()]

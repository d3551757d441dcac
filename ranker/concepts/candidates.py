"""The noun phrases of a sample, counted, each under the name that a reader would look up."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from indexer.arrays import Array
from ranker.concepts.chunks import MAX_WORDS, Chunks
from ranker.concepts.grammar import Grammar
from ranker.concepts.sample import Sample

_SENTENCE_MARKS = frozenset(".?!:\"“”‘'(-–—•")
_NAMING_SHARE = 0.1  # a singular that is rarer than this is not the name: "natural numbers"


@dataclass(frozen=True, slots=True)
class Candidate:
    words: tuple[str, ...]  # as they are spelt inside a sentence
    count: int
    weight: float  # the count, with the repeats on one page damped
    pages: int
    whole: int  # times that it is no part of a longer phrase
    headings: int  # times that it stands whole in a title or a heading
    cohesion: float  # Dice's coefficient of its first and last words


def candidates_of(sample: Sample, chunks: Chunks, grammar: Grammar) -> Iterator[Candidate]:
    """Every phrase that has been introduced as a noun phrase in its own right, and seen again."""
    word, size = sample.words, len(sample.vocabulary)
    ends = chunks.starts + chunks.lengths - 1
    noun_of = _inflections_joined(sample, np.unique(word[ends]), grammar)
    keys = noun_of[word[ends]]
    for back in range(1, MAX_WORDS):
        keys = keys * size + np.where(back < chunks.lengths, word[ends - back], 0)
    _, phrase, count = np.unique(keys, return_inverse=True, return_counts=True)

    def tally(where: Array) -> Array:
        return np.bincount(phrase[where], minlength=len(count))

    span = int(sample.page[-1]) + 1
    visits, repeats = np.unique(phrase * span + sample.page[ends], return_counts=True)
    weight, pages = np.bincount(visits // span, np.sqrt(repeats)), np.bincount(visits // span)
    whole, headings = tally(chunks.whole), tally(chunks.whole & sample.in_heading[ends])

    named = _naming_chunks(sample, phrase, word[ends], grammar)
    starts, ends = chunks.starts[named], ends[named]
    uses = np.bincount(noun_of[word], minlength=size)[noun_of]
    cohesion = 2 * count / (uses[word[starts]] + uses[word[ends]])

    spellings = _usual_spellings(sample)
    columns = (count, weight, pages, whole, headings, cohesion)
    for each in np.flatnonzero((count > 1) & (tally(chunks.introduced) > 0)).tolist():
        words = tuple(spellings[number] for number in word[starts[each] : ends[each] + 1].tolist())
        yield Candidate(words, *(column.item(each) for column in columns))


def _inflections_joined(sample: Sample, nouns: Array, grammar: Grammar) -> Array:
    """For each word, one word that stands for it and for its other inflections."""
    first: dict[str, int] = {}
    joined = np.arange(len(sample.vocabulary))
    joined[nouns] = [first.setdefault(grammar.form(sample.vocabulary[n]), n) for n in nouns]
    return joined


def _naming_chunks(sample: Sample, phrase: Array, noun: Array, grammar: Grammar) -> Array:
    """For each phrase, a chunk with the shortest form of its noun that is in real use."""
    _, form, uses = np.unique(
        phrase * len(sample.vocabulary) + noun, return_inverse=True, return_counts=True
    )
    rare = uses[form] < _NAMING_SHARE * np.bincount(phrase)[phrase]
    letters = np.array(list(map(len, sample.vocabulary)))[noun]
    unlisted = np.array([word not in grammar.usual for word in sample.vocabulary])[noun]
    order = np.lexsort((-uses[form], letters, unlisted, rare, phrase))
    return np.asarray(order[np.unique(phrase[order], return_index=True)[1]])


def _usual_spellings(sample: Sample) -> list[str]:
    """Each word with the capitals that it keeps in mid-sentence: "DNA", "Fourier", "angle"."""
    ends_sentence = np.array([each in _SENTENCE_MARKS for each in sample.spellings])
    telling = ~(np.roll(ends_sentence[sample.tokens], 1) | sample.opens_block | sample.in_heading)
    seen = np.bincount(sample.tokens[telling], minlength=len(sample.spellings)).tolist()
    best = {word: (0, word) for word in sample.vocabulary}
    for spelling, times in zip(sample.spellings, seen, strict=True):
        word = spelling.lower()
        # Proper names are seldom typed in lower case, and plain words are often capitalised.
        votes = 5 * times if spelling == word else times
        if votes > best[word][0]:
            best[word] = votes, spelling
    return [spelling for _, spelling in best.values()]

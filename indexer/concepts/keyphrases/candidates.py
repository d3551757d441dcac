"""The noun phrases of a sample, counted, each under the name that a reader would look up."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from readladder.core.arrays import Array
from readladder.indexer.concepts.keyphrases.chunks import MAX_WORDS, Chunks
from readladder.indexer.concepts.keyphrases.sample import Sample
from readladder.text.grammar import Grammar, Role

_NAMING_SHARE = 0.03  # a singular that is rarer than this is not the name: "polar coordinates"
_LOWER_CASE_VOTES = 3  # Names are seldom typed in lower case, and plain words often capitalised.
_STIR = np.uint64(0x9E3779B97F4A7C15)


@dataclass(frozen=True, slots=True)
class Candidate:
    words: tuple[str, ...]  # as they are spelt inside a sentence
    nouns: tuple[str, ...]  # every form that its last word takes
    count: int
    weight: float  # the count, with the repeats on one page damped
    pages: int
    whole: int  # times that it is no part of a longer phrase
    headings: int  # times that it stands whole in a title or a heading
    cohesion: float  # Dice's coefficient of its first and last words
    fixed: float  # the share of its uses that follow one and the same preposition


def candidates_of(sample: Sample, chunks: Chunks, grammar: Grammar) -> Iterator[Candidate]:
    """Every phrase that has been introduced as a noun phrase in its own right, and seen again."""
    word, size = sample.words, len(sample.vocabulary)
    if not len(chunks.starts):
        return
    ends = chunks.starts + chunks.lengths - 1
    noun_of = _inflections_joined(sample, np.unique(word[ends]), grammar)
    phrase, count = _kinds(chunks, word, noun_of[word[ends]])

    def tally(where: Array) -> Array:
        return np.bincount(phrase[where], minlength=len(count))

    span = int(sample.page[-1]) + 1
    visits, repeats = np.unique(phrase * span + sample.page[ends], return_counts=True)
    weight, pages = np.bincount(visits // span, np.sqrt(repeats)), np.bincount(visits // span)
    whole, headings = tally(chunks.whole), tally(chunks.whole & sample.in_heading[ends])

    wanted = (count > 1) & (tally(chunks.introduced) > 0)
    fixed: Array = _fixedness(sample, chunks, phrase, grammar) / count
    nouns = defaultdict(list)
    for pair in np.unique((phrase * size + word[ends])[wanted[phrase]]).tolist():
        nouns[pair // size].append(sample.vocabulary[pair % size])

    telling = sample.telling
    named = _naming_chunks(sample, chunks, phrase, telling, grammar)
    starts, ends = chunks.starts[named], ends[named]
    uses = np.bincount(noun_of[word], minlength=size)[noun_of]
    cohesion = 2 * count / (uses[word[starts]] + uses[word[ends]])

    usual = _usual_spellings(sample, telling)
    columns = (count, weight, pages, whole, headings, cohesion, fixed)
    for each in np.flatnonzero(wanted).tolist():
        places = range(starts[each], ends[each] + 1)
        # A phrase has capitals of its own: "World Health Organization", "type III".
        own = len(places) > 1 and telling[places[0]]
        words = (sample.spellings[sample.tokens[at]] if own else usual[word[at]] for at in places)
        yield Candidate(tuple(words), tuple(nouns[each]), *(c.item(each) for c in columns))


def _fixedness(sample: Sample, chunks: Chunks, phrase: Array, grammar: Grammar) -> Array:
    """For each phrase, how often it follows the preposition that it most often follows."""
    size, before = len(sample.vocabulary), sample.words[chunks.starts - 1]
    binding = [grammar.roles.get(word) == Role.PREPOSITION for word in sample.vocabulary]
    pairs, times = np.unique(
        (phrase * size + before)[np.array(binding)[before]], return_counts=True
    )
    most = np.zeros(phrase.max() + 1, int)
    np.maximum.at(most, pairs // size, times)
    return most


def _kinds(chunks: Chunks, tokens: Array, nouns: Array) -> tuple[Array, Array]:
    """Each chunk's number and each number's count, where equal chunks share a number."""
    ends, keys = chunks.starts + chunks.lengths - 1, nouns.astype(np.uint64)
    for back in range(1, MAX_WORDS):  # Four words overflow 64 bits, so the key is a hash.
        before = np.where(back < chunks.lengths, tokens[ends - back], 0)
        keys = keys * _STIR + before.astype(np.uint64)
    return np.unique(keys, return_inverse=True, return_counts=True)[1:]


def _inflections_joined(sample: Sample, nouns: Array, grammar: Grammar) -> Array:
    """For each word, one word that stands for it and for its other inflections."""
    first: dict[str, int] = {}
    seen = frozenset(sample.vocabulary)
    forms = (grammar.form(grammar.headword(sample.vocabulary[n], seen)) for n in nouns)
    joined = np.arange(len(sample.vocabulary))
    joined[nouns] = list(map(first.setdefault, forms, nouns))
    return joined


def _naming_chunks(
    sample: Sample, chunks: Chunks, phrase: Array, telling: Array, grammar: Grammar
) -> Array:
    """For each phrase, a chunk with the plainest noun in real use, in its commonest letter case."""
    ends = chunks.starts + chunks.lengths - 1
    noun = sample.words[ends]
    _, form, uses = np.unique(
        phrase * len(sample.vocabulary) + noun, return_inverse=True, return_counts=True
    )
    rare = uses[form] < _NAMING_SHARE * np.bincount(phrase)[phrase]
    bulk = np.array(list(map(grammar.bulk, sample.vocabulary)))[noun]
    spelling, _ = _kinds(chunks, sample.tokens, sample.tokens[ends])
    worth = np.where(list(map(str.islower, sample.spellings)), _LOWER_CASE_VOTES, 1)[sample.tokens]
    votes = telling[chunks.starts] * worth[chunks.starts] * worth[ends]
    support = np.bincount(spelling, votes)[spelling] * (votes > 0)
    order = np.lexsort((-support, -uses[form], bulk, rare, phrase))
    return np.asarray(order[np.unique(phrase[order], return_index=True)[1]])


def _usual_spellings(sample: Sample, telling: Array) -> list[str]:
    """Each word with the capitals that it keeps in mid-sentence: "DNA", "Fourier", "angle"."""
    seen = np.bincount(sample.tokens[telling], minlength=len(sample.spellings)).tolist()
    best = {word: (0, word) for word in sample.vocabulary}
    for spelling, times in zip(sample.spellings, seen, strict=True):
        word = spelling.lower()
        votes = _LOWER_CASE_VOTES * times if spelling == word else times
        if votes > best[word][0]:
            best[word] = votes, spelling
    return [spelling for _, spelling in best.values()]

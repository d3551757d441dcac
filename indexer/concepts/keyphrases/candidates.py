"""The noun phrases of a sample, counted, each under the name that a reader would look up."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from readladder.core.arrays import Array
from readladder.indexer.concepts.keyphrases.chunks import MAX_WORDS, STIR, Chunks
from readladder.indexer.concepts.keyphrases.sample import Sample
from readladder.text.grammar import Grammar, Role

_NAMING_SHARE = 0.03  # a singular that is rarer than this is not the name: "polar coordinates"
_LOWER_CASE_VOTES = 3  # Names are seldom typed in lower case, and plain words often capitalised.


@dataclass(frozen=True, slots=True)
class Candidate:
    words: tuple[str, ...]  # as they are spelt inside a sentence
    nouns: tuple[str, ...]  # every form that its last word takes
    count: int
    most: int  # on one page
    pages: int
    whole: int  # times that it is no part of a longer phrase
    introduced: int  # whole, and after a determiner or a preposition, or in a heading
    determined: int  # after a determiner
    closed: int  # before no content word
    subject: int  # before an auxiliary
    headings: int  # times that it stands whole in a title or a heading
    cohesion: float  # Dice's coefficient of its first and last words
    fixed: float  # the share of its uses that follow one and the same preposition
    named_for_noun: bool  # a name of several words, the last of which is also a common noun


def candidates_of(sample: Sample, chunks: Chunks, grammar: Grammar) -> Iterator[Candidate]:
    """Every phrase that has been introduced as a noun phrase in its own right, or marked."""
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
    most, pages = np.zeros(len(count), int), np.bincount(visits // span)
    np.maximum.at(most, visits // span, repeats)
    before, after = chunks.roles[chunks.starts - 1], chunks.roles[ends + 1]
    places = chunks.introduced, before == Role.DETERMINER, after != Role.CONTENT
    company = [*map(tally, places), tally(after == Role.AUXILIARY)]
    whole, headings = tally(chunks.whole), tally(chunks.whole & sample.in_heading[ends])

    wanted = (count > 1) & (company[0] > 0) | (tally(chunks.marked) > 0)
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
    lower = np.array([*map(str.islower, sample.spellings)])[sample.tokens]
    common = np.bincount(word[lower & (chunks.roles == Role.CONTENT)], minlength=size) > 0
    is_capital = ~lower & telling
    for_noun = (ends > starts) & ~lower[starts] & is_capital[ends] & common[word[ends]]
    columns = (count, most, pages, whole, *company, headings, cohesion, fixed, for_noun)
    for each in np.flatnonzero(wanted).tolist():
        own_places = range(starts[each], ends[each] + 1)
        # A phrase has capitals of its own: "World Health Organization", "type III".
        own = len(own_places) > 1 and (telling[own_places[0]] or is_capital[own_places[1]])
        words = (
            sample.spellings[sample.tokens[at]] if own else usual[word[at]] for at in own_places
        )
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
    for back in range(1, MAX_WORDS):
        before = np.where(back < chunks.lengths, tokens[ends - back], 0)
        keys = keys * STIR + before.astype(np.uint64)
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
    tells = telling[chunks.starts] | telling[ends] & (worth[ends] == 1)
    votes = tells * np.maximum(worth[chunks.starts], worth[ends])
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

"""Noun phrases in a sample. A word's part of speech is judged by its neighbours."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import compress

import numpy as np

from readladder.core.arrays import Array
from readladder.indexer.concepts.keyphrases.sample import Sample, tokens_of
from readladder.indexer.index.term_vectors import ranges
from readladder.text.grammar import Grammar, Role

_PLAIN_WORDS = 3
MAX_WORDS = 4  # with a link: "fundamental theorem of calculus"
_PUNCTUATION = frozenset(".,;:?!)\x1c\x1d\x1e")
_WORD = re.compile(r"(?=.{3,40}$)[^\W\d_²³]+(?:[–-][^\W\d_]+)*(?:'s)?")
_CAPITALISED = re.compile(r"[A-ZÅÄÖ][^\W\d_A-Z]+(?:-[^\W\d_]+)*|[IV]{1,3}")
_NAME_TIMES = 3
_END = re.compile(r"[^\W\d_][\w'–-]+")  # a word that may begin or end a marked phrase
_SPAN = MAX_WORDS + 1
STIR = np.uint64(0x9E3779B97F4A7C15)  # Four words overflow 64 bits, so a phrase's key is a hash.

# Shares of a word's uses
_NOUN_FROM = 0.04  # low, since most uses of a noun prove nothing
_PARTICIPLE_NOUN_FROM = 0.15
_VERB_FROM = 0.2


@dataclass(frozen=True)
class Chunks:
    """Places where a phrase ends in a noun. "An odd prime number" gives three."""

    roles: Array  # for each token; the others are for each chunk
    starts: Array
    lengths: Array
    whole: Array  # nothing that could belong to the phrase stands just before it
    introduced: Array  # whole, and after a determiner or a preposition, or in a heading
    marked: Array  # an author has singled this phrase out, here or elsewhere


def chunks_of(sample: Sample, grammar: Grammar, marked: Iterable[str] = ()) -> Chunks:
    """The `marked` phrases are chunks wherever they stand, whatever their words look like."""
    word, vocabulary = sample.words, sample.vocabulary
    role = np.array([_role(name, grammar) for name in vocabulary], np.int8)[word]
    before, after = np.roll(role, 1), np.roll(role, -1)
    content, determined = role == Role.CONTENT, before == Role.DETERMINER
    # "By solving" and the heading "Solving equations" open no noun phrase; "the leading" does.
    participle = np.array(list(map(grammar.is_participle, vocabulary)))
    opened = (before == Role.PREPOSITION) | sample.in_heading & (before != Role.CONTENT)
    opened = determined | opened & ~participle[word]

    noun, verb = _parts_of_speech(sample, role, opened, participle, grammar)
    modifies = np.array(list(map(grammar.can_modify, vocabulary, noun.tolist())))
    modifier = content & modifies[word] & (determined | ~verb[word])
    # In "the function maps the", what stands before a determiner is a verb.
    head = content & noun[word] & (after != Role.DETERMINER) & (before != Role.BEFORE_VERB)
    goes_on = np.roll(head, -1) | np.roll(modifier, -1) & np.roll(head, -2)
    last = head & ~(modifier & goes_on)

    ends = np.flatnonzero(last)
    found = []
    for length in range(1, _PLAIN_WORDS + 1):
        found.append((ends - length + 1, np.full(len(ends), length)))
        ends = ends[modifier[ends - length]]
    if grammar.link in vocabulary:
        links = np.flatnonzero(word == vocabulary.index(grammar.link))
        links = links[head[links - 1]]
        short = links[last[links + 1]]
        long_start = short[modifier[short - 2]]
        long_end = links[modifier[links + 1] & last[(links + 2) % len(word)]]
        for starts, length in (short - 1, 3), (long_start - 2, 4), (long_end - 1, 4):
            found.append((starts, np.full(len(starts), length)))
    given = _places(sample, marked, grammar)
    places = [given, *(starts * _SPAN + lengths for starts, lengths in found)]
    starts, lengths = np.divmod(np.unique(np.concatenate(places)), _SPAN)
    is_given = np.isin(starts * _SPAN + lengths, given)
    # "Finitely presented module" and "3-dimensional shape" began before their first modifier.
    leans = np.array([name == "-" or grammar.is_adverb(name) for name in vocabulary])
    whole = ~modifier[starts - 1] & ~(leans[word[starts - 1]] & ~noun[word[starts]])
    # A name takes the place of its pieces: "Klux Klan", "York City".
    firsts, sizes = _names(sample, role)
    named = np.zeros(len(word), bool)
    named[ranges(firsts, sizes)] = True
    sure, places_of_names = np.ones(len(firsts), bool), firsts * _SPAN + sizes
    kept = ~named[starts + lengths - 1] | is_given
    kept &= ~np.isin(starts * _SPAN + lengths, places_of_names)
    columns = (starts, firsts), (lengths, sizes), (whole, sure), (whole & opened[starts], sure)
    joined = (np.r_[phrases[kept], names] for phrases, names in (*columns, (is_given, ~sure)))
    return Chunks(role, *joined)


def _places(sample: Sample, phrases: Iterable[str], grammar: Grammar) -> Array:
    """Where the phrases stand, in the singular or the plural, as start * `_SPAN` + length."""
    numbers, wanted = {word: n for n, word in enumerate(sample.vocabulary)}, defaultdict(list)
    for words in (tokens_of(each.lower()) for each in phrases):
        ends = words[:1] + words[-1:]
        if words and all(_END.fullmatch(end) and end not in grammar.roles for end in ends):
            for last in words[-1], f"{words[-1]}s", words[-1].removesuffix("s"):
                spelt = [numbers.get(word, -1) for word in (*words[:-1], last)]
                if min(spelt) >= 0:
                    wanted[len(spelt)].append(spelt)
    found, keys = [], np.zeros(len(sample.words), np.uint64)
    for length in range(1, MAX_WORDS + 1):
        keys = keys * STIR + np.roll(sample.words, 1 - length).astype(np.uint64)
        sought = np.zeros(len(wanted[length]), np.uint64)
        for column in np.array(wanted[length], np.uint64).T:
            sought = sought * STIR + column
        found.append(np.flatnonzero(np.isin(keys, sought)) * _SPAN + length)
    return np.concatenate(found)


def _names(sample: Sample, role: Array) -> tuple[Array, Array]:
    """The starts and lengths of the runs of capitalised words in mid-sentence that recur."""
    capital = np.array([bool(_CAPITALISED.fullmatch(each)) for each in sample.spellings])
    # The capital of a sentence's first word is its own only if that is a content word.
    capital = (
        capital[sample.tokens] & ~sample.in_heading & (sample.telling | (role == Role.CONTENT))
    )
    starts, ends = np.flatnonzero(np.diff(capital, prepend=False)).reshape(-1, 2).T
    fit = (ends - starts > 1) & (ends - starts <= MAX_WORDS)
    starts, ends = starts[fit], ends[fit]
    runs = [sample.tokens[start:end].tobytes() for start, end in zip(starts, ends, strict=True)]
    times = Counter(compress(runs, sample.telling[starts]))
    recurs = np.array([times[run] >= _NAME_TIMES for run in runs], bool)
    return starts[recurs], (ends - starts)[recurs]


def _role(word: str, grammar: Grammar) -> Role:
    if word in grammar.roles:
        return grammar.roles[word]
    if word in _PUNCTUATION:
        return Role.PUNCTUATION
    return Role.CONTENT if _WORD.fullmatch(word) and not grammar.is_adverb(word) else Role.OTHER


def _parts_of_speech(
    sample: Sample, role: Array, opened: Array, participle: Array, grammar: Grammar
) -> tuple[Array, Array]:
    """For each word, whether it can end a noun phrase, and whether it is above all a verb."""
    before, after = np.roll(role, 1), np.roll(role, -1)

    def seen(where: Array | bool) -> Array:
        chosen = sample.words[(role == Role.CONTENT) & where]
        return np.bincount(chosen, minlength=len(sample.vocabulary))

    uses = seen(True)
    names = {number: sample.vocabulary[number] for number in np.flatnonzero(uses).tolist()}
    numbers = {name: number for number, name in names.items()}
    with_s = {n: numbers[f"{name}s"] for n, name in names.items() if f"{name}s" in numbers}
    bare, suffixed = np.array(list(with_s), int), np.array(list(with_s.values()), int)
    shapes = {number: grammar.is_noun(name) for number, name in names.items()}

    closed = (after == Role.PUNCTUATION) | (after == Role.PREPOSITION)
    adjectives = [number for number, is_noun in shapes.items() if is_noun is False]
    described = np.roll(opened & np.isin(sample.words, adjectives), 1)  # "a continuous map."
    as_noun = seen((opened | described) & closed | (after == Role.AUXILIARY))
    as_verb = seen((before == Role.BEFORE_VERB) | (after == Role.DETERMINER) & ~opened)
    as_adjective = seen((before == Role.AUXILIARY) & closed)  # "the effect is unclear."
    as_adjective[bare] = 0  # "the sum is zero", but there are zeros

    least = uses * np.where(participle, _PARTICIPLE_NOUN_FROM, _NOUN_FROM)
    noun = (as_noun > 0) & (as_noun >= least) & (3 * as_noun >= as_verb + as_adjective)
    for number, by_shape in shapes.items():
        if by_shape is not None:
            noun[number] = by_shape
    verb = ~noun & (as_verb >= _VERB_FROM * uses)

    # "This occurs in" looks like a noun phrase, but "may occur" has shown what it is.
    surely_noun = seen((before == Role.PREPOSITION) | (after == Role.AUXILIARY)) > least
    noun[suffixed] &= ~verb[bare] | surely_noun[suffixed]
    return noun, verb

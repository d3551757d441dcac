"""Noun phrases in a sample. A word's part of speech is judged by the company that it keeps."""

from dataclasses import dataclass

import numpy as np

from indexer.arrays import Array
from ranker.concepts.grammar import Frequencies, Grammar, Role
from ranker.concepts.sample import Sample

MAX_WORDS = 3
_PUNCTUATION = frozenset(".,;:?!)\x1c\x1d\x1e")


@dataclass(frozen=True)
class Chunks:
    """Places where a phrase ends in a noun. "A simple prime number" gives three."""

    starts: Array
    lengths: Array
    whole: Array  # nothing that could belong to the phrase stands just before or after it
    introduced: Array  # whole, and after a determiner or a preposition, or in a heading


@dataclass(frozen=True)
class Words:
    names: list[str]  # every distinct token, in lower case
    of_token: Array


def words_of(sample: Sample) -> Words:
    numbers: dict[str, int] = {}
    lowered = [numbers.setdefault(each.lower(), len(numbers)) for each in sample.spellings]
    return Words(list(numbers), np.array(lowered)[sample.tokens])


def chunks_of(sample: Sample, words: Words, grammar: Grammar, usual: Frequencies) -> Chunks:
    word = words.of_token
    role = np.array([_role(name, grammar, usual) for name in words.names], np.int8)[word]
    before, after = np.roll(role, 1), np.roll(role, -1)
    opened = (before == Role.DETERMINER) | (before == Role.PREPOSITION)
    noun, verb = _parts_of_speech(words, role, grammar, usual)
    inside = (role == Role.CONTENT) & (~verb[word] | opened & (before == Role.DETERMINER))
    # "The function maps the": a word before a determiner is seldom the end of a noun phrase.
    head = inside & noun[word] & (after != Role.DETERMINER) & (before != Role.BEFORE_VERB)
    closed = ~np.roll(head, -1) & ~(np.roll(inside, -1) & np.roll(head, -2))

    found = []
    ends = np.flatnonzero(head & closed)
    for length in range(1, MAX_WORDS + 1):
        starts = ends - length + 1
        whole = ~inside[starts - 1]
        found.append((starts, np.full(len(starts), length), whole))
        ends = ends[~whole]
    if grammar.link in words.names:
        linked = np.flatnonzero(word == words.names.index(grammar.link))
        starts = linked[head[linked - 1] & (head & closed)[linked + 1]] - 1
        found.append((starts, np.full(len(starts), 3), ~inside[starts - 1]))
    starts, lengths, whole = map(np.concatenate, zip(*found, strict=True))
    return Chunks(starts, lengths, whole, whole & (opened | sample.in_heading)[starts])


def _role(name: str, grammar: Grammar, usual: Frequencies) -> Role:
    if name in grammar.roles:
        return grammar.roles[name]
    if name in _PUNCTUATION:
        return Role.PUNCTUATION
    is_word = 2 < len(name) <= 40 and name.replace("-", "").removesuffix("'s").isalpha()
    return Role.CONTENT if is_word and not grammar.adverb(name, usual) else Role.OTHER


def _parts_of_speech(
    words: Words, role: Array, grammar: Grammar, usual: Frequencies
) -> tuple[Array, Array]:
    """For each word, whether it can end a noun phrase, and whether it is above all a verb."""
    before, after = np.roll(role, 1), np.roll(role, -1)

    def seen(where: Array) -> Array:
        return np.bincount(words.of_token[where], minlength=len(words.names))

    content = role == Role.CONTENT
    opened = (before == Role.DETERMINER) | (before == Role.PREPOSITION)
    closed = (after == Role.PUNCTUATION) | (after == Role.PREPOSITION) | (after == Role.AUXILIARY)
    uses = seen(content)
    as_noun = seen(content & (opened & closed | (after == Role.AUXILIARY)))
    as_verb = seen(content & ((before == Role.BEFORE_VERB) | (after == Role.DETERMINER) & ~opened))

    noun = (as_noun > 0) & (as_noun >= 0.04 * uses) & (3 * as_noun >= as_verb)
    for number in np.flatnonzero(uses).tolist():
        by_form = grammar.noun_by_form(words.names[number], usual)
        if by_form is not None:
            noun[number] = by_form
    return noun, ~noun & (as_verb >= 0.2 * uses)

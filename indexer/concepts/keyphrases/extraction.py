"""Concepts for a domain that has no list: noun phrases that are commoner here than elsewhere."""

import math
import re
from collections import Counter
from collections.abc import Iterable
from functools import cache, partial
from string import ascii_uppercase

from readladder.core.concept import Concept
from readladder.indexer.concepts.keyphrases.candidates import Candidate, candidates_of
from readladder.indexer.concepts.keyphrases.chunks import chunks_of
from readladder.indexer.concepts.keyphrases.sample import Pages, sample_of
from readladder.text.frequency import common_frequencies
from readladder.text.grammar import Grammar, Role
from readladder.text.languages import LANGUAGES
from readladder.text.words import name_key

_UNLISTED = 4e-7  # the frequency of a word that is too rare for wordfreq's short list
_AS_A_PHRASE = 0.05  # a phrase is taken to be this much rarer than its rarest word
_LEAST_KEYNESS = 4.0  # times as common here as in the language
_LEAST_EVIDENCE = 7.0  # count times log keyness: in a few pages, any word seen twice seems key
_LEAST_WHOLE = 0.2  # of its uses: "deviation" is mostly a piece of "standard deviation"
_IDIOM, _IDIOM_TIMES = 0.8, 8  # so many of so many uses after one preposition make an idiom
_EVERYDAY = 2e-4  # a frequency
_LEAST_COHESION = 0.02
_LEAST_LINKED_COHESION = 0.1  # "rate of change", but not "number of apples"


def key_phrases(pages: Pages, language: str, limit: int = 2000) -> list[Concept]:
    """The concepts of a corpus, best first. No two of them count the same mentions."""
    grammar, sample = grammar_of(language), sample_of(pages)
    seen = frozenset(sample.vocabulary)
    scored = []
    for each in candidates_of(sample, chunks_of(sample, grammar), grammar):
        written = " ".join(each.words)
        name = (
            grammar.headword(written, seen)
            if len(each.words) == 1 and written.islower()
            else written
        )
        keyness = each.count / len(sample.tokens) / _expected(each, name, grammar)
        is_key = keyness >= _LEAST_KEYNESS and each.count * math.log(keyness) >= _LEAST_EVIDENCE
        if is_key and _reads_as_concept(each, name, grammar):
            scored.append((-each.weight * math.log(keyness), name, each))
    scored.sort(key=lambda entry: entry[:2])

    linked = Counter[str]()
    for _, _, each in scored:
        if grammar.link in each.words:
            for part in " ".join(each.words).split(f" {grammar.link} "):
                linked[grammar.form(part)] += each.count
    phrases = (
        [name, *(" ".join([*each.words[:-1], noun]) for noun in each.nouns)]
        for _, name, each in scored
        # "Rate" is no concept where there is only ever a "rate of change".
        if each.count - linked[grammar.form(name)] > 1
    )
    return _merged(phrases, language, limit)


@cache
def grammar_of(language: str) -> Grammar:
    form = partial(name_key, language=language)
    return LANGUAGES[language].grammar(common_frequencies(language), form)


def _merged(phrases: Iterable[list[str]], language: str, limit: int) -> list[Concept]:
    """One concept for each name. A form that the counter wouldn't fold into it is its alias."""
    owners: dict[str, list[str]] = {}
    concepts: list[list[str]] = []
    for names in map(dict.fromkeys, phrases):
        keys = [name_key(name, language) for name in names]
        known = next((owners[key] for key in keys if key in owners), [])
        if not known:
            if len(concepts) == limit:
                break
            concepts.append(known)
        for name, key in zip(names, keys, strict=True):
            if key not in owners:
                owners[key] = known
                known.append(name)
    return [Concept(name, tuple(aliases)) for name, *aliases in concepts]


def _reads_as_concept(candidate: Candidate, name: str, grammar: Grammar) -> bool:
    words, headed = name.split(), candidate.headings > 0
    noun = grammar.form(words[-1])
    if candidate.pages == 1 and candidate.count < 4 and not headed:
        return False
    if noun in grammar.furniture or name in ascii_uppercase:  # the corners of a triangle ABC
        return False
    if candidate.whole < _LEAST_WHOLE * candidate.count:
        return False
    if candidate.count >= _IDIOM_TIMES and candidate.fixed >= _IDIOM and name.islower():
        return False  # "in spite", "per capita"
    if grammar.roles.get(noun) == Role.OTHER and len(words) == 1 and not headed:  # "doings"
        return False
    if grammar.link in words:
        first = grammar.form(words[0])
        if grammar.usual.get(first, 0) > _EVERYDAY and words[1] != grammar.link:
            first = grammar.form(words[1])  # "great deal of cotton"
        plain = (
            first not in grammar.furniture and first not in grammar.vague and candidate.pages > 1
        )
        return candidate.cohesion >= _LEAST_LINKED_COHESION and (plain or headed)
    if len(words) == 1:
        # The Johns and Marys of exercises never get a heading, as Napoleon does.
        return noun not in grammar.vague and (headed or not name.istitle())
    if grammar.is_definite(words[-1]) or any(w.endswith("'s") and w.islower() for w in words):
        return False
    if noun in grammar.vague and name.islower() and grammar.usual.get(words[0], 0) > _EVERYDAY:
        return headed  # "small amount", "great deal"
    return candidate.cohesion >= _LEAST_COHESION or headed or _is_proper_name(candidate)


def _is_proper_name(candidate: Candidate) -> bool:
    capitals = all(word[0].isupper() for word in candidate.words)
    return capitals and len(candidate.words) > 1 and candidate.pages > 1


def _expected(candidate: Candidate, name: str, grammar: Grammar) -> float:
    """About how often the phrase occurs in the language at large."""
    words = re.split("[ –-]", name.lower())
    if _is_proper_name(candidate):  # "New Deal" is rare, however common its words are.
        return _UNLISTED
    if len(words) == 1:
        return max(grammar.usual.get(word, _UNLISTED) for word in (*words, *candidate.nouns))
    return _AS_A_PHRASE * min(grammar.usual.get(word, _UNLISTED) for word in words)

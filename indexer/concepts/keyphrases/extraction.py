"""Concepts for a domain that has no list: the phrases that its authors teach.

Boosted trees, fitted on textbooks' own terms, give each noun phrase its odds of being one. What an
author has put in a glossary is one in any case.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, partial
from itertools import islice
from pathlib import Path
from string import ascii_uppercase
from typing import NamedTuple

import numpy as np

from readladder.core.arrays import Array
from readladder.core.concept import Concept
from readladder.core.fitted import Trees, trees
from readladder.indexer.concepts.keyphrases.abbreviations import abbreviations, surnames
from readladder.indexer.concepts.keyphrases.candidates import Candidate, candidates_of
from readladder.indexer.concepts.keyphrases.chunks import chunks_of
from readladder.indexer.concepts.keyphrases.marks import Marks, marks_of
from readladder.indexer.concepts.keyphrases.sample import MAX_PAGES, Pages, Sample, sample_of
from readladder.indexer.concepts.scanning import Scan, scan
from readladder.text.elision import without_elision
from readladder.text.frequency import common_frequencies
from readladder.text.grammar import Grammar
from readladder.text.languages import LANGUAGES
from readladder.text.words import name_key, stem

TREES = Path(__file__).with_name("terms.json")
_LEAST_ODDS = -1.5  # as a logarithm. Authors mark only some of the concepts that they teach.
# A few short pages are too little for any phrase to stand out, so the likeliest few need less.
_FEWEST, _LEAST_AMONG_FEW = 10, -3.5

_UNLISTED = 4e-7  # the frequency of a word that is too rare for wordfreq's short list
_IDIOM, _IDIOM_TIMES = 0.8, 8  # so many of so many uses after one preposition make an idiom
# A name or an everyday word needs a sentence with this chance of defining it, to which emphasis,
# a heading and being `_KEY` add. A name may instead stand on so many pages.
_DEFINED, _A_MARK, _KNOWN = 0.75, 0.2, 3
_KEY = 12  # times as common as in the language
_EVERYDAY = 3e-5  # a frequency
# Log-odds for what the labelled books, which are plain prose and tell no stories, can't weigh
_MARKED, _IN_GLOSSARY, _AN_EVENT, _A_PROP = 1.5, 10.0, 1.5, -1.5


class Phrase(NamedTuple):
    name: str
    candidate: Candidate
    marks: Marks

    @property
    def support(self) -> float:
        """How far its authors have singled it out, on the scale of a definition's chance."""
        marks = self.marks
        return marks.defined + _A_MARK * (bool(marks.emphases) + bool(marks.headings))


class Phrases(NamedTuple):
    """All that may be a corpus's concepts."""

    found: list[Phrase]
    signals: dict[str, Array]
    short_forms: dict[str, str]  # abbreviations and surnames, each with its long form
    language: str


def key_phrases(
    pages: Pages, language: str, limit: int | None = None, scans: Iterable[Scan] | None = None
) -> list[Concept]:
    """The concepts of a corpus, best first. No two of them count the same mentions.

    `scans` are those of the first `MAX_PAGES` pages, if they are at hand.
    """
    if scans is None:
        scans = (scan(page, language) for page in islice(pages, MAX_PAGES))
    return chosen(phrases_of(pages, scans, language), trees(TREES))[:limit]


def phrases_of(pages: Pages, scans: Iterable[Scan], language: str) -> Phrases:
    scans = [*scans]
    foreign = {number for number, each in enumerate(scans) if each.foreign}
    grammar, sample = grammar_of(language), sample_of(pages, foreign, language)
    marks = marks_of(each for each in scans if not each.foreign)
    short_forms, seen = abbreviations(sample), frozenset(sample.vocabulary)
    marked = {spelling for each in marks.values() for spelling in each.spellings}
    chunks = chunks_of(sample, grammar, marked | {*short_forms, *short_forms.values()})
    size = len(sample.tokens)
    found, unmarked, written = [], Marks(), frozenset(sample.spellings)

    def is_word_too(name: str) -> bool:
        """Names are counted in any letter case, and "AS" would be found in every "as"."""
        usual = grammar.usual.get(name.lower(), 0) if name.isupper() else 0
        return usual >= _EVERYDAY or bool(usual and name.lower() in written)

    def in_syllables(name: str) -> bool:
        """As a primer has "e-lec-tric-i-ty" and "wam-pum"."""
        parts = name.lower().split("-")
        is_word = "".join(parts) in grammar.usual or "".join(parts) in seen
        return len(parts) > 1 and is_word and not any(x in seen and x[3:] for x in parts)

    for each in candidates_of(sample, chunks, grammar):
        name = " ".join(each.words).replace(" ' ", "' ").replace(" / ", "/")
        name = without_elision(name, language)
        name = grammar.headword(name, seen) if len(each.words) == 1 and name.islower() else name
        own = marks.get(name_key(name, language), unmarked)
        phrase = Phrase(name, each, own)
        if not (is_word_too(name) or in_syllables(name)) and (
            own.in_glossary or _may_be_term(phrase, size, grammar)
        ):
            found.append(phrase)
    short_forms = {
        short: long
        for short, long in short_forms.items()
        if not is_word_too(short) and long.split()[0].lower() not in grammar.roles
    }
    signals = _signals(found, sample, short_forms, grammar)
    counts = {each.name: each.candidate.count for each in found}
    return Phrases(found, signals, short_forms | surnames(counts, sample), language)


def chosen(phrases: Phrases, model: Trees) -> list[Concept]:
    if not phrases.found:
        return []
    odds = model.odds(phrases.signals)
    grammar, keyness = grammar_of(phrases.language), np.exp(phrases.signals["keyness"])
    odds += [_unfitted_odds(*each, grammar) for each in zip(phrases.found, keyness, strict=True)]
    least = np.clip(np.sort(odds)[-_FEWEST:][0], _LEAST_AMONG_FEW, _LEAST_ODDS)
    likely = [(-odds[at], phrases.found[at]) for at in np.flatnonzero(odds >= least)]
    likely.sort(key=lambda each: (each[0], each[1].name))
    return _merged(_names([each for _, each in likely], phrases), phrases.language)


@cache
def grammar_of(language: str) -> Grammar:
    form = partial(name_key, language=language)
    return LANGUAGES[language].grammar(common_frequencies(language), form)


def _unfitted_odds(phrase: Phrase, keyness: float, grammar: Grammar) -> float:
    name, found, marks = phrase
    odds = _MARKED * (bool(marks.emphases) + (found.headings > 2))
    if found.named_for_noun and found.pages >= _KNOWN:
        odds += _AN_EVENT  # or a law or an institution: "New Deal", and not "Benedict Arnold"
    is_local = found.most > found.count / 2 or keyness < 3 * _KEY
    if is_local and name in grammar.usual and phrase.support < _DEFINED / 2:
        odds += _A_PROP  # A story dwells on its sled or its panther, as a lesson does on a term.
    return odds + _IN_GLOSSARY * (marks.in_glossary or marks.set_as_term)


def _may_be_term(phrase: Phrase, size: int, grammar: Grammar) -> bool:
    """False for what textbooks hardly have, and so the trees have not learnt to refuse."""
    name, found, marks = phrase
    if "_" in name or grammar.form(found.words[-1]) in grammar.furniture:
        return False
    if marks.set_as_term and (marks.wordings or grammar.is_noun(found.words[-1]) is not False):
        return True
    if found.count < max(2 - (marks.best_wording >= _DEFINED), found.headings + 1):
        return False  # A heading that the text never uses is a label: "Vocabulary explained".
    if not found.subject and marks.defined < _DEFINED and _is_clause(found.words, grammar):
        return False
    if found.words[-1] in ascii_uppercase and len(found.words[-1]) > 2:
        return False  # the corners of a triangle ABC
    if found.count >= _IDIOM_TIMES and found.fixed >= _IDIOM and name.islower():
        return False  # "in spite", "per capita"
    if grammar.is_name(name) and found.pages == 1 and not (found.named_for_noun or marks.headings):
        return False  # Someone who is quoted is introduced much as a term is.
    if name.istitle() and " " not in name and 3 * min(found.whole, found.closed) < found.count:
        return False  # a piece of longer names: "York", "John"
    keyness = found.count / size / grammar.usual.get(name.lower(), 1)
    is_theme = keyness >= 3 * _KEY and found.pages >= _KNOWN and marks.classed
    is_central = found.headings > 2 or is_theme
    if phrase.support + _A_MARK * (keyness >= _KEY) * (1 + is_central) >= _DEFINED:
        return True
    if grammar.is_name(name):
        # A story is full of people. Those whom it is about have headings, and turn up elsewhere.
        return found.pages >= _KNOWN and (" " in name or found.headings > 0)
    return (
        grammar.usual.get(name.lower() if grammar.capitalises_nouns else name, 0) < _EVERYDAY
    )  # and of men, ships and land


def _is_clause(words: Sequence[str], grammar: Grammar) -> bool:
    """A name and what may be its verb, as in "Memcheck keeps track", or a verb alone: "freed"."""
    name, verb, *_ = *words, ""
    if not verb:
        return name.endswith("ed") and grammar.is_participle(name)
    is_inflected = verb.islower() and verb.endswith("s") and grammar.form(verb) != verb
    return name.istitle() and "'" not in name and is_inflected and not grammar.capitalises_nouns


def _signals(
    phrases: Sequence[Phrase], sample: Sample, short_forms: Mapping[str, str], grammar: Grammar
) -> dict[str, Array]:
    """What is measured of each phrase."""
    size, spelt_out = len(sample.tokens), {*short_forms, *map(str.lower, short_forms.values())}
    heads = Counter(grammar.form(each.candidate.words[-1]) for each in phrases)
    rows = []
    for name, each, marks in phrases:
        words, head = re.split("[ –-]", name.lower()), grammar.form(each.words[-1])
        usual = [grammar.usual.get(word, _UNLISTED) for word in words]
        rows.append(
            {
                "count": each.count,
                "pages": each.pages,
                "share of the pages": each.pages / sample.page[-1],
                "most on one page": each.most,
                "share on that page": each.most / each.count,
                "keyness": np.log(each.count / size / min(usual)),
                "rarest word": np.log(min(usual)),
                "first word": np.log(usual[0]),
                "last word": np.log(usual[-1]),
                "words": len(words),
                "letters of the last word": len(words[-1]),
                "whole": each.whole / each.count,
                "introduced": each.introduced / each.count,
                "closed": each.closed / each.count,
                "as a subject": each.subject / each.count,
                "after a determiner": each.determined / each.count,
                "cohesion": each.cohesion,
                "after one preposition": each.fixed,
                "phrases with its head": heads[head],
                "linked": grammar.link in words,
                "capitals": sum(word[0].isupper() for word in each.words) / len(each.words),
                "abbreviated": name in spelt_out or name.lower() in spelt_out,
                "vague": head in grammar.vague,
                "shaped as a noun": {True: 1, None: 0, False: -1}[grammar.is_noun(words[-1])],
                "best wording": marks.best_wording,
                "best quotable wording": marks.defined,
                "wordings": marks.wordings,
                "is a heading": marks.headings > 0,
                "in headings": min(each.headings, 2),
            }
        )
    return {name: np.array([row[name] for row in rows], np.float32) for name in (rows or [{}])[0]}


def _names(likely: Sequence[Phrase], phrases: Phrases) -> Iterator[list[str]]:
    """Each phrase's names: a long form before its abbreviation, and its other inflections."""
    key = partial(name_key, language=phrases.language)
    named = {key(each.name): each.name for each in phrases.found if each.name.islower()}
    pairs = [[named.get(key(long), long), short] for short, long in phrases.short_forms.items()]
    pair_of = {key(name): pair for pair in pairs for name in pair}
    for name, each, _ in likely:
        forms = (" ".join([*each.words[:-1], noun]) for noun in each.nouns)
        yield [*pair_of.get(key(name), ()), name, *forms]


def _merged(phrases: Iterable[list[str]], language: str) -> list[Concept]:
    """One concept for each name. A form that the counter wouldn't fold into it is its alias."""
    owners: dict[str | tuple[str, ...], list[str]] = {}
    concepts: list[list[str]] = []
    for names in map(dict.fromkeys, phrases):
        keys = [name_key(name, language) for name in names]
        # "Ionic bonding" is "ionic bond", but "organism" is not "organ".
        stems = [tuple(stem(word, language) for word in key.split()) for key in keys if " " in key]
        stems += [("".join(key.split()),) for key in keys]  # "Stacktrace" is "stack trace".
        known = next((owners[key] for key in (*keys, *stems) if key in owners), [])
        owners |= {each: known for each in stems if each not in owners}
        if not known:
            concepts.append(known)
        for name, key in zip(names, keys, strict=True):
            if key not in owners:
                owners[key] = known
                known.append(name)
    return [Concept(name, tuple(aliases)) for name, *aliases in concepts]

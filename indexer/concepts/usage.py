"""Where pages use the concepts' names, and the signs that a name is a term there."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from zlib import crc32

import numpy as np
from scipy.sparse import csr_array, vstack

from readladder.core.arrays import Array
from readladder.indexer.concepts.matcher import ConceptMatcher
from readladder.indexer.index.term_vectors import SECTION_BREAK, TermVectors, Zone
from readladder.text.frequency import zipf
from readladder.text.languages import LANGUAGES
from readladder.text.words import GAP, fold, form

FEATURES = 1 << 20  # Words are hashed, so that batches need share no vocabulary.
_CONTENT, _FUNCTION, _GAP, _ARTICLE, _COPULA, _NAMING = range(6)

USE = np.dtype(
    [
        ("section", np.int32),
        ("name", np.int32),  # the matcher's node
        ("feature", np.int32),  # that of the name's first word
        ("zipf", np.float16),  # of a name that is one word; 0 for a longer one
        ("count", np.int32),
        ("plainness", np.float16),  # the mean Zipf value of the section's content words
        ("in_title", bool),
        ("in_heading", bool),
        ("headed", bool),  # a title or heading has it alone: "Kinds of group", not "Group work"
        ("defined", bool),  # "is called a group", "A group is a"
        ("noun", bool),  # "the group of", "a group."
    ]
)


@dataclass(frozen=True)
class Usage:
    """The names and the other words of each section. Sections have the catalog's numbers."""

    uses: Array  # one `USE` for each name in each section
    page_of: Array
    lengths: Array  # in words
    contexts: csr_array  # sections x features, true for each content word
    language: str

    @cached_property
    def words(self) -> int:
        return int(self.lengths.sum())

    @classmethod
    def of(cls, vectors: Iterable[TermVectors], matcher: ConceptMatcher) -> "Usage":
        batches = [_of_batch(batch, matcher) for batch in vectors if len(batch.pages)]
        if not batches:
            none = np.empty(0, np.int32)
            return cls(np.empty(0, USE), none, none, csr_array((0, FEATURES)), matcher.language)
        page_of = np.concatenate([each.page_of for each in batches])
        order = page_of.argsort(kind="stable")
        numbers, first = order.argsort(), 0
        for each in batches:
            each.uses["section"] = numbers[first + each.uses["section"]]
            first += len(each.page_of)
        return cls(
            np.concatenate([each.uses for each in batches]),
            page_of[order],
            np.concatenate([each.lengths for each in batches])[order],
            vstack([each.contexts for each in batches], format="csr")[order],
            matcher.language,
        )


def _of_batch(batch: TermVectors, matcher: ConceptMatcher) -> Usage:
    """With the sections in the order of the batch's slots."""
    words, vocabulary, language = batch.words, batch.vocabulary, matcher.language
    mark = vocabulary.index(SECTION_BREAK) if SECTION_BREAK in vocabulary else -1
    firsts = np.sort(np.r_[batch.bounds[:-1], np.flatnonzero(words == mark)])
    features = np.array([feature_of(word, language) for word in vocabulary], np.int32)

    starts, ends, names = matcher.matches(matcher.numbers(vocabulary).take(words))
    sections = firsts.searchsorted(starts, "right") - 1
    _, first, use_of, counts = np.unique(
        sections * len(matcher.arrays["bounds"]) + names, True, True, True
    )
    uses = np.zeros(len(first), USE)
    uses["section"], uses["name"], uses["count"] = sections[first], names[first], counts
    uses["feature"] = features[words[starts[first]]]
    zipfs = np.array([zipf(word, language) for word in vocabulary], np.float32)
    uses["zipf"] = (zipfs[words[starts]] * (ends - starts == 1))[first]
    sums, sizes = (np.add.reduceat((each * (features > 0))[words], firsts) for each in (zipfs, 1))
    uses["plainness"] = (sums / np.maximum(sizes, 1))[uses["section"]]
    zones, (alone, defined, noun) = batch.zones[starts], _signs(batch, starts, ends, language)
    uses["in_title"][use_of[zones == Zone.TITLE]] = True
    uses["in_heading"][use_of[zones == Zone.HEADING]] = True
    uses["headed"][use_of[alone & (zones != Zone.TEXT)]] = True
    uses["defined"][use_of[defined]] = True
    uses["noun"][use_of[noun]] = True

    content = np.flatnonzero(features[words])
    bounds = np.r_[content.searchsorted(firsts), len(content)].astype(np.int32)
    entries = np.ones(len(content), bool), features[words[content]], bounds
    contexts = csr_array(entries, (len(firsts), FEATURES))
    contexts.sum_duplicates()
    page_of = batch.pages[batch.bounds.searchsorted(firsts, "right") - 1]
    return Usage(uses, page_of, np.diff(firsts, append=len(words)), contexts.copy(), language)


def _signs(batch: TermVectors, starts: Array, ends: Array, language: str) -> list[Array]:
    """For each match, whether it is no part of a longer phrase, is defined, and is a noun."""
    known = _classes(language)
    classes = np.array([known.get(word, _CONTENT) for word in batch.vocabulary], np.int8)
    second, before, after, then = (
        classes[batch.words.take(slots, mode="wrap")]
        for slots in (starts - 2, starts - 1, ends, ends + 1)
    )
    alone = (before != _CONTENT) & (after != _CONTENT)
    opener = np.where(before == _ARTICLE, second, before)
    described = (opener == _GAP) & (after == _COPULA) & (then == _ARTICLE)
    named = (opener == _NAMING) & (after != _CONTENT)
    return [alone, named | described, alone & (before == _ARTICLE)]


@cache
def _classes(language: str) -> dict[str, int]:
    grammar = LANGUAGES[language].grammar
    listed = {
        _FUNCTION: " ".join(grammar.word_classes.values()),
        _ARTICLE: grammar.articles,
        _COPULA: grammar.copulas,
        _NAMING: grammar.naming_words,
    }
    classes = {fold(word, language): n for n, words in listed.items() for word in words.split()}
    return {**classes, GAP: _GAP, SECTION_BREAK: _GAP}


@lru_cache(1 << 17)
def feature_of(word: str, language: str) -> int:
    """0 for a word that says nothing of a topic."""
    if word in _classes(language) or len(word) < 2 or not word[0].isalpha():
        return 0
    return crc32(form(word, language).encode()) % FEATURES

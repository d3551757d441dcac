"""Query expansion: from a query's words to the clauses that an index scores.

Each word is one clause, which holds the other ways to write it. They all have the IDF of the
commonest, so that a rare spelling is worth no more than the usual one.
"""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice, pairwise
from typing import NamedTuple

from readladder.indexer.index.interface import Clause, Phrase, SearchRequest, form_term
from readladder.indexer.index.scoring import idf
from readladder.indexer.lookups.vocabulary import EVERYDAY, Vocabulary
from readladder.ranker.build import Build
from readladder.ranker.search.query import Query
from readladder.text.definitions.exposition import asked_about
from readladder.text.languages import LANGUAGES
from readladder.text.numbers import equivalents, numerals
from readladder.text.words import GAP, form, stem
from readladder.text.words import words as words_in

# Boosts, beside the 1 of each word.
PAIR = 0.15  # two of the query's words stand together
NAME_PAIR = 0.5  # ... and they are part of a name, or are the whole query
OWN_FORM = 1.0  # a query's only word stands in its own form: "multiplication", not "multiple"
OTHER_FORM = 0.9  # the word stands in a form that the stemmer misses
COMPOUND = 0.5  # the word is part of a longer one, or is a number or a sign in another notation

_FADING = 0.5  # the share of its weight that a word loses at ten times an everyday word's frequency
_COMMON = EVERYDAY / 10
_MOST_ALIASES = _MOST_COMPOUNDS = 12
_SHORTEST_PART = 4  # letters of a word whose compounds are looked for
_GRAIN = 1000  # Weights are whole numbers, which every index adds up alike.
_SEAM = re.compile(r"(?<=\d)(?=[^\W\d])|(?<=[^\W\d])(?=\d)")

Ways = dict[Phrase, float]  # each way to write something, and its boost


class Expansion(NamedTuple):
    request: SearchRequest
    unknown: list[str]  # the folded words that no page has in any spelling
    keyness: float  # how many times commoner its words are here than at large, as a geometric mean
    ways: dict[str, Ways]  # for the stem of each word that says what the query is about
    idfs: dict[str, float]  # likewise
    concept: int | None  # the one that the whole query names, or whose meaning it asks for
    asks_meaning: bool
    is_question: bool
    is_foreign: bool
    language: str

    @property
    def topics(self) -> int:
        return len(self.ways)

    @property
    def weight(self) -> float:
        return sum(self.idfs.values())

    @property
    def unknown_share(self) -> float:
        missing = [self.idfs[own] for own, found in self.ways.items() if not found]
        return sum(missing) / self.weight if missing else 0.0

    def share_of(self, title: str) -> float:
        """The share of a title's words that the query has."""
        held = set(stems(words_in(title, self.language), self.language)) - {GAP}
        asked = {each for found in self.ways.values() for phrase in found for each in phrase}
        return len(held & asked) / max(len(held), 1)

    def share_in(self, *texts: str) -> float:
        """The share of the query's weight that these texts have, written in any way."""
        held = set(stems(words_in(". ".join(texts), self.language), self.language))
        found = (own for own, ways in self.ways.items() if any(map(held.issuperset, ways)))
        return sum(map(self.idfs.__getitem__, found)) / (self.weight or 1)


def expand_query(query: Query, build: Build) -> Expansion:
    words, language = query.words, build.manifest.language
    finder, is_basic = _Finder(build), bool(LANGUAGES[language].normalised)
    run = tuple(map(finder.stem_of, words))
    term, asking = _asking(query, build)
    stop_words = (LANGUAGES[language].stop_words | asking | query.fillers) - query.stressed
    telling = [at for at, word in enumerate(words) if word and word not in stop_words]
    telling = telling or [at for at, word in enumerate(words) if word]

    quoted = {word for phrase in query.phrases for word in phrase}
    ways = {at: finder.ways_of(words[at], words[at] in quoted) for at in telling}
    for at in telling if query.is_foreign else ():  # Only a whole word can be the same in both.
        is_own = words[at] in query.untranslated - quoted
        ways[at] = {phrase: x for phrase, x in ways[at].items() if not (is_own or phrase[1:])}
    if (frame := _frame(words, ways, build.lookups.vocabulary)) and not query.is_foreign:
        telling.remove(frame)
        del ways[frame]
    joined: dict[int, Ways] = {}  # "breast feeding" finds "breastfeeding"
    for at, (first, second) in enumerate(pairwise(words)):
        may_join = first and second and (at in ways or f"{first}-{second}" in query.text.lower())
        if may_join and finder.count(whole := (stem(first + second, language),)):
            joined[at] = {whole: 1.0}
    named: set[int] = set()  # the places at which a pair within a concept's name starts
    aliases = [(at, at + 2, whole) for at, whole in joined.items()]
    concept = term
    for start, end, number in () if query.is_foreign else build.lookups.matcher.among(words):
        concept = concept if any(words[:start] + words[end:]) else number
        named.update(range(start, end - 1))
        others = (stems(alias, language) for alias in build.lookups.names.aliases(number))
        held = (each for each in others if each != run[start:end] and finder.count(each))
        aliases.append((start, end, dict.fromkeys(islice(held, _MOST_ALIASES), 1.0)))
    aliases += finder.numbers(words)
    for start, end, others_ways in aliases:
        for at in ways.keys() & range(start, end):
            ways[at] = ways[at] | others_ways

    # A repeated word counts each time, as in plain BM25.
    times = Counter(run[at] for at in telling)
    merged: dict[str, Ways] = {}
    for at in telling:
        merged[run[at]] = merged.get(run[at], {}) | ways[at]
    idfs = {own: finder.idf(found) for own, found in merged.items()}
    for own, word in {run[at]: words[at] for at in telling}.items():
        idfs[own] *= 1 if word in query.stressed else _rarity(build.lookups.vocabulary.usual(word))
    clauses = [
        Clause(_times(found, times[own] * idfs[own]), round(_GRAIN * idfs[own]) or 1)
        for own, found in merged.items()
        if found
    ]
    if len(merged) == 1 and finder.count((own := run[telling[0]],)):
        exact = form_term(own, own if is_basic else form(words[telling[0]], language))
        clauses.append(Clause({(exact,): OWN_FORM * idfs[own]}))
    pairs: dict[Phrase, Ways] = {}
    for at in _paired(words, set(telling), named | joined.keys(), query):
        is_name = at in named or at in joined or len(merged) <= 2
        weights = [idfs[each] for each in run[at : at + 2] if merged.get(each)]
        weight = finder.idf(joined[at]) if at in joined else sum(weights) / 2
        found = {run[at : at + 2]: 1.0}
        for start, end, others_ways in aliases:
            found |= others_ways if start <= at < end - 1 else {}
        if weight:
            pairs[run[at : at + 2]] = _times(found, (NAME_PAIR if is_name else PAIR) * weight)
    clauses += map(Clause, pairs.values())

    keyness = [
        build.lookups.vocabulary.keyness(word, _whole(merged[own]) if is_basic else [own])
        for word, own in {words[at]: run[at] for at in telling}.items()
    ]
    return Expansion(
        SearchRequest(tuple(clauses)),
        [words[at] for at in telling if not merged[run[at]]],
        math.prod(each ** (1 / len(keyness)) for each in keyness),
        merged,
        idfs,
        concept,
        term is not None,
        query.is_question,
        query.is_foreign,
        language,
    )


def stems(words: Sequence[str], language: str) -> Phrase:
    return tuple([stem(word, language) for word in words])


def _asking(query: Query, build: Build) -> tuple[int | None, set[str]]:
    """The concept in a query such as "mole definition", and the words that only ask what it is."""
    language = build.manifest.language
    for term in asked_about(query.text, language):
        if (number := build.lookups.matcher.find(term)) is not None:
            return number, set(query.words) - set(words_in(term, language))
    return None, set()


def _frame(words: list[str], ways: dict[int, Ways], vocabulary: Vocabulary) -> int | None:
    """Where a common word that no page has only completes the question word: "à quoi *sert*".

    English and Swedish have such words among their stop words, or put them after the topic.
    """
    language = LANGUAGES[vocabulary.language]
    if language.normalised and len(ways) > 1:
        at = next((at for at, x in enumerate(words, 1) if x in language.question_words), None)
        if at in ways and not ways[at] and vocabulary.usual(words[at]) >= _COMMON:
            return at
    return None


def _whole(ways: Ways) -> list[str]:
    """The stems among them that stand alone, a compound's too."""
    return [phrase[0] for phrase in ways if not phrase[1:]]


def _paired(words: list[str], telling: set[int], named: set[int], query: Query) -> Iterator[int]:
    """Where pairs start that count, as "vitamin A" and "rate of change" do, but not "what is"."""
    quoted = {pair for phrase in query.phrases for pair in pairwise(phrase)}
    for at, pair in enumerate(pairwise(words)):
        if all(pair) and (
            at in named
            or pair in quoted
            or (at in telling and (at + 1 in telling or len(pair[1]) == 1))
            or (len(telling) == 2 and telling in ({at, at + 2}, {at - 1, at + 1}))
        ):
            yield at


def _rarity(usual: float) -> float:
    """How much of its IDF a word keeps. In a few pages "last" may be as rare as "cold"."""
    return max(1 - _FADING * math.log10(max(usual / EVERYDAY, 1)), 0.1)


def _times(ways: Ways, weight: float) -> Ways:
    return {phrase: boost * weight for phrase, boost in ways.items()}


@dataclass(frozen=True)
class _Finder:
    """Finds which ways of writing a word the build's pages use."""

    build: Build
    _counts: dict[Phrase, int] = field(default_factory=dict)

    def count(self, phrase: Phrase) -> int:
        """How many sections hold the phrase. The index is asked only if they have all its words."""
        if phrase not in self._counts:
            count = min(map(self.build.lookups.vocabulary.sections_with, phrase))
            if count and phrase[1:]:
                count = len(self.build.searcher.holding(phrase))
            self._counts[phrase] = count
        return self._counts[phrase]

    def stem_of(self, word: str) -> str:
        """Its own, unless the pages have only the one that it has with its accents."""
        vocabulary = self.build.lookups.vocabulary
        own = stem(word, vocabulary.language)
        return own if self.count((own,)) else next(iter(vocabulary.accented(word)), own)

    def idf(self, ways: Ways) -> float:
        full = [phrase for phrase, boost in ways.items() if boost > COMPOUND] or ways
        return idf(max(map(self.count, full), default=0), self.build.lookups.vocabulary.size)

    def numbers(self, words: Sequence[str]) -> Iterator[tuple[int, int, Ways]]:
        """Each stretch of the words that the pages write as another number or sign."""
        language = self.build.manifest.language
        for start, end, other in equivalents(words, language):
            if self.count(phrase := stems(other, language)):
                yield start, end, {phrase: COMPOUND}
        for at, (name, number) in enumerate(pairwise(words)):
            if name and name not in LANGUAGES[language].stop_words:
                others = (stems((name, each), language) for each in numerals(number, language))
                if held := dict.fromkeys(filter(self.count, others), 1.0):
                    yield at, at + 2, held

    def ways_of(self, word: str, is_quoted: bool) -> Ways:
        vocabulary = self.build.lookups.vocabulary
        language = LANGUAGES[vocabulary.language]
        own = self.stem_of(word)
        if is_quoted and self.count((own,)):  # Every match has it as it stands.
            return {(own,): 1.0}
        found = {
            stems(other.split(), language.code): OTHER_FORM for other in language.other_forms(word)
        }
        if language.joins_compounds and len(word) >= _SHORTEST_PART:
            part = own if len(own) >= _SHORTEST_PART else word
            found = {
                (each,): COMPOUND for each in vocabulary.compounds(part, _MOST_COMPOUNDS)
            } | found
        for first, second in _splits(word, 3 if self.count((own,)) else 2):  # "xray" finds "X-ray"
            is_scrap = language.normalised and first.isalpha() and len(first) == 2  # Arabic's "al"
            if not is_scrap and first not in language.stop_words and vocabulary.is_word(first):
                start = stem(first, language.code)
                if start != own and vocabulary.sections_with(start):
                    found[start, stem(second, language.code)] = 1.0
        found[own,] = 1.0
        held = {phrase: boost for phrase, boost in found.items() if self.count(phrase)}
        return held or (self._parts(word) if language.joins_compounds else {})

    def _parts(self, compound: str) -> Ways:
        """Of one that no page has: "Wasserkreislauf" finds "der Kreislauf des Wassers"."""
        for parts in _splits(compound, _SHORTEST_PART)[_SHORTEST_PART - 1 :]:
            own = [(each,) for each in stems(parts, self.build.manifest.language)]
            if all(map(self.count, own)):
                return dict.fromkeys(own, COMPOUND)
        return {}


def _splits(word: str, shortest: int) -> list[tuple[str, str]]:
    """Between letters and digits if it has both, else before each end that is long enough.

    An end of two finds "check-up", but would also cut "season" into "seas on".
    """
    seams = map(re.Match.start, _SEAM.finditer(word))
    cuts = range(1, len(word) - shortest + 1) if word.isalpha() else seams
    return [(word[:cut], word[cut:]) for cut in cuts]

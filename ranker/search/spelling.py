"""Mending a whole query, as a noisy channel: by letters, by sound and by the words around.

Each word becomes the one that is likeliest to have been meant, which is usually itself. All
figures are logs of probabilities.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from readladder.core.arrays import Array
from readladder.indexer.index.embedded.postings import among
from readladder.indexer.index.interface import Phrase
from readladder.indexer.lookups.vocabulary import EVERYDAY
from readladder.ranker.build import Build
from readladder.ranker.search.candidates import Candidates
from readladder.ranker.search.completion import finds_a_page
from readladder.ranker.search.expansion import stems
from readladder.text.languages import LANGUAGES
from readladder.text.words import Token, is_spelt, stem, tokens

# Nobody searches for "got" much more than for "gout". So a word's frequency counts in part up to
# an everyday word's, and above it only breaks ties.
_RARER, _COMMONER = 0.7, 0.1
_UNLISTED, _A_LETTER = -15.0, 0.5  # a word that no list has, and what each letter takes from that
_SIDE_BY_SIDE = 4.0  # gained where the pages have a word beside its neighbour in the query
_IN_COMPANY = 3.0  # the most that is gained where they have it in the same sections as the others
_REAL = 3e-6  # the frequency from which a word is no slip for a stop word
_SAME_SOUND = 5.0  # the cost up to which two words sound nearly the same
_CHOICES = 5  # for a word
_SHORT = 12  # words of a query, up to which those that the pages have may be slips too
_MOST_WORDS = 8  # that are mended in one query


class Mending(NamedTuple):
    text: str  # the query, with its filters
    of_real_words: bool  # whether a word was changed that might have been meant


def mend(build: Build, found: Candidates) -> Mending | None:
    """None if it seems to be spelt as it was meant. Numbers and acronyms always are."""
    query, language = found.query, build.manifest.language
    typed, unknown = [*tokens(query.wanted, language)], missed_words(build, found)
    doubt_all = found.coverage != "good" and len(typed) <= _SHORT
    kept = LANGUAGES[language].stop_words | query.stressed
    doubted = [
        at
        for at, (word, _, _) in enumerate(typed)
        if is_spelt(word) and word[1:] and word not in kept and (doubt_all or word in unknown)
    ]
    choices = {at: _choices(build, typed[at].word, unknown, not at) for at in doubted[:_SHORT]}
    choices = {at: scores for at, scores in choices.items() if len(scores) > 1}
    meant = [word for word, _, _ in typed]
    for at, scores in choices.items():
        meant[at] = max(scores, key=scores.__getitem__)
    context = _Context(build)
    for at in [*choices, *choices]:  # twice, so that each has seen the others' best
        gains = {word: own + context.gain(word, meant, at) for word, own in choices[at].items()}
        meant[at] = max(gains, key=gains.__getitem__)
    changed = [(typed[at], meant[at]) for at in choices if meant[at] != typed[at].word]
    if not changed:
        return None
    usual = build.lookups.vocabulary.usual
    is_real = any(x.word not in unknown or usual(x.word) for x, _ in changed)
    return Mending(_replaced(query.raw, changed[:_MOST_WORDS]), is_real)


def missed_words(build: Build, found: Candidates) -> set[str]:
    """Those that no page has. A query that is well covered can do without an everyday one."""
    usual, is_good = build.lookups.vocabulary.usual, found.coverage == "good"
    return {word for word in found.expansion.unknown if not is_good or usual(word) < EVERYDAY}


def _choices(build: Build, word: str, unknown: set[str], is_first: bool) -> dict[str, float]:
    """The word itself first, and then those that their context could make likelier."""
    vocabulary, language = build.lookups.vocabulary, LANGUAGES[build.manifest.language]

    def prior(each: str, share: float) -> float:
        if each == word or each in language.stop_words:
            share = max(share, vocabulary.usual(each))
        if not share:
            return _UNLISTED - _A_LETTER * len(each)
        above = math.log(share / EVERYDAY)
        return math.log(EVERYDAY) + above * (_COMMONER if above > 0 else _RARER)

    def may_be(each: str, cost: float) -> bool:
        """A query always seems better covered once a word has become a stop word: "wee", "we"."""
        if each not in language.stop_words:
            return len(each) > 2 and finds_a_page(build, each)
        opens = is_first and each in language.question_words
        return cost < _SAME_SOUND and (opens or vocabulary.usual(word) < _REAL)

    own = prior(word, vocabulary.share(stem(word, language.code)))
    near = build.lookups.spellings.near(word, widely=word in unknown)
    least = own - (_SIDE_BY_SIDE + _IN_COMPANY if word in unknown else _SIDE_BY_SIDE)
    scores = {each: prior(each, share) - cost for each, (cost, share) in near.items()}
    best = sorted(scores, key=lambda each: (-scores[each], each))[:_CHOICES]
    return {word: own} | {
        x: scores[x] for x in best if scores[x] > least and may_be(x, near[x].cost)
    }


@dataclass(frozen=True)
class _Context:
    build: Build
    _holding: dict[Phrase, Array] = field(default_factory=dict)

    def gain(self, word: str, run: Sequence[str], at: int) -> float:
        """How much likelier the word is at this place in the run than anywhere."""
        stop_words = LANGUAGES[self.build.manifest.language].stop_words
        pairs = [(each, word) for each in run[at - 1 : at]] + [
            (word, x) for x in run[at + 1 : at + 2]
        ]
        # Beside a stop word, any word stands somewhere.
        beside = [
            _SIDE_BY_SIDE / (1 if stop_words.isdisjoint(pair) else 2)
            for pair in pairs
            if all(pair) and len(self._sections(*pair))
        ]
        others = {x for x in (*run[:at], *run[at + 1 :]) if x and x not in stop_words}
        language = self.build.manifest.language
        others = {each for each in others if stem(each, language) != stem(word, language)}
        company = [self._association(word, each) for each in sorted(others)[:_SHORT]]
        return max(beside, default=0) + max(company, default=0)

    def _association(self, first: str, second: str) -> float:
        """Their pointwise mutual information over the sections, smoothed, from 0 up."""
        few, many = sorted((self._sections(first), self._sections(second)), key=len)
        by_chance = len(few) * len(many) / len(self.build.catalog.page_of)
        ratio = (among(few, many).sum() + 0.5) / (by_chance + 0.5)
        return min(max(2 * math.log(ratio), 0), _IN_COMPANY)

    def _sections(self, *run: str) -> Array:
        if (phrase := stems(run, self.build.manifest.language)) not in self._holding:
            self._holding[phrase] = self.build.searcher.holding(phrase)
        return self._holding[phrase]


def _replaced(text: str, changes: Sequence[tuple[Token, str]]) -> str:
    for token, word in reversed(changes):
        text = text[: token.start] + word + text[token.end :]
    return text

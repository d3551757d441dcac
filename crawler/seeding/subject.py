"""Telling a page on the subject from one that only shares a word with it.

A search for "ring" finds jewellery as well as algebra. The pages that the *other* concepts found
say what the subject's vocabulary is: the words that are much commoner in them than in the language.
Everyday words of the subject ("number", "add") count too, which is what keeps its easy pages in.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median

from readladder.core.page import Page
from readladder.text.frequency import common_frequencies
from readladder.text.tex.formulas import FORMULA
from readladder.text.words import forms, written_words

MAX_SAMPLES = 1000  # pages to learn from

_LEAST_SAMPLES = 8
# A page off the subject has under this share of the median page's evidence. A few concepts show
# only a corner of their subject, so the bar rises with their number.
_BARS = {2: 0.1, 3: 0.15, 8: 0.2}
_LEAST_USES = 2  # of a technical term, for a page to be about it
_LEAST_MEDIAN = 0.4  # below it, the pages share too little to judge any of them
_LEAST_WORDS = 15  # distinct ones, for a page to be judged
_CHARACTERS = 10_000
_LEAST_KEYNESS = 4.0  # times as common here as in the language
_MOST_EVIDENCE = 4.0  # of one word, as a log of that ratio
_LEAST_SHARE = 0.03  # of the pages
_FUNCTION_WORD = 1e-3  # frequencies in the language
_AMBIGUOUS_WORD = 2e-5
_TECHNICAL_WORD = 3e-6
_UNLISTED = 1e-6


@dataclass(frozen=True)
class PageWords:
    """A page's opening words, and the concept whose search found it."""

    concept: str
    counts: Counter[str]
    length: int

    @classmethod
    def of(cls, page: Page, concept: str, language: str) -> "PageWords":
        words, usual = _words(_opening(page)), common_frequencies(language)
        counts = Counter(word for word in words if usual.get(word, 0) < _FUNCTION_WORD)
        return cls(concept, counts, len(words))


@dataclass(frozen=True)
class _SubjectWords:
    language: str
    shares: dict[str, dict[str, float]]  # word, concept: its frequency summed over those pages
    totals: dict[str, float]
    pages: Counter[str]  # by concept

    @classmethod
    def of(cls, samples: Sequence[PageWords], language: str) -> "_SubjectWords":
        spread = Counter(word for sample in samples for word in sample.counts)
        least = max(2, _LEAST_SHARE * len(samples))
        shares: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
        for sample in samples:
            for word, count in sample.counts.items():
                if spread[word] >= least:
                    shares[word][sample.concept] += count / sample.length
        totals = {word: sum(each.values()) for word, each in shares.items()}
        return cls(language, dict(shares), totals, Counter(each.concept for each in samples))

    def evidence(self, sample: PageWords) -> float:
        """The mean log keyness of the page's words. Its own concept has no say, nor its name."""
        usual = common_frequencies(self.language)
        others = max(1, self.pages.total() - self.pages[sample.concept])
        own = tuple(word[:-1] for word in _words(sample.concept) if len(word) > 3)
        weights = evidence = 0.0
        for word, count in sample.counts.items():
            if word.startswith(own):
                continue
            weights += math.sqrt(count)
            if word in self.totals:
                here = (self.totals[word] - self.shares[word].get(sample.concept, 0)) / others
                if (keyness := here / usual.get(word, _UNLISTED)) >= _LEAST_KEYNESS:
                    evidence += math.sqrt(count) * min(math.log(keyness), _MOST_EVIDENCE)
        return evidence / max(weights, 1)


@dataclass(frozen=True)
class Subject:
    _vocabulary: _SubjectWords
    _least: float  # evidence

    @classmethod
    def learn(cls, samples: Sequence[PageWords], language: str) -> "Subject | None":
        """None where the pages are too few, or too unlike, to judge by."""
        concepts = len({sample.concept for sample in samples})
        bar = max((bar for least, bar in _BARS.items() if concepts >= least), default=0)
        if not bar or len(samples) < _LEAST_SAMPLES:
            return None
        # Pages off the subject add their words too, so learn again without the worst quarter.
        ranked = sorted(samples, key=_SubjectWords.of(samples, language).evidence)
        vocabulary = _SubjectWords.of(ranked[len(ranked) // 4 :], language)
        typical = median(map(vocabulary.evidence, samples))
        return cls(vocabulary, bar * typical) if typical >= _LEAST_MEDIAN else None

    def is_off_subject(self, page: Page, finder: str, names: Sequence[str]) -> bool:
        """`finder` is the concept that found the page first; `names` are of all that found it."""
        language = self._vocabulary.language
        sample = PageWords.of(page, finder, language)
        if len(sample.counts) < _LEAST_WORDS or self._vocabulary.evidence(sample) >= self._least:
            return False
        if any(_is_titled_for(page.title, name, language) for name in names):
            return False
        sure = [name for name in names if is_technical(name, language)]
        text = forms(_opening(page), language)
        return sum(_uses(text, forms(name, language)) for name in sure) < _LEAST_USES


def _is_titled_for(title: str, name: str, language: str) -> bool:
    """True of "Adding fractions", but not of "Matrix (film)".

    An everyday word's title proves nothing: a wiki's "Root" is about plants.
    """
    titled, named = forms(title, language), forms(name, language)
    if frequency(name, language) >= _AMBIGUOUS_WORD:
        return False
    return titled == named if title.endswith(")") else _uses(titled, named) > 0


def _uses(text: Sequence[str], name: Sequence[str]) -> int:
    return sum(text[at : at + len(name)] == name for at in range(len(text))) if name else 0


def _words(text: str) -> list[str]:
    return [word for word in written_words(text.lower()) if len(word) > 2 and word.isalpha()]


def _opening(page: Page) -> str:
    return FORMULA.sub(" ", f"{page.title}\n{page.text}"[:_CHARACTERS])


def is_technical(name: str, language: str) -> bool:
    """A phrase or a rare word seldom has a second meaning to lead a search astray."""
    return frequency(name, language) <= _TECHNICAL_WORD


def frequency(word: str, language: str) -> float:
    """In the language at large; 0 for a rare word, or for a phrase."""
    return common_frequencies(language).get(word.lower(), 0.0)

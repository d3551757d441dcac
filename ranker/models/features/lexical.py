"""The features of a text's choice of words: section 4.2.2's, and finer ones from frequencies."""

import math
import re
from collections import Counter
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import islice, pairwise
from statistics import fmean

from readladder.ranker.models.formulas import ratio
from readladder.text.frequency import all_frequencies, zipf
from readladder.text.prose import Prose

CATEGORIES = "CDH"
COMMON = 5.5  # Words above this Zipf value say nothing of the topic.
WINDOW = 40  # words

_BANDS = ((5.0, "C"), (4.5, "D"), (4.0, "H"))  # about 8,000 words in all, like SweVoc
_CEILING = 8.0  # above every Zipf value
_STEM = 5  # letters


def band(word: str, language: str) -> str:
    """The category that stands in for a word list's, or ""."""
    frequency = zipf(word, language)
    return next((category for lowest, category in _BANDS if frequency >= lowest), "")


def lexical(
    sentences: Sequence[Sequence[str]], categories: Callable[[str], str]
) -> dict[str, float]:
    """The share of words in each category, and of listed words that are new to their sentence."""
    words = Counter(word for sentence in sentences for word in sentence)
    listed = {word: found for word in words if (found := categories(word))}
    shares = {
        f"category {name}": ratio(sum(words[w] for w in listed if name in listed[w]), words.total())
        for name in CATEGORIES
    }
    unique = sum(len(listed.keys() & sentence) for sentence in sentences)
    return shares | {"unique listed words": ratio(unique, words.total())}


def frequency(prose: Prose) -> dict[str, float]:
    """Names are left out: they are rare without being hard."""
    values = sorted(zipf(word, prose.language) for word in _without_names(prose))
    topical = [value for value in values if value < COMMON]
    return {
        "word frequency": _mean(values),
        "topic word frequency": _mean(topical),
        "rarest words' frequency": _mean(values[: len(values) // 10 + 1]),
        "uncommon words": _mean([value < 4.5 for value in values]),
        "rare words": _mean([value < 3.5 for value in values]),
        "very rare words": _mean([value < 2.5 for value in values]),
    }


def style(prose: Prose) -> dict[str, float]:
    """Habits of writing that show even in one sentence, such as the use of the commonest words."""
    words, count = Counter(map(str.lower, prose.words)), len(prose.sentences)
    text, sentences = " ".join(prose.sentences), prose.sentence_words
    return {
        "information per sentence": _mean(
            [math.log(information(sentence, prose.language)) for sentence in sentences]
        ),
        "longest word per sentence": _mean([max(map(len, sentence)) for sentence in sentences]),
        "word variety": _variety([word.lower() for word in prose.words]),
        "commas per sentence": ratio(text.count(","), count),
        "numbers per sentence": ratio(len(re.findall(r"\d+", text)), count),
        **{
            f"word {word}": ratio(words[word], words.total()) for word in _commonest(prose.language)
        },
    }


@lru_cache
def _commonest(language: str) -> list[str]:
    return list(islice(filter(str.isalpha, all_frequencies(language)), 100))


def information(words: Sequence[str], language: str) -> float:
    """What a sentence asks of its reader. It grows with each word, and most with a rare one."""
    return sum(
        _CEILING - (COMMON if _is_name(word, place) else zipf(word, language))
        for place, word in enumerate(words)
    )


def cohesion(prose: Prose) -> float:
    """The mean cosine between the topic words of neighbouring sentences (section 7.2)."""
    vectors = [
        Counter(word[:_STEM].lower() for word in words if zipf(word, prose.language) < COMMON)
        for words in prose.sentence_words
    ]
    return _mean([_cosine(first, second) for first, second in pairwise(vectors)])


def _cosine(first: Counter[str], second: Counter[str]) -> float:
    shared = sum(first[stem] * second[stem] for stem in first.keys() & second.keys())
    return shared / math.hypot(*first.values()) / math.hypot(*second.values()) if shared else 0.0


def _is_name(word: str, place: int) -> bool:
    return place > 0 and word[0].isupper()


def _without_names(prose: Prose) -> Sequence[str]:
    """In a text that is mostly capitals, a capital marks no name."""
    words = [
        word
        for sentence in prose.sentence_words
        for place, word in enumerate(sentence)
        if not _is_name(word, place)
    ]
    return words if 3 * len(words) >= len(prose.words) else prose.words


def _variety(words: Sequence[str]) -> float:
    """The share of different words in windows of one size, so that length doesn't count."""
    starts = range(0, len(words) - WINDOW + 1, WINDOW // 4)
    return _mean([len(set(words[start : start + WINDOW])) / WINDOW for start in starts])


def _mean(values: Sequence[float]) -> float:
    return fmean(values) if values else math.nan

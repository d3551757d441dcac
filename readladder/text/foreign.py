"""Whether a text is in another language than the one expected."""

from collections.abc import Sequence

from readladder.text.english.stop_words import STOP_WORDS

_WORDS, _CHARACTERS = 50, 500  # of the sample, taken from all over the text
# How much likelier another language must be, in log odds for each character. Texts in other
# languages lead by 1 or more, and English that is full of Latin terms by a half at most.
_LEAD = 0.6
# Stop words make about a fifth of English's characters, and under a twentieth of other languages'.
# Swedish has no such short cut, since Danish and Norwegian share too many of its own.
_PLAINLY_ENGLISH = 0.125


def is_foreign(words: Sequence[str], language: str) -> bool:
    spelt = [word for word in words[:: len(words) // _WORDS + 1] if len(word) > 1]
    sample = " ".join(spelt)[:_CHARACTERS].lower()
    stops = filter(STOP_WORDS.__contains__, sample.split())
    if language == "en" and sum(map(len, stops)) > _PLAINLY_ENGLISH * len(sample):
        return False
    from py3langid import rank  # Slow to load and to run, and a search never needs it.

    odds: dict[str, float] = dict(rank(sample))
    return max(odds.values()) - odds[language] > _LEAD * len(sample)

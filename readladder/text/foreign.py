"""Whether a text is in another language than the one expected."""

from collections.abc import Sequence

from readladder.text.languages import LANGUAGES

_WORDS, _CHARACTERS = 50, 500  # of the sample, taken from all over the text
# How much likelier another language must be, in log odds for each character. Texts in other
# languages lead by 1 or more, and English that is full of Latin terms by a half at most.
_LEAD = 0.6
# Where the language's telltale words make this share of the letters, the slow test is spared.
_TELLTALE_SHARE = 0.04
_TELLTALES = {code: frozenset(each.telltales.split()) for code, each in LANGUAGES.items()}


def is_foreign(words: Sequence[str], language: str) -> bool:
    telltales = filter(_TELLTALES[language].__contains__, words)
    if len("".join(telltales)) > _TELLTALE_SHARE * len("".join(words)):
        return False
    from py3langid import rank  # Slow to load, and a search never needs it.

    spelt = [word for word in words[:: len(words) // _WORDS + 1] if len(word) > 1]
    sample = " ".join(spelt)[:_CHARACTERS].lower()
    odds: dict[str, float] = dict(rank(sample))
    return max(odds.values()) - odds[language] > _LEAD * len(sample)

"""Which language a text is in. The answer may be one that readladder can't read."""

from collections.abc import Iterable, Sequence
from functools import cache

from readladder.core.page import Block, Kind, Page
from readladder.text.languages import LANGUAGES, REFINED
from readladder.text.tex.formulas import FORMULA
from readladder.text.words import prose_words

VERSION = 1  # Raise it when a page would get another language.

_WORDS, _CHARACTERS = 50, 500  # of the sample, taken from all over the text
_WINDOWS, _WINDOW = 8, 250  # from which it is taken, and the characters of each
# How much likelier another language must be, in log odds for each character. Texts in other
# languages lead by 1 or more, and English that is full of Latin terms by a half at most.
_LEAD = 0.6
_NEAR = 0.3  # the lead up to which a neighbour that we can't read yields to one that we can
# Where the language's telltale words make this share of the letters, the slow test is spared.
_TELLTALE_SHARE = 0.04
# A list of names or terms looks foreign too, but lacks that language's stop words and accents.
_OWN_SHARE, _FEWEST_WORDS, _FEWEST_UNREAD = 0.06, 8, 30
_CODES = {"no": "nb", "nn": "nb", "ary": "ar", "arz": "ar"}  # py3langid's, and ours


def is_foreign(words: Sequence[str], language: str) -> bool:
    return not _has_telltales(words, language) and _likeliest(words, language) != language


def language_of(page: Page, expected: str) -> str:
    """The page's language: the expected one, unless it is plainly in another."""
    words = _sample(_running(page.blocks) or page.title)
    return expected if _has_telltales(words, expected) else _plainly(words, expected)


def read_as(page: Page, main: str) -> str:
    """The language by whose rules a page is read: its own, if readladder has them."""
    own = language_of(page, main)
    return own if own in LANGUAGES else main


def language_in(texts: Iterable[str]) -> str | None:
    """The language of a file that is being read, or None if that can't be told."""
    words = _sample(" ".join(texts))
    if told := next((code for code in REFINED if _has_telltales(words, code)), None):
        return told
    found = _plainly(words, "en")
    return None if found == "en" else found


def odds_of(text: str) -> dict[str, float]:
    """For each language, the logarithm of the text's likelihood in it."""
    from py3langid import rank  # Slow to load, and most searches never need it.

    return {_CODES.get(code, code): odds for code, odds in reversed(rank(text.lower()))}


def _running(blocks: Iterable[Block]) -> str:
    return " ".join([block.text for block in blocks if block.kind is not Kind.CODE])


def _sample(text: str) -> list[str]:
    text = FORMULA.sub(" ", text) if "\\(" in text else text
    if len(text) > _WINDOWS * _WINDOW:
        starts = range(0, len(text) - _WINDOW, len(text) // _WINDOWS)
        text = " ".join([text[start : start + _WINDOW] for start in starts])
    return prose_words(text)


def _plainly(words: Sequence[str], expected: str) -> str:
    letters = "".join(words)
    is_latin = letters.isascii() or 2 * sum(each < "\u0250" for each in letters) > len(letters)
    if not words or (is_latin and len(words) < _FEWEST_WORDS):
        return expected
    found = _likeliest(words, expected)
    if found == expected or not is_latin:
        return found
    if found not in LANGUAGES:
        return found if len(words) >= _FEWEST_UNREAD else expected
    stop_words = LANGUAGES[found].stop_words
    held = sum(len(word) > 1 and word in stop_words for word in words)
    held += sum(not word.isascii() and word[1:].islower() for word in words) // 2
    return found if held >= max(_OWN_SHARE * len(words), 2) else expected


def _likeliest(words: Sequence[str], expected: str) -> str:
    spelt = [word for word in words[:: len(words) // _WORDS + 1] if len(word) > 1]
    odds = odds_of(sample := " ".join(spelt)[:_CHARACTERS])
    if max(odds.values()) - odds[expected] <= _LEAD * len(sample):
        return expected
    return max(odds, key=lambda code: odds[code] + _NEAR * len(sample) * (code in LANGUAGES))


def _has_telltales(words: Sequence[str], language: str) -> bool:
    telltales = filter(_telltales(language).__contains__, words)
    return len("".join(telltales)) > _TELLTALE_SHARE * len("".join(words))


@cache
def _telltales(language: str) -> frozenset[str]:
    return frozenset(LANGUAGES[language].telltales.split())

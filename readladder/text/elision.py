"""Short words that lose their vowel and join the next, as in "l'estomac"."""

import re
from collections.abc import Container

from readladder.text.languages import LANGUAGES, REFINED

_JOINED = re.compile(r"\b(\w+)['’](\w+)")


def without_elision(name: str, language: str) -> str:
    joined = _JOINED.match(name)
    return name[joined.start(2) :] if joined and _is_elided(joined, language) else name


def spelt_out(text: str, language: str, classes: Container[str] | None = None) -> str:
    """With "le estomac" for "l'estomac", for the known words of these classes, or of any."""
    if language in REFINED:
        return text
    listed = LANGUAGES[language].cues.defining.words.items()
    known = [x for name, words in listed if not classes or name in classes for x in words.split()]

    def parted(joined: re.Match[str]) -> str:
        full = next((x for x in known if x[:-1] == joined[1].lower()), None)
        return f"{full} {joined[2]}" if full and _is_elided(joined, language) else joined[0]

    return _JOINED.sub(parted, text)


def _is_elided(joined: re.Match[str], language: str) -> bool:
    normalised = LANGUAGES[language].normalised
    return bool(normalised and normalised(joined[0]) == normalised(joined[2]))

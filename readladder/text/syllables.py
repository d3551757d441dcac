"""Syllables, counted from spelling."""

import re
from functools import lru_cache

_SWEDISH_VOWEL = re.compile(r"[aeiouyåäöéü]")
_VOWELS = re.compile(r"[aeiouyàáèéêíóôúäöü]+")
# An e that isn't heard: "make", "makes", "moved", "lately"; but "table", "boxes", "wanted".
_SILENT = re.compile(
    r"(?:[aeiouy]l|ll|[^aeiouyl])e$|(?:[aeiouy]l|ll|[^aeiouylcgsxzh]|th)es$"
    r"|(?:[aeiouyr]l|ll|[^aeiouyltd])ed$|[gq]ues?$|[aeiouy][^aeiouy]e(?:ly|ful|less|ness|ments?)$"
)
# Two vowels that are heard apart: "radio", "actual", "being"; but "nation", "social".
_APART = re.compile(
    r"[^cgst]i[ao](?<![ln]lio)|[cgst]iat|[^gq]ua|[aeiouy]ings?$|iu|^(?:ge|the|ste)o|[^aeiou]ea$"
    r"|iet|scien|isms?$|thms?$|..ie(?:r|st)$|^(?:cre|re)a[ct]"
)


@lru_cache(maxsize=1 << 16)
def syllables(word: str, language: str) -> int:
    """At least one. In Swedish every vowel is a syllable; English needs rules of thumb."""
    word = word.lower()
    if language == "sv":
        return max(1, len(_SWEDISH_VOWEL.findall(word)))
    return sum(_english(part) for part in word.removesuffix("'s").split("-"))


def _english(word: str) -> int:
    count = len(_VOWELS.findall(word))
    if count > 1 and _SILENT.search(word):
        count -= 1
    return max(1, count + (len(_APART.findall(word)) if len(word) > 3 else 0))

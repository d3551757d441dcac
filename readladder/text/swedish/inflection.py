"""The forms of Swedish nouns that the Snowball stemmer doesn't bring together."""

import re

from readladder.text.swedish.stop_words import STOP_WORDS

_PLURALS = {
    "bok": "böcker", "bonde": "bönder", "bror": "bröder", "dotter": "döttrar", "fot": "fötter",
    "gås": "gäss", "hand": "händer", "land": "länder", "lus": "löss", "mus": "möss",
    "natt": "nätter", "rot": "rötter", "son": "söner", "stad": "städer", "strand": "stränder",
    "tand": "tänder", "öga": "ögon", "öra": "öron",
}  # fmt: skip
_AFTER_VOWEL = ("n", "t", "r", "na", "rna")
_AFTER_CONSONANT = ("en", "et", "ar", "er", "arna", "erna")
_BASE_ENDINGS = ("", "a", "e", "el", "en", "er", "um")
_SHORTEST = 3  # letters of a noun


def apart_from_stop_words(word: str, stem: str) -> str:
    """The stemmer would cut "förare" down to "för"."""
    return word[: len(stem) + 2] if stem in STOP_WORDS and len(word) > len(stem) + 2 else stem


def other_forms(word: str) -> list[str]:
    """The forms of each noun that this word may be a form of. Many are not words."""
    if word in STOP_WORDS:
        return []
    bases = {word[:-cut] + ending for cut in range(1, 7) for ending in _BASE_ENDINGS}
    bases.update(
        word[: word.rindex(plural[:-2])] + base
        for base, plural in _PLURALS.items()
        if plural[:-2] in word
    )
    nouns = [base for base in bases if len(base) >= _SHORTEST and word in noun_forms(base)]
    return sorted({form for noun in (word, *nouns) for form in noun_forms(noun)} - STOP_WORDS)


def noun_forms(noun: str) -> set[str]:
    """From its dictionary form. Many are not words."""
    if noun[-1] in "aeiouyåäö":
        found = {noun + ending for ending in _AFTER_VOWEL}
        found.update(noun[:-1] + ending for ending in ("or", "orna") if noun[-1] == "a")
    else:
        roots = {
            noun,
            re.sub(r"(?<=...)(?:(?<=m)m)?e([lnr])$", r"\1", noun),  # vatten, vattnet
            re.sub(r"(?<=[aeiouyåäö])m$", "mm", noun),  # rum, rummet
            re.sub(r"(?<=...)um$", "", noun),  # museum, museet
        }
        found = {root + ending for root in roots for ending in _AFTER_CONSONANT}
        found.update([noun + "n"] if noun.endswith(("el", "er", "or")) else [])
    for base, plural in _PLURALS.items():
        if noun.endswith(base):
            found.update(noun.removesuffix(base) + plural + end for end in ("", "na", "en"))
    return {form + genitive for form in (noun, *found) for genitive in ("", "s")}

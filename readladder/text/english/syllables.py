"""English syllables, estimated from the spelling of a lower-case word."""

import re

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


def syllables(word: str) -> int:
    return sum(map(_syllables, word.removesuffix("'s").split("-")))


def _syllables(word: str) -> int:
    count = len(_VOWELS.findall(word))
    if count > 1 and _SILENT.search(word):
        count -= 1
    return max(1, count + (len(_APART.findall(word)) if len(word) > 3 else 0))

"""Whether a text is in another language than the one expected.

A worksheet or an abstract may have few function words and many rare ones, so the lack of English
proves little. A text is foreign on evidence: another script, another language's function words,
or neither function words nor known words.
"""

from collections import Counter
from collections.abc import Sequence

from readladder.text.frequency import all_frequencies
from readladder.text.languages import LANGUAGES

# Left out: words that are also symbols, units or everyday words in English or Swedish.
_FUNCTION_WORDS = {
    **{code: language.function_words for code, language in LANGUAGES.items()},
    "da, no": "og ikke af på er til som det med har jeg fra eller når også skal være efter etter "
    "hvor hvad hva mange meget bliver blir deres dette ved noen nogle sig seg av å",
    "de": "der und das ist nicht von mit sich des auf für ein eine einer dem zu auch werden wird "
    "sind oder aus bei nach wie zur zum dass sie",
    "fr": "le la les des est et une du dans que qui pour pas sur au avec ce sont il elle ne aux "
    "cette nous vous ou de à un",
    "es, pt": "el la los las que del una por para con es se su como más pero sus este esta os "
    "uma não em dos das são de da um com na ao mais foi",
    "it": "il di che la è della una non sono con del le gli nel alla più si anche dei delle",
    "nl": "het een van dat niet zijn op voor met ook aan worden wordt bij uit naar deze te de",
    "id": "yang di ini itu dengan untuk tidak dari dalam akan pada juga adalah",
}
_MARKERS = {language: frozenset(words.split()) for language, words in _FUNCTION_WORDS.items()}
_LAST_LATIN = "\u024f"
_FEWEST_MARKERS = 3  # different ones, since "le" may be ≤ and "del" an operator


def is_foreign(words: Sequence[str], language: str) -> bool:
    counts = Counter(map(str.lower, words))
    return _in_other_script(counts) or _in_other_words(counts, language)


def _in_other_script(counts: Counter[str]) -> bool:
    """By letters, since Chinese has no spaces. A lone Greek letter is a symbol."""
    letters = Counter[bool]()
    for word, count in counts.items():
        if len(word) > 1:
            letters[word[0] > _LAST_LATIN and word[-1] > _LAST_LATIN] += count * len(word)
    return 2 * letters[True] > letters[False]


def _in_other_words(counts: Counter[str], language: str) -> bool:
    found = {name: markers & counts.keys() for name, markers in _MARKERS.items()}
    uses = {name: sum(counts[word] for word in markers) for name, markers in found.items()}
    own = uses[language]
    if any(uses[name] > own and len(found[name]) >= _FEWEST_MARKERS for name in found):
        return True
    # One marker may be a chance likeness: "on" is the commonest word of Finnish.
    own -= max((counts[word] for word in found[language]), default=0)
    return own < 0.05 * counts.total() and _mostly_unknown(counts, language)


def _mostly_unknown(counts: Counter[str], language: str) -> bool:
    known = all_frequencies(language)
    words = [word for word in counts if len(word) > 3 and word.isalpha()]
    unknown = sum(word not in known for word in words)  # It knows most terms of medicine.
    return len(words) >= 10 and unknown > 0.5 * len(words)

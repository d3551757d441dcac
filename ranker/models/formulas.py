"""The classic readability formulas (Sjöholm, section 2.3). One that is undefined gives NaN."""

import math

from readladder.text.prose import Prose
from readladder.text.words import syllables

LONG_WORD = 7  # letters


def ratio(part: float, whole: float) -> float:
    return part / whole if whole else math.nan


def words_per_sentence(prose: Prose) -> float:
    return ratio(len(prose.words), len(prose.sentences))


def letters_per_word(prose: Prose) -> float:
    return ratio(sum(map(len, prose.words)), len(prose.words))


def syllables_per_word(prose: Prose) -> float:
    return ratio(sum(syllables(word, prose.language) for word in prose.words), len(prose.words))


def long_word_share(prose: Prose) -> float:
    return ratio(sum(len(word) >= LONG_WORD for word in prose.words), len(prose.words))


def flesch(prose: Prose) -> float:
    """Flesch's Reading Ease: about 0 to 100, and the only one here where higher is easier."""
    return 206.835 - 1.015 * words_per_sentence(prose) - 84.6 * syllables_per_word(prose)


def flesch_kincaid(prose: Prose) -> float:
    """A US school grade."""
    return 0.39 * words_per_sentence(prose) + 11.8 * syllables_per_word(prose) - 15.59


def coleman_liau(prose: Prose) -> float:
    """A US school grade, from letters in place of syllables."""
    return 5.88 * letters_per_word(prose) - 29.6 / words_per_sentence(prose) - 15.8


def lix(prose: Prose) -> float:
    """Björnsson's läsbarhetsindex: under 25 for children's books, over 60 for research."""
    return words_per_sentence(prose) + 100 * long_word_share(prose)


def ovix(prose: Prose) -> float:
    """The word variation index. Undefined where no word comes twice."""
    words, unique = len(prose.words), len(set(map(str.lower, prose.words)))
    if unique == words:
        return math.nan
    return math.log(words) / math.log(2 - math.log(unique) / math.log(words))


def sentence_ovix(prose: Prose) -> float:
    """The share of different words, which stands in for OVIX on one sentence (Figure 6.1)."""
    return ratio(len(set(map(str.lower, prose.words))), len(prose.words))


FORMULAS = {each.__name__: each for each in (flesch, flesch_kincaid, coleman_liau, lix, ovix)}

"""Swedish."""

from readladder.text.language import Language
from readladder.text.swedish.cues import CUES
from readladder.text.swedish.grammar import SwedishGrammar
from readladder.text.swedish.inflection import apart_from_stop_words, noun_forms, other_forms
from readladder.text.swedish.stop_words import STOP_WORDS
from readladder.text.swedish.tagset import TAGSET


def _syllables(word: str) -> int:
    """Every vowel is a syllable."""
    return max(1, sum(map(word.count, "aeiouyåäöéü")))


SWEDISH = Language(
    code="sv",
    name="Swedish",
    snowball="swedish",
    own_letters="åäö",  # får is not far
    respelt_letters={"æ": "ä", "ø": "ö"},
    regular=str,
    restemmed=apart_from_stop_words,
    other_forms=other_forms,
    joins_compounds=True,
    stop_words=STOP_WORDS,
    uninflected=None,
    noun_forms=noun_forms,
    syllables=_syllables,
    months="jan feb mar apr maj jun jul aug sep okt nov dec",
    sentence_model=None,
    telltales="och att är inte för från till också jag",
    abbreviations="bl.a ca d.v.s dr dvs e.kr el exkl f.d f.kr fig fr.o.m inkl jfr kap kl nr p.g.a "
    "pga prof resp s s.k sid st t.ex t.o.m tel",
    before_numbers="jan feb febr mar apr jun jul aug sep sept okt nov dec no p",
    list_endings="etc osv",
    sentence_openers="Det Den Men",
    grammar=SwedishGrammar,
    tagset=TAGSET,
    formulas=("lix", "ovix"),
    wikis=("https://sv.wikipedia.org/w/api.php", "https://sv.wikibooks.org/w/api.php"),
    cues=CUES,
)

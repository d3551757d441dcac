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


_NUMBERS = "två tre fyra fem sex sju åtta nio tio elva tolv"
_ASKING = "hur när vad var varför vart vem vilka vilken vilket får kan måste ska är"

SWEDISH = Language(
    code="sv",
    name="Swedish",
    own_name="Svenska",
    snowball="swedish",
    own_letters="åäö",  # får is not far
    respelt_letters={"æ": "ä", "ø": "ö"},
    restemmed=apart_from_stop_words,
    other_forms=other_forms,
    numbers=(*((str(n), word) for n, word in enumerate(_NUMBERS.split(), 2)), ("%", "procent")),
    joins_compounds=True,
    stop_words=STOP_WORDS,
    question_words=frozenset(_ASKING.split()),
    negations=frozenset(("inte", "ej", "icke", "utan", "ingen", "inget", "inga", "aldrig")),
    respelt_by_ear=(
        (r"s[kt]?j|sch|sk(?=[eiyäö])|(?<=.)(?:ti|s?si)(?=on)|[tk]j|ch$|^k(?=[eiyäö])|^ch", "S"),
        (r"^[dghl]j|^g(?=[eiyäö])|(?<=[lr])g$", "j"),
        (r"c(?=[eiy])|z", "s"),
        (r"[cq]", "k"),
        (r"x", "ks"),
        (r"w", "v"),
        (r"(.)(?=\1)", ""),
    ),
    noun_forms=noun_forms,
    syllables=_syllables,
    months="jan feb mar apr maj jun jul aug sep okt nov dec",
    telltales="och att är inte för från till också jag",
    abbreviations="bl.a ca d.v.s dr dvs e.kr el exkl f.d f.kr fig fr.o.m inkl jfr kap kl nr p.g.a "
    "pga prof resp s s.k sid st t.ex t.o.m tel",
    before_numbers="jan feb febr mar apr jun jul aug sep sept okt nov dec no p",
    list_endings="etc osv",
    sentence_openers="Det Den Men",
    grammar=SwedishGrammar,
    tagset=TAGSET,
    wikis=("https://sv.wikipedia.org/w/api.php", "https://sv.wikibooks.org/w/api.php"),
    cues=CUES,
)

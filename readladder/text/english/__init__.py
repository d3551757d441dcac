"""English."""

from readladder.text.english.cues import CUES
from readladder.text.english.grammar import EnglishGrammar
from readladder.text.english.inflection import regular, uninflected
from readladder.text.english.spelling import BY_EAR, NUMBERS, american, in_digits, in_words
from readladder.text.english.stop_words import NEGATIONS, QUESTION_WORDS, STOP_WORDS
from readladder.text.english.syllables import syllables
from readladder.text.english.tagset import TAGSET
from readladder.text.language import Language

ENGLISH = Language(
    code="en",
    name="English",
    own_name="English",
    snowball="english",
    respelt_letters={"æ": "ae", "ø": "o"},
    regular=lambda word: american(regular(word)),
    restemmed=lambda _, stem: in_digits(stem),
    other_forms=in_words,
    numbers=NUMBERS,
    stop_words=STOP_WORDS,
    question_words=QUESTION_WORDS,
    negations=NEGATIONS,
    respelt_by_ear=BY_EAR,
    uninflected=lambda word: uninflected(american(regular(word))),
    syllables=syllables,
    months="jan feb mar apr may jun jul aug sep oct nov dec",
    sentence_model="Xenova/all-MiniLM-L6-v2@751bff37182d3f1213fa05d7196b954e230abad9",
    answer_model="cross-encoder/ms-marco-MiniLM-L6-v2@233902d25c440f23af6f7d6e94d2946bac0bee0a",
    telltales="the and that with this which from you your they",
    abbreviations="al approx ca cf ch dr e.g eq eqs fig figs gen gov i.e jr mr mrs ms mt pp prof "
    "ref rep rev sec sen sr st u.k u.s viz vol vs",
    before_numbers="jan feb mar apr jun jul aug sep sept oct nov dec no p",
    sentence_openers="The This These That There It They We But If In",
    grammar=EnglishGrammar,
    tagset=TAGSET,
    formulas=("flesch", "flesch_kincaid", "coleman_liau", "lix", "ovix"),
    wikis=(
        "https://simple.wikipedia.org/w/api.php",
        "https://en.wikipedia.org/w/api.php",
        "https://en.wikibooks.org/w/api.php",
    ),
    cues=CUES,
)

"""Just enough English to find noun phrases without a tagger."""

from readladder.text.english.inflection import regular
from readladder.text.grammar import Grammar

_WORD_CLASSES = {
    "determiner": """a an the each every any some no this these those another its their his her our
        your my whose such many several few both either neither all same other following given
        previous next last above different various certain particular specific additional
        corresponding respective new own original usual typical appropriate relevant actual desired
        resulting remaining nearest wide vast first second third fourth nth ith two three four five
        six seven eight nine ten eleven twelve fifteen twenty thirty forty fifty sixty hundred
        thousand million called""",
    "preposition": """of in on at by for with from into onto about between among through during
        without within under over against across along around after before per via toward towards
        upon near like including using""",
    "auxiliary": "is are was were has have had which where whereas isn't aren't",
    "before_verb": """to we you they he she it i who can cannot may might must shall should will
        would could do does did don't doesn't didn't can't won't let let's not please we'll
        you'll""",
    "other": """and or but nor if then than that as so because since while when whenever until
        unless although though whether how what why whom there here also too very just only even
        still yet already again always never often sometimes now once twice thus hence therefore
        however otherwise moreover furthermore instead rather quite almost well much more most less
        fewer be been being am having doing done me him us them itself themselves yourself himself
        herself one ones none others something anything nothing everything someone anyone everyone
        up down out off below away back together apart upward downward yes etc it's that's there's
        you're we're they're i'm get gets got make makes made take takes use uses used see seen show
        shows shown find found give gives know known need needs want say says said become becomes
        include includes contain contains consider suppose assume note recall write written explain
        describe determine calculate compute identify discuss follows means able due important
        possible necessary useful good better best easy main likely available similar entire enough
        further else perhaps maybe http https www com org pdf displaystyle frac sqrt cdot
        mathbb mathrm mathbf mathcal ldots cdots infty leq geq vitro vivo situ priori
        dozens hundreds thousands millions billions plenty""",
}


_FURNITURE = """example exercise figure fig chapter subsection page part step way thing kind
    sort lot case fact result answer question activity lesson introduction summary conclusion
    overview objective memorandum learner student teacher educator friend reader author idea concept
    detail reason purpose goal today beginning remark hint discussion description explanation
    situation attempt link video appendix checkpoint preview topic notion consequence semester
    course majority couple role people monday tuesday wednesday thursday friday saturday sunday
    january february april june july august september october november december"""


_VAGUE = """table section solution problem unit review outcome assessment partner person term
    word name information place time day week month year end side type form amount rest top bottom
    left right middle proof lemma proposition corollary definition statement approach image picture
    diagram text book reference background variety pair bit total order practice work task list item
    instance assumption individual whole least method cause sign condition option difference effect
    benefit ability increase decrease theorem notation property process man woman deal"""


class EnglishGrammar(Grammar):
    link = "of"
    word_classes, furniture_nouns, vague_nouns = _WORD_CLASSES, _FURNITURE, _VAGUE
    naming_words, copulas, articles = "called termed", "is are", "a an the"
    _NOUNS = (
        "tion", "tions", "sion", "sions", "ity", "ities", "ness", "ism", "isms", "osis", "esis",
        "ysis", "itis", "ology", "emia",
    )  # fmt: skip
    _OTHERS = ("ed", "ous", "ful", "less", "ical", "able", "ible", "ize", "izes", "ify", "ifies")

    def is_noun(self, word: str) -> bool | None:
        word = word.rpartition("-")[2]
        if word.endswith(self._NOUNS) and len(word) > 6:
            return True
        superlative = word.endswith("est") and f"{word[:-2]}r" in self.usual
        if (superlative or word.endswith(self._OTHERS)) and f"{word}s" not in self.usual:
            return False
        return False if word.endswith("'s") else None

    def bulk(self, word: str) -> int:
        return len(word) + 100 * (regular(word) != word)  # "nucleus", though "nuclei" is shorter

    def is_adverb(self, word: str) -> bool:
        return word.endswith("ly") and f"{word[:-1]}ies" not in self.usual

    def is_participle(self, word: str) -> bool:
        return word.endswith("ing") and f"{word}s" not in self.usual and len(word) > 5

    def can_modify(self, word: str, is_noun: bool) -> bool:
        """A plural seldom does, so "opens" in "the parabola opens" is taken for a verb."""
        return not word.endswith("s") or word.endswith(("ss", "us", "is", "'s", "ics", "series"))

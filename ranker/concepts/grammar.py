"""Just enough English and Swedish to find noun phrases without a tagger."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import IntEnum

Frequencies = Mapping[str, float]


class Role(IntEnum):
    CONTENT = 0  # may be part of a concept
    DETERMINER = 1  # opens a noun phrase, as "the" and "following" do
    PREPOSITION = 2
    AUXILIARY = 3  # follows a noun phrase, as "is" and "which" do
    BEFORE_VERB = 4  # "we", "to", "must"
    PUNCTUATION = 5
    OTHER = 6  # numbers, formulas, and the remaining function words


@dataclass(frozen=True)
class Grammar:
    roles: Mapping[str, Role]
    vague: tuple[str, ...]  # nouns that end no concept: "example", "way", "chapter"
    link: str  # the word inside "rate of change"
    noun_by_form: Callable[[str, Frequencies], bool | None]  # None where the form doesn't tell
    adverb: Callable[[str, Frequencies], bool]
    bases: Callable[[str], list[str]]  # what an inflected noun's dictionary form might be


def _roles(**words: str) -> dict[str, Role]:
    return {word: Role[role.upper()] for role, text in words.items() for word in text.split()}


def _words(text: str) -> tuple[str, ...]:
    return tuple(text.split())


def _english_noun(word: str, usual: Frequencies) -> bool | None:
    word = word.rpartition("-")[2]
    if word.endswith("est") and {word[:-3] + "er", word[:-3] + "y"} & usual.keys():
        return None if word + "s" in usual else False
    if word.endswith(_ENGLISH_NOUN_ENDINGS) and len(word) > 6:
        return True
    if word.endswith(_ENGLISH_OTHER_ENDINGS) and word + "s" not in usual:
        return False
    return None


def _english_adverb(word: str, usual: Frequencies) -> bool:
    return word.endswith("ly") and word[:-1] + "ies" not in usual


def _english_bases(word: str) -> list[str]:
    endings = (("ies", "y"), ("s", ""), ("es", ""))
    return [word.removesuffix(old) + new for old, new in endings if word.endswith(old)]


def _swedish_noun(word: str, usual: Frequencies) -> bool | None:
    if word.endswith(_SWEDISH_NOUN_ENDINGS) and len(word) > 6:
        return True
    if word.endswith(_SWEDISH_OTHER_ENDINGS):
        return False
    if word + "t" in usual and word + "a" in usual and word + "en" not in usual:
        return False  # stor, stort, stora
    return None


def _swedish_adverb(word: str, usual: Frequencies) -> bool:
    return word.endswith(("ligen", "vis"))


def _swedish_bases(word: str) -> list[str]:
    endings = (
        ("orna", "a"), ("or", "a"), ("arna", ""), ("erna", ""), ("arna", "are"), ("en", ""),
        ("et", ""), ("ar", ""), ("er", ""), ("an", "a"), ("en", "e"), ("et", "e"),
    )  # fmt: skip
    return [word.removesuffix(old) + new for old, new in endings if word.endswith(old)]


_ENGLISH_NOUN_ENDINGS = _words(
    "tion tions sion sions ity ities ness ism isms osis esis ysis itis ology emia"
)
_ENGLISH_OTHER_ENDINGS = _words("ed ous ful less ical able ible ize izes ify ifies wise")
_SWEDISH_NOUN_ENDINGS = tuple(
    stem + ending
    for stem, plural in {"ning": "ar", "tion": "er", "het": "er", "itet": "er", "ism": "er"}.items()
    for ending in ("", "en", plural, plural + "na")
)
_SWEDISH_OTHER_ENDINGS = _words(
    "lig liga ligt ligare iga igt isk iska iskt aste ade ades ats ats era erar eras erat"
)

ENGLISH = Grammar(
    roles=_roles(
        determiner="""a an the each every any some no this these those another its their his her
            our your my whose such many several few both either neither all same other following
            given previous next last above different various certain particular specific
            corresponding respective new own first second third fourth two three four five six
            seven eight nine ten called""",
        preposition="""of in on at by for with from into onto about between among through
            during without within under over against across along around after before per via
            toward towards upon near like including using""",
        auxiliary="""is are was were has have had which where whereas isn't aren't""",
        before_verb="""to we you they he she it i who can cannot may might must shall should will
            would could do does did don't doesn't didn't can't won't let let's not please we'll
            you'll""",
        other="""and or but nor if then than that as so because since while when whenever until
            unless although though whether how what why whom there here also too very just only
            even still yet already again always never often sometimes now once twice thus hence
            therefore however otherwise moreover furthermore instead rather quite almost well
            much more most less fewer be been being am having doing done me him us them itself
            themselves yourself himself herself one ones none others something anything nothing
            everything someone anyone everyone up down out off below away back together apart
            yes etc e.g i.e eg ie vs et al de it's that's there's you're we're they're i'm
            get gets got make makes made take takes use uses used see seen show shows shown find
            found give gives know known need needs want say says said become becomes include
            includes contain contains consider suppose assume note recall write written
            explain describe determine calculate compute identify discuss follows means
            able due important possible necessary useful good better best easy main likely
            available similar whole entire enough further else least perhaps maybe
            http https www com org html pdf""",
    ),
    vague=_words("""
        example exercise figure fig table chapter section subsection page part step way thing
        kind sort lot case fact result answer question solution problem activity lesson module
        unit introduction summary conclusion overview review objective outcome assessment
        memorandum learner student teacher educator friend partner reader author people person
        idea concept term word name detail information reason purpose goal place time day week
        month year today end side type form use amount rest top bottom left right middle
        beginning following remark hint proof lemma proposition corollary definition statement
        discussion description explanation situation approach attempt try note link video
        image picture diagram text book appendix reference background checkpoint preview
        variety couple pair bit total addition order practice work task list item instance
    """),
    link="of",
    noun_by_form=_english_noun,
    adverb=_english_adverb,
    bases=_english_bases,
)

SWEDISH = Grammar(
    roles=_roles(
        determiner="""en ett denna detta dessa varje någon något några ingen inget inga sin sitt
            sina din ditt dina min mitt mina vår vårt våra er ert era hans hennes deras dess
            vilken vilket vilka samma annan annat andra följande olika många flera alla all allt
            båda sådan sådant sådana viss visst vissa ny nytt nya egen eget egna hela första
            tredje nästa förra sista senaste två tre fyra fem sex sju åtta nio tio kallas""",
        preposition="""av i på till från med för om vid under över mellan genom mot utan efter
            före hos inom enligt kring bland per via ur åt inför utanför trots""",
        auxiliary="är var har hade blir blev som finns",
        before_verb="""att jag du han hon vi ni man kan ska skall skulle måste vill ville bör får
            kunde kommer kunna behöver brukar""",
        other="""den det de dem dom och eller men samt så än när där här då nu hur vad vem varför
            eftersom därför innan medan inte ej också även bara endast redan alltid aldrig ofta
            ibland mycket mer mera mest mindre minst lite fler flesta sig mig dig oss honom henne
            själv själva upp ner ned ut in fram bort hem tillbaka igen ju nog väl kanske dock
            alltså ändå sedan sen vara varit bli blivit ha haft få fick fått göra gör gjorde
            gjort ta tar tog ge ger gå går gick se ser säger sa sade säga skriver tycker tror
            vet gäller bra bättre bäst stor stort stora större största helt ganska både dessutom
            istället ja nej ex bl osv etc dvs ca the of and http https www com html pdf""",
    ),
    vague=_words("""
        exempel övning uppgift figur tabell kapitel avsnitt sida del steg sätt sak slag fall
        resultat svar fråga inledning sammanfattning människa person folk ord namn information
        anledning skäl syfte plats tid dag vecka månad år åren gång slut början typ form stället
        grund hjälp hand håll rätt fel bild text bok länk antal par procent miljon miljard krona
        måndag tisdag onsdag torsdag fredag lördag söndag kväll morgon samband möjlighet tal
    """),
    link="",
    noun_by_form=_swedish_noun,
    adverb=_swedish_adverb,
    bases=_swedish_bases,
)

GRAMMARS = {"en": ENGLISH, "sv": SWEDISH}

"""English words that have two spellings: British and American, in digits, or by ear."""

import re

# These run on pages and queries alike, so a rule that also bends "contour" does no harm. One that
# turned a word into another word would, so "four", "poet" and "prise" are left alone.
_AMERICAN = [
    (re.compile(british), american)
    for british, american in (
        (r"ae(?=[cdemnostv].|tes$)", "e"),  # anaemia, paediatric, faeces
        (r"(?:^|(?<=rrh)|(?<=[aoprs]pn)|(?<=^f)(?=oet)|(?<=^c)|(?<=am)|(?<=hom))oe(?=.)", "e"),
        (r"oeuvr", "euvr"),
        (r"^practis", "practic"),
        (r"([aeiouy].*)our(?=$|s$|e[dr]|ing|i[ts]|a[bln]|ful|less|hood|l?y$)", r"\1or"),
        (r"(..(?:[bdghlmnpstx]|ic|[^p]r))is(?=e[dsr]?s?$|ing|ation|abl)", r"\1iz"),
        (r"lys(?=e[dr]?s?$|ing)", "lyz"),
        (r"(..[btv])(?<!timb)r(?:e(?=s?$)|(?=eds?$|ings?$))", r"\1er"),  # centre, manoeuvring
        (r"(?<=..)(l|g)ogue(?=s?$)", r"\1og"),
        (r"^(def|off|lic|pret)enc(?=e)", r"\1ens"),
        (r"sulph", "sulf"),
        (r"leuco", "leuko"),
        (r"^(s?m)oul(?=[dt])", r"\1ol"),
        (r"gramme(?=s?$)", "gram"),
        (r"^sceptic", "skeptic"),
        (r"^grey", "gray"),
        (r"^plough", "plow"),
        (r"^aeroplane", "airplane"),
        (r"^aluminium", "aluminum"),
        (r"^jewellery", "jewelry"),
        (r"^pyjama", "pajama"),
        (r"^judgement", "judgment"),
        (r"^artefact", "artifact"),
        (r"^tyre(?=s?$)", "tire"),
    )
]
_ANY_BRITISH = re.compile("|".join(british.pattern for british, _ in _AMERICAN))

_UNITS = "first second third fourth fifth sixth seventh eighth ninth"
_TEENS = "tenth eleventh twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_SPELT_ORDINALS = [
    *f"{_UNITS} {_TEENS} nineteenth".split(),
    *(
        ordinal
        for ten in _TENS.split()
        for ordinal in (f"{ten[:-1]}ieth", *(f"{ten} {unit}" for unit in _UNITS.split()))
    ),
    "hundredth",
]
_ENDINGS = {"first": "st", "second": "nd", "third": "rd"}
_IN_WORDS = {
    f"{number}{_ENDINGS.get(spelt.split()[-1], 'th')}": spelt
    for number, spelt in enumerate(_SPELT_ORDINALS, 1)
}
_IN_DIGITS = {spelt.replace(" ", ""): digits for digits, spelt in _IN_WORDS.items()}

_SMALL = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen"
_CARDINALS = [
    *f"{_SMALL} fifteen sixteen seventeen eighteen nineteen".split(),
    *(f"{ten} {unit}" for ten in _TENS.split() for unit in ("", *_SMALL.split()[1:10])),
]
NUMBERS = (
    *((str(number), spelt) for number, spelt in enumerate(_CARDINALS)),
    *((str(10**power), f"one {name}", f"a {name}") for power, name in
      [(2, "hundred"), (3, "thousand"), (6, "million"), (9, "billion")]),
    *(
        (f"{above}/{below}", f"{_CARDINALS[above]} {part}")
        for below, part in [(4, "quarter"), *enumerate(_SPELT_ORDINALS[2:10], 3)]
        for above in range(1, below)
    ),
    *(
        (f"{above}/{below}", f"{_CARDINALS[above]} {part}s")
        for below, part in [(4, "quarter"), *enumerate(_SPELT_ORDINALS[2:10], 3)]
        for above in range(2, below)
    ),
    ("1/2", "half"),
    ("%", "percent", "per cent"),
)  # fmt: skip

# The letters of a word's sounds, as a child is taught them. A capital is a sound of two letters.
BY_EAR = (
    (r"^[kgp](?=n)|^p(?=[st])|^w(?=r|ho)|(?<=m)[bn](?=s?$)|(?<=[wrg])h|g(?=[nm]s?$)|(?<=s)th", ""),
    (r"(?<=w)a", "o"),
    (r"(?<=ou|au)g(?=s?$|ing$)|ph", "f"),
    (r"(?<=[iu])g(?=t)|(?<=[ea]i)g|(?<=[ao])l(?=[kfm]s?$)|(?<=s)t(?=l|en$)|(?<=ou)l(?=d$)", ""),
    (r"(?<=.)(?:ti|s?ci|s?si)(?=[aoe][nlu])|sh|(?<!s)t?ch(?![rln])|(?<=.)(?:t|s?s)(?=ure)", "S"),
    (r"s?c(?=[eiy])|z", "s"),
    (r"d?g(?=[eiy])", "j"),
    (r"qu", "kw"),
    (r"ch|[cq]", "k"),
    (r"x", "ks"),
    (r"th", "T"),
    (r"(?<=[aeo])w(?![aeiou])", "u"),
    (r"(?<=.)y", "i"),
    (r"(?<=[^aeiou])le(?=s?$)", "el"),
    (r"(?<=..[^aeiou])e(?=[sd]?$)|(?<=[aeiou])h|(.)(?=\1)", ""),
)


def american(word: str) -> str:
    if _ANY_BRITISH.search(word):
        for british, spelling in _AMERICAN:
            word = british.sub(spelling, word)
    return word


def in_digits(stem: str) -> str:
    """An ordinal as in "13th", and any other stem as it is."""
    return _IN_DIGITS.get(stem, stem)


def in_words(word: str) -> list[str]:
    """An ordinal such as "21st", spelt out."""
    return [_IN_WORDS[word]] if word in _IN_WORDS else []

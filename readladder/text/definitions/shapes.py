"""The coarsest that can be said of a wording: a score of shapes, which a few labels can weigh.

They are expressions over a sentence's letters, as in `slots.py`, with `[]` for the term and
capitals for some classes that the frames don't tell apart.
"""

import re

from readladder.text.definitions.slots import LETTER_OF, Sentence, Slot

_FINER = LETTER_OF | {
    "the": "T", "praise": "P", "example": "P", "very": "V", "not": "V", "other": "V", "kind": "K",
    "-ed": "E", "was": "W", "will": "W", "this": "H", "there": "H", "we": "U", "you": "U",
    "can": "C", "has": "C", "Name": "N", "one": "O", "called": "L", "call": "L", "known": "L",
    "that": "h", "defined": "D", "term": "K", "what": "c", "plural": "S", "means": "M",
    "consists": "G", "with": "I", "to": "t", "it": "i",
}  # fmt: skip
_WORD = "[wKENS]"
_KIND = (
    rf"\]bo?(?:[aTO]|(?=(?:{_WORD}|[,j]){{0,4}}[SK][hfEIpG]|[wK]{{1,2}}h))(?:[wKENSPx,]|j(?=[wS]))*"
)
_FORMS = {  # A wording has the first of these that fits.
    "remark": r"\]bo?(?:Of|[aT]?[w,]{0,2}(?:V|P(?![wKENS,]+h)))",
    "means": r"\]o?(?:C?bo?D[nt]|M)",
    "describes": r"\]o?(?:v|b?Gs?f)",
    "is_a_kind_that": rf"{_KIND}(?:[hGi]|ph|(?<=[wKS])E)",
    "is_a_kind_of": rf"{_KIND}[fIp]",
    "is_a": r"\](?:bo?[aTc]|WaT?)",
    "condition": r"(?:b|[Lt]n?)[aT]?\[\]x?(?:[fp][aT]?\w{1,2})?,?c|U\w?L.{1,6}b\[\]$",
    "is_called": r"(?:[bW]o?Ln?|U\w?L.{0,8}?)[aT]?\[",
    "called": r"Ln?[aT]?\[",
    "aside_that": rf"\][,:(-](?:hb)?[aT]?(?:{_WORD}|,){{1,5}}(?:h|ph|G)",
    "aside": r"\](?:[,:(-](?:[aT]|h?[bM]|c|r?[wE]{0,2}[SK][hf])|-w)",
    "other": "",
}
_SIGNS = {
    "opens": r"^[aT]?\[",
    "indefinite": r"a\[",
    "thin_after": rf"^[aT]?\[\](?!(?:.*?{_WORD}){{3}})",
    "lettered": r"^[jsip,]*T\w{0,2}x",
    "symbols": "x",
    "far_in": r"^.{16}.*\[",
    "ends": r"\]$",
    "names_another": r"\].*bo?L",
    "listed": r"\],?[aT]?\w{1,3},|,[jr]?[aT]?\[\],?[jr]",
    "in_hand": r"^.*H.*[bv].*\[|\].*H",
    "personal": "U",
    "past": "W",
}
_CUT_SHORT = re.compile(r"\][wKNS]")  # "…is called a prime ideal" doesn't define "prime".
_INSTANCE = re.compile(r"Hn[aT]?\[")  # "…such as water, a syrup that…"
_THIN = re.compile(rf"^(?!(?:.*?(?:{_WORD}|[hI])){{3}}.*\[)")  # "The set is called closed."
_ALSO = re.compile(r"\][,)]b[aT]")  # "A shell, also called a console, is a…"
_UNTELLING = frozenset({"remark", "cut_short", "circular", "instance"})
SHAPES = (
    *(x for x in _FORMS if x not in _UNTELLING),
    *_SIGNS,
    "thin",
    "a_name",
    "definite",
    "owned",
)

_forms, _signs = ({x: re.compile(y) for x, y in each.items()} for each in (_FORMS, _SIGNS))


def shapes_of(sentence: Sentence, slot: Slot, leans: bool) -> str:
    """The shapes that a sentence has at a slot, with spaces between them."""
    letters = "".join([_FINER.get(each, "s") for each in sentence.classes])
    spelt = f"{letters[: slot.first]}[]{letters[slot.rest :]}"
    form = next(name for name, shape in _forms.items() if shape.search(spelt))
    found = [form, *(name for name, sign in _signs.items() if sign.search(spelt))]
    if _INSTANCE.search(spelt):
        found.append("instance")
    if _CUT_SHORT.search(spelt) and form != "called":
        found.append("cut_short")
    told_later = form == "condition" or bool(_ALSO.search(spelt))
    if form in ("is_called", "called") and not (leans or told_later) and _THIN.match(spelt):
        found.append("thin")
    term = [each.lower() for each in sentence.tokens[slot.first : slot.end]]
    if slot.frame == "name" and [each.lower() for each in sentence.tokens[: len(term)]] == term:
        found.append("circular")
    if sentence.classes[slot.end - 1] == "Name":
        found.append("a_name")
    owner = letters[slot.end : slot.rest].lstrip("x")
    if slot.owned and not owner.startswith(("fa", "fT", "fx", "p")):
        found.append("owned")  # A bill of attainder is not what "bill" means.
    elif "T[" in spelt and slot.frame == "subject" and "fa" not in letters[slot.first : slot.rest]:
        found.append("definite")
    return " ".join(found)


def is_telling(shapes: str) -> bool:
    """False for the forms that are no definition, though they may still introduce their term."""
    return _UNTELLING.isdisjoint(shapes.split())

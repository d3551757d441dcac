"""Sentences that may say what a term is, each with the odds that its wording gives.

No list of concepts is needed, so what is found in a page holds whatever the domain's list becomes.
The odds come from a logistic regression on cues, which are the classes of the words around a term.
"""

from collections.abc import Iterator
from itertools import pairwise, repeat
from pathlib import Path
from typing import NamedTuple

from readladder.core.fitted import Weights, regressions
from readladder.text.definitions.patterns import patterns_of
from readladder.text.definitions.shapes import is_telling, shapes_of
from readladder.text.definitions.slots import Sentence, Slot
from readladder.text.languages import REFINED
from readladder.text.sentences import has_full_stop, sentence_starts
from readladder.text.tex.formulas import FORMULA

WEIGHTS = Path(__file__).with_name("wordings.json")
RECENT = 3000  # characters of earlier text that show whether a term is new

_FEWEST_WORDS, _LONGEST = 5, 420  # of a quotation; the second is in characters
_LEAST_ODDS = -1.5  # as a logarithm; what is less likely is not kept
_UNFITTED = 0.5  # taken from the odds in a language of which only a few words are known
_LEAST_NEAR = -2.8  # the same from a slot's nearest words alone, which spares the rest of the work
_DOUBTS = frozenset({"we", "you", "this", "there", "example", "was", "will", "year", "number"})
_LEANING = 10  # tokens, within which such a sentence comes to its name
_POINTING = frozenset({"this", "it"})


class Statement(NamedTuple):
    term: str  # as it is written
    start: int
    end: int
    odds: float  # their logarithm
    quotable: bool  # whether it may be a definition, and can be understood away from its page
    shapes: str  # from `shapes_of`


class Reading(NamedTuple):
    """A slot of a sentence, with all that the model knows of it."""

    term: str
    start: int
    end: int
    cues: list[str]
    shapes: str


def statements(
    text: str, language: str, earlier: str = "", weights: Weights | None = None
) -> Iterator[Statement]:
    """What a paragraph says of terms, after the `earlier` text of its page."""
    weights = weights or regressions(WEIGHTS)["wording"]
    doubt = 0 if language in REFINED else _UNFITTED
    best: dict[tuple[str, int, int], tuple[float, str]] = {}
    for term, start, end, cues, shapes in readings(text, language, earlier, weights):
        if (odds := _odds(weights, cues) - doubt) > best.get((term, start, end), [_LEAST_ODDS])[0]:
            best[term, start, end] = odds, shapes
    for (term, start, end), (odds, shapes) in best.items():
        quotable = is_telling(shapes) and is_quotable(text[start:end], language)
        yield Statement(term, start, end, round(odds, 2), quotable, shapes)


def readings(
    text: str, language: str, earlier: str = "", weights: Weights | None = None
) -> Iterator[Reading]:
    """Every slot or, with `weights`, those that have a chance.

    A sentence such as "This is called…" takes the one before.
    """
    # Masks and the breaks around displayed formulas keep their length, and so places stay the same.
    masked = FORMULA.sub(lambda formula: "0" * len(formula[0]), text).replace("\n\n", " 0")
    bounds = [0, *sentence_starts(text, language), len(text)]
    points_back = patterns_of(language).points_back.match
    for number, (start, end) in enumerate(pairwise(bounds)):
        said = masked[start:end].rstrip()
        if len(said) > _LONGEST or said.endswith("?"):
            continue
        sentence = Sentence.of(said, language)
        around = ["^", "^", "^", *sentence.classes, "$", "$", "$", "$"]
        for slot in sentence.slots():
            cues = _near_cues(around, sentence.letters, slot)
            if weights and _odds(weights, cues) < _LEAST_NEAR:
                continue
            term, back = " ".join(sentence.tokens[slot.first : slot.end]), 0
            if slot.frame == "name" and number and _leans(sentence, slot):
                back = 1 + bool(number > 1 and points_back(masked, bounds[number - 1]))
            first = bounds[number - back]
            before = (earlier + text[max(first - RECENT, 0) : first])[-RECENT:]
            shapes = shapes_of(sentence, slot, bool(back))
            cues += [*shapes.split(), *_far_cues(sentence, slot, back)]
            cues += _use_cues(term, sentence, slot, before)
            yield Reading(term, first, start + len(said), cues, shapes)


def is_quotable(text: str, language: str) -> bool:
    """Whether it is short, stands alone, and neither argues nor sets a task."""
    patterns = patterns_of(language)
    tells = not (patterns.argues.search(text) or patterns.task.match(text))
    return len(text) <= _LONGEST and tells and stands_alone(text, language)


def stands_alone(text: str, language: str) -> bool:
    """Whether a text is whole sentences that lean on nothing around them."""
    patterns = patterns_of(language)
    bare = patterns.see_also.sub("", FORMULA.sub("X", text))
    return (
        len(bare.split()) >= _FEWEST_WORDS
        and not bare.split()[0].islower()
        and bare.lstrip('"“”')[:1].isalpha()
        and (has_full_stop(text) or bare.endswith("\nX"))  # A displayed formula needs none.
        and bare.count("(") == bare.count(")")
        and not (patterns.points_back.match(bare) or patterns.broken.search(bare))
    )


def _odds(weights: Weights, cues: list[str]) -> float:
    return sum(map(weights.get, cues, repeat(0.0)), weights["bias"])


def _leans(sentence: Sentence, slot: Slot) -> bool:
    """As "This is called…" and "We call it…" do, on the sentence before."""
    classes = sentence.classes
    calls_it = any(
        one == "call" and two in (*_POINTING, "that") for one, two in pairwise(classes[:5])
    )
    return (calls_it or classes[0] in _POINTING) and slot.first <= _LEANING


def _near_cues(around: list[str], letters: str, slot: Slot) -> list[str]:
    """`around` has the sentence's classes, with three more before them."""
    frame, first, rest = slot.frame, slot.first + 3, slot.rest + 3
    article = around[first - 1] if around[first - 1] in ("a", "the", "its") else ""
    first -= bool(article)
    before, (one, two, three, four) = around[first - 1], around[rest : rest + 4]
    return [
        f"{frame} {article}_",
        f"{frame} {before} _",
        f"{frame} {around[first - 2]} {before} _",
        f"{frame} _ {one}",
        f"{frame} _ {one} {two}",
        f"{frame} {before} _ {one}",
        f"{frame} _ /{letters[slot.rest : slot.rest + 2]}/",
        f"{frame} _ /{letters[slot.rest : slot.rest + 4]}/",
        f"{frame} /{letters[max(slot.first - 2, 0) : slot.first]}/ _",
        f"{frame} _ . . {three}",
        f"{frame} _ . . . {four}",
        f"{frame} first {around[slot.first + 3]}",
    ]


def _far_cues(sentence: Sentence, slot: Slot, back: int) -> list[str]:
    classes, frame = sentence.classes, slot.frame
    # The account of a name stands before it, and that of any other term after it.
    account = classes[: slot.first] if frame == "name" else classes[slot.rest :]
    content = sentence.letters[: slot.first] if frame == "name" else sentence.letters[slot.rest :]
    return [
        f"{frame} opens with {classes[0]}",
        f"{frame} after {slot.first.bit_length()}",
        f"{frame} before {(len(classes) - slot.rest).bit_length()}",
        f"{frame} tells {content.count('w').bit_length()}{' and leans' * back}",
        f"{frame} skips {slot.rest > slot.end} {slot.owned} {classes[max(slot.first - 1, 0)]}",
        f"symbols {classes.count('symbol').bit_length()}",
        f"names {classes.count('Name').bit_length()}",
        *(f"tells of {each}" for each in set(account)),
        *(f"has {each}" for each in _DOUBTS.intersection(classes)),
    ]


def _use_cues(term: str, sentence: Sentence, slot: Slot, before: str) -> list[str]:
    """A term is defined where it is new. Once it is in use, "the product" is the one in hand."""
    bare, definite = term.lower().removesuffix("s"), sentence.classes[slot.first - 1] == "the"
    return [
        f"used {min(before.lower().count(bare).bit_length(), 3)}{' with the' * definite}",
        f"repeated {' '.join(sentence.tokens).lower().count(bare) > 1}",
        f"{slot.frame} of {min(slot.end - slot.first, 4)} words",
    ]

"""A text's hardest sentences, and where they stand in it."""

import re
from statistics import fmean

from readladder.ranker.models.features.lexical import information
from readladder.text.prose import Prose, punctuated
from readladder.text.tex.formulas import plain

NAMED = 3
_SHOWN_CHARACTERS = 600  # of a sentence
_MARKED_SHARE = 5  # At most one sentence in so many is marked,
_STANDS_OUT = 1.15  # and only if it asks this much more of a reader than the text's average one.
# They are the same however the text was tidied.
_LETTERS = re.compile(r"[A-Za-z0-9α-ωа-ик-я\u0627-\u064a\u0905-\u0928\u092a-\u0939\u0b95-\u0bb9]+")
_BEFORE, _AFTER = re.compile(r"\S{0,9}\Z"), re.compile(r"\S{0,9}")


def sentence_loads(prose: Prose) -> dict[str, float]:
    """What each different sentence asks of its reader, the hardest first. A transcript has none."""
    loads = {
        prose.sentences[number]: information(prose.sentence_words[number], prose.language)
        for number in punctuated(prose)
    }
    return dict(sorted(loads.items(), key=lambda each: -each[1]))


def hardest_sentences(loads: dict[str, float]) -> tuple[str, ...]:
    return tuple(
        text if len(text) <= _SHOWN_CHARACTERS else f"{text[: _SHOWN_CHARACTERS - 1]}…"
        for text in map(plain, list(loads)[:NAMED])
    )


def hard_places(loads: dict[str, float], text: str) -> tuple[tuple[int, int], ...]:
    """Where the sentences that stand out start and end in the text that they were read from."""
    least = _STANDS_OUT * fmean(loads.values() or [0])
    hard = [each for each in list(loads)[: len(loads) // _MARKED_SHARE + 1] if loads[each] > least]
    runs = list(_LETTERS.finditer(text))
    letters = "".join(run[0] for run in runs)
    place_of = [place for run in runs for place in range(*run.span())]
    places = []
    for wanted in filter(None, ("".join(_LETTERS.findall(sentence)) for sentence in hard)):
        for found in re.finditer(wanted, letters):
            start, end = place_of[found.start()], place_of[found.end() - 1] + 1
            # With the quotation marks, punctuation and accented letters at either end.
            before, after = _BEFORE.search(text, max(start - 9, 0), start), _AFTER.match(text, end)
            places.append((before.start() if before else start, after.end() if after else end))
    apart: list[tuple[int, int]] = []
    for start, end in sorted(places):
        if not apart or start >= apart[-1][1]:
            apart.append((start, end))
    return tuple(apart)

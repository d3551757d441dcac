"""Formulas and signs that can't be read with certainty. Each becomes one word, which is a picture.

An excerpt grows from what is in doubt, over the signs and short words that it touches.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from statistics import median

from readladder.core.page import GAP
from readladder.crawler.draft import BLANK
from readladder.crawler.formats.pdf.lines import MARKER
from readladder.crawler.formats.pdf.words import Box, Excerpt, Word
from readladder.text.frequency import zipf

Ink = Callable[[Word], Box]

_BUILT_UP = re.compile("[\u239b-\u23b7]|^[\u0300-\u036f]")  # a tall bracket's piece, or an overlay
_BIG_SIGNS = re.compile("cmex|extension|mathex|mt-?extra")  # fonts, whose signs hang from the line
_PLAIN_WORD = re.compile(r"[(“‘\"']*([^\W\d_]{2,}(?:[-'’][^\W\d_]+)*)[)”’\"'.,;:!?]*")
_EVERYDAY = 4.6  # Zipf: "is" and "the" are, and "dx" and "sin" aren't
_WITH_LIMITS = "∫∬∭∮∑∏⋃⋂"
_GROWING = f"{_WITH_LIMITS}()[]{{}}|‖⟨⟩√"
_OPENING = set("([{|√")
_LARGEST_MATRIX = 40  # words
RELATION = re.compile("[<>/→∞∈≤≥≠±×⋅·|]")
_NEAR = 7  # words, in the order of drawing
_AXIS = 0.27  # ems above the baseline, at which a formula is centred
_MOST = 300  # on a sheet; with more, it is shown whole


def with_excerpts(words: list[Word], seeds: Iterable[Box], ink: Ink) -> list[Word] | None:
    """The words with each excerpt in place of those that it shows, or None if there are too many.

    `seeds` are drawn marks that belong to a formula.
    """
    doubted = [e for e in words if e.unsure or is_built_up(e) or _is_tall(e, ink)]
    for each in doubted:  # A wide accent is drawn far from its own baseline.
        each.ink = ink(each)
    pending = [*map(ink, doubted), *_stacked(words, ink), *_bracketed(words, ink), *seeds]
    if len(pending) > _MOST * 3:
        return None
    found: list[Word] = []
    for box in pending:
        if not any(each.ink and each.ink.holds(box) for each in found):
            members, box = _grown(box, words, ink)
            if members:
                found.append(excerpt := _excerpt(members, box, words))
                words = [excerpt if e is members[0] else e for e in words if e not in members[1:]]
    return words if len(found) <= _MOST else None


def plain_words(words: Iterable[Word]) -> str:
    """Those that are surely words. A number or a letter means nothing without its formula."""
    texts = (
        each.excerpt.words if each.excerpt else each.text.strip("(),.;:") * is_plain(each)
        for each in words
    )
    return " ".join(filter(None, texts))


def is_built_up(word: Word) -> bool:
    return bool(_BUILT_UP.search(word.text) or _BIG_SIGNS.search(word.font))


def is_plain(word: Word) -> bool:
    found = None if word.unsure or is_built_up(word) else _PLAIN_WORD.fullmatch(word.text)
    return bool(found and (len(found[1]) > 3 or zipf(found[1], "en") > _EVERYDAY))


def _is_tall(word: Word, ink: Ink) -> bool:
    """Whether it is a sign that takes limits, or a bracket that has grown around several lines."""
    if len(word.text) > 2 or word.text[0] not in _GROWING:
        return False
    return word.text[0] in _WITH_LIMITS or ink(word).height > 1.4 * word.size


def _bracketed(words: list[Word], ink: Ink) -> Iterator[Box]:
    """What follows a bracket or a root that is level with nothing beside it, up to its partner.

    Such a one is built of pieces, of which the file names only the first.
    """
    for at, sign in enumerate(words[:-1]):
        if sign.text not in _OPENING or not 0 <= words[at + 1].left - sign.left < sign.size:
            continue
        beside = words[max(at - 1, 0) : at] + words[at + 1 : at + _NEAR]
        level = [e for e in beside if abs(e.baseline - sign.baseline) < 0.1 * sign.size]
        if all(e.ink or e.text in _GROWING for e in level) and not is_plain(words[at + 1]):
            rest = words[at + 1 : at + _LARGEST_MATRIX]
            ends = (n for n, e in enumerate(rest) if e.baseline == sign.baseline)
            end = next((n for n in ends if rest[n].text in _GROWING), 0)
            yield Box.around(map(ink, [sign, *rest[: end + 1]]))


def _stacked(words: list[Word], ink: Ink) -> Iterator[Box]:
    """Signs that stand over each other and are no lines of text: limits, or a power and an index.

    They are drawn close after each other, and are in small type or closer than lines are.
    """
    usual = median(word.size for word in words) if words else 0
    for at, a in enumerate(words):
        if RELATION.search(a.text) and at and _is_beside_script(a, words[max(at - 3, 0) : at]):
            yield ink(a)
        for b in words[at + 1 : at + _NEAR]:
            if b.right < a.left - a.size and b.baseline < a.baseline - b.size and is_plain(b):
                break  # The next line of text has begun.
            if b.left > a.right - 1 or a.left > b.right - 1 or a.text == b.text == BLANK:
                continue
            if a.fixed and b.fixed:  # Lines of code may be set close.
                continue
            small, large = sorted((a.size, b.size))
            rise = abs(a.baseline - b.baseline) / large
            if not 0.1 < rise < 4 or large > 2.1 * small:
                continue
            centred = small < 0.9 * large and abs(a.left + a.right - b.left - b.right) < 1
            if not centred and (is_plain(a) or is_plain(b)):  # "max" may have a limit.
                continue
            before = words[max(at - _NEAR, 0) : at]
            is_script = small < 0.9 * min(max(e.size for e in (*before, a, b)), usual)
            lower, upper = sorted((ink(a), ink(b)), key=lambda box: box.bottom)
            reach = 0.6 if is_script else 0.2 * (is_built_up(a) or is_built_up(b))
            touch = upper.bottom - lower.top < reach * small
            if (touch or rise < 0.7) and (is_script or a.text != b.text):
                yield lower.joined(upper)


def _is_beside_script(sign: Word, before: list[Word]) -> bool:
    """Whether the sign is part of a power or an index, where no small character stands for it."""
    base = max(before, key=lambda word: word.size)
    return (
        sign.size < 0.9 * base.size and 0.1 < abs(sign.baseline - base.baseline) / base.size < 0.6
    )


def _grown(box: Box, words: list[Word], ink: Ink) -> tuple[list[Word], Box]:
    members: set[Word] = set()
    while new := [each for each in words if each not in members and _belongs(each, box)]:
        members.update(new)
        for each in new:
            box = box.joined(ink(each))
    return [each for each in words if each in members], box


def _belongs(word: Word, box: Box) -> bool:
    middle = (word.ink.bottom + word.ink.top) / 2 if word.ink else word.baseline + _AXIS * word.size
    across = max(box.left - word.right, word.left - box.right) / word.size
    up = max(box.bottom - middle, middle - box.top) / word.size
    if word.ink and word.ink.shared(box).area:
        return True
    if (
        up < 0
        and across < 2.5
        and box.height > 2.5 * word.size
        and abs(2 * middle - box.bottom - box.top) > word.size
    ):
        return True  # It is on one of a tall formula's own lines, as a case's condition is.
    if across > 1.3 or up > 0.3:
        return False
    if across < -0.1 and up < (0.3 if word.unsure else 0):
        return True
    numbered = word.right < box.left and (marker := MARKER.fullmatch(word.text)) and marker[1]
    if is_plain(word) or numbered or word.text[0] in "•_":
        return False
    # In a tall formula, such as a matrix, the columns stand apart.
    return across < 0.45 or box.height > 2 * word.size


def _excerpt(members: list[Word], box: Box, words: list[Word]) -> Word:
    """It stands on the line of the nearest word beside it, and keeps its sentence's stop."""
    last, first = max(members, key=lambda each: each.right), min(members, key=lambda e: e.left)
    beside = [e for e in words if box.bottom - 1 < e.baseline + _AXIS * e.size < box.top + 1]
    beside = [e for e in beside if max(box.left - e.right, e.left - box.right) < 2 * e.size]
    middle, size = (box.bottom + box.top) / 2, max(each.size for each in beside or members)
    model = min(
        [each for each in beside if each.size > 0.8 * size] or members,
        key=lambda e: (
            not is_plain(e),
            abs(e.order - members[0].order)
            if is_plain(e)
            else abs(e.baseline + _AXIS * e.size - middle),
        ),
    )
    stop, right = "", box.right
    if last.excerpt:
        stop = last.text.removeprefix(GAP)
    elif last.text[-1] in ".,;:?" and not last.text.endswith(last.unmapped or " ") and last.starts:
        stop, right = last.text[-1], last.starts[-1]
    # A bracket that is stretched around a fraction is set in huge type.
    usual = min(model.size, max((e.size for e in members if e.text.isalnum()), default=model.size))
    axis = model.baseline + _AXIS * model.size
    reach = max(box.top - axis, axis - box.bottom, model.size / 2) + 0.5
    shown = Box(
        box.left - 0.5,
        axis - reach,
        last.excerpt.box.right if last.excerpt else right,
        axis + reach,
    )
    return Word(
        GAP + stop, box.left, box.right, model.baseline, model.size, model.bold, first.spaced,
        members[0].order, ink=box, excerpt=Excerpt(shown, box, plain_words(members), usual),
    )  # fmt: skip

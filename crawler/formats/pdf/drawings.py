"""What drawn marks and large initials do to the words beside them."""

from bisect import bisect
from itertools import pairwise

from readladder.crawler.draft import BLANK, END_STRUCK, STRUCK
from readladder.crawler.formats.pdf.excerpts import Ink, is_plain
from readladder.crawler.formats.pdf.lines import line_of
from readladder.crawler.formats.pdf.words import Box, Word
from readladder.text.frequency import zipf
from readladder.text.scripts import barred, fraction

_MOST_MARKS = 2000  # A sheet with more holds a drawing.
_REACH = 30  # points above and below a mark, within which words may belong to it


def words_as_seen(drawn: list[Word], marks: list[Box], ink: Ink) -> tuple[list[Word], list[Box]]:
    """With what is struck out marked, and plain fractions, blanks, bullets and drop caps as text.

    The boxes are those of the other bars that belong to a formula, with what they join.
    """
    words = sorted(drawn, key=lambda word: word.baseline)
    baselines = [word.baseline for word in words]
    marks, blanks, seeds = marks * (len(marks) <= _MOST_MARKS), list[Word](), list[Box]()
    for mark in sorted(marks, key=lambda mark: mark.width):  # inner bars first
        height = (mark.bottom + mark.top) / 2
        near = words[bisect(baselines, height - _REACH) : bisect(baselines, height + _REACH)]
        near = [word for word in near if word.text]
        if mark.width < 1.5 * mark.height:
            _add_bullet(mark, height, near)
            continue
        _strike_out(mark, height, near)
        near = [word for word in near if word.text]
        level = [each for each in marks if abs(each.top - mark.top) < 0.5 and each is not mark]
        if _join_fraction(mark, height, _off_next_bars(mark, level, near), ink):
            continue
        if joined := _under_root(mark, height, near, ink) or _stacked_on(mark, height, near):
            seeds.append(Box.around([mark, *map(ink, joined)]))
        elif not (_underline(mark, height, near) or _is_border(mark, level)):
            if under := _fitting(mark, near, height, -1.05, -0.5):
                _add_bar(mark, under)
            else:
                blanks += _blank(mark, height, near)
    _join_drop_caps(drawn)
    seen = sorted([*drawn, *blanks], key=lambda word: (word.order, word.left))
    return [word for word in seen if word.text], seeds


def _add_bullet(dot: Box, height: float, near: list[Word]) -> None:
    beside = [word for word in near if 0.1 < (height - word.baseline) / word.size < 0.6]
    after = [word for word in beside if 0 < word.left - dot.right < 1.5 * word.size]
    before = [
        word for word in beside if word.left < dot.right and dot.left - word.right < word.size
    ]
    if after and not before:
        word = min(after, key=lambda each: each.left)
        if 0.2 < (dot.right - dot.left) / word.size < 0.6 and not word.text.startswith("•"):
            word.text, word.left = f"• {word.text}", dot.left


def _strike_out(rule: Box, height: float, near: list[Word]) -> None:
    """A stroke begins and ends with its words. A chart's grid line runs on past them."""
    level = (word for word in near if 0.18 < (height - word.baseline) / word.size < 0.45)
    crossed = {word: at for word in level if (at := _letters_along(rule, word))}
    if not crossed:
        return
    left = min(word.starts[at[0]] for word, at in crossed.items())
    right = max([*word.starts, word.right][at[-1] + 1] for word, at in crossed.items())
    if max(left - rule.left, rule.right - right) <= 0.6 * next(iter(crossed)).size:
        for word, at in crossed.items():
            if STRUCK not in word.text:  # A double stroke is two rules.
                text, first, end = word.text, at[0], at[-1] + 1
                word.text = f"{text[:first]}{STRUCK}{text[first:end]}{END_STRUCK}{text[end:]}"


def _off_next_bars(bar: Box, level: list[Box], near: list[Word]) -> list[Word]:
    """Without the rows of a fraction that stands right beside this one."""
    bars = [each for each in level if 1 < max(bar.left - each.right, each.left - bar.right) < 5]
    return [w for w in near if w.ink or not any(e.left < w.left < w.right < e.right for e in bars)]


def _join_fraction(bar: Box, height: float, near: list[Word], ink: Ink) -> bool:
    """A bar is as wide as the wider of the two rows that are centred on it."""
    close = [w for w in near if w.text and bar.left - w.right < 0.45 * w.size > w.left - bar.right]
    rows = []
    for low, high in ((0, 0.95), (-1.3, -0.3)):
        side = [word for word in close if low < (word.baseline - height) / word.size < high]
        inside = [w for w in side if w.left > bar.left - 2 and w.right < bar.right + 2]
        nearest = min((word.baseline for word in inside), key=lambda y: abs(y - height), default=0)
        row = [
            w for w in side if abs(w.baseline - nearest) < (0.5 if w in inside else 0.1) * w.size
        ]
        if not 0 < len(row) < 30:
            return False
        line = line_of(row)
        if abs(line.left + line.right - bar.left - bar.right) > 0.3 * line.size:
            return False
        rows.append(line)
    above, below = rows
    parts = above.words + below.words
    beside = [w for w in near if w not in parts and 0.1 < (height - w.baseline) / w.size < 0.45]
    model = min(beside, key=lambda word: abs(word.left - bar.left), default=None)
    in_line = (
        model and min(abs(model.left - bar.right), abs(bar.left - model.right)) < 2 * model.size
    )
    if _overhang(bar, parts) > 0.25 or (above.baseline - height < 0.3 * above.size and not in_line):
        return False  # a table's border, or an underline
    touching = [w for w in near if w not in parts and abs(w.baseline - height) < 1.2 * w.size]
    touching = [
        w for w in touching if -1 < max(bar.left - w.right, w.left - bar.right) < w.size / 3
    ]
    # One that holds more than a line, has a power, or is one, is left to a picture.
    intricate = any(word.unsure or word.ink or {"√", STRUCK} & {*word.text} for word in parts)
    intricate |= any(w not in beside and w.size < 0.9 * model.size for w in touching if model)
    intricate |= any(
        word.size < 0.9 * row.size and abs(word.baseline - row.baseline) < 0.07 * row.size
        for row in rows
        for word in row.words
    )  # It may be an index.
    first, bounds = min(above.words, key=lambda e: e.order), Box.around([bar, *map(ink, parts)])
    first.unsure = intricate or "\\" in above.text + below.text or bool(touching and not in_line)
    for word in parts:
        word.text = ""
    first.size, first.ink = model.size if model else first.size, bounds
    first.baseline = model.baseline if model else height - first.size / 4
    # "1/2 x" and "3 ÷ 1/2" may be misread, but not "2 1/2", "= 1/2" or "is 1/2 of".
    factors = (w for w in beside if max(bar.left - w.right, w.left - bar.right) < 0.6 * w.size)
    has_factor = any(
        (w.left > bar.left and w.text[0] not in ".,;:?=+−-–<>×") or w.text[-1] in "/÷)√"
        for w in factors
        if not is_plain(w) or (not w.spaced and 0 <= w.left - bar.right < w.size / 4)  # as in ½at²
    )
    is_number = above.text.isdecimal() and below.text.isdecimal()
    first.text = fraction(above.text, below.text, alone=is_number and not has_factor)
    first.left, first.right, first.spaced = bar.left, bar.right, True
    del first.starts[:]
    return True


def _under_root(bar: Box, height: float, near: list[Word], ink: Ink) -> list[Word]:
    """A root sign that the bar starts at, and what stands under the bar."""
    named = (w for w in near if not {*"√∛∜"}.isdisjoint(w.text))
    signs = [w for w in named if w.left < bar.left < w.right + 2]  # It may touch what it covers.
    signs += (w for w in near if w.unsure and abs(w.right - bar.left) < 2)
    signs = [word for word in signs if abs(ink(word).top - height) < word.size / 3]
    under = [w for w in near if bar.left + 1 < w.right and w.left < bar.right - 1]
    foot = min((ink(sign).bottom for sign in signs), default=height)
    under = [w for w in under if foot - w.size / 4 < w.baseline < height]
    return signs + under if signs and under else []


def _stacked_on(bar: Box, height: float, near: list[Word]) -> list[Word]:
    """The words above and below a bar that is in a line or fits them, as no table's border does."""
    inside = [w for w in near if bar.left - 2 < w.left and w.right < bar.right + 2]
    above = [w for w in inside if 0 < w.baseline - height < 1.2 * w.size]
    below = [w for w in inside if 0.3 * w.size < height - w.baseline < 1.5 * w.size]
    above, below = _nearest_row(above, height), _nearest_row(below, height)
    beside = (w for w in near if 0.1 < (height - w.baseline) / w.size < 0.45)
    in_line = any(0 < max(bar.left - w.right, w.left - bar.right) < 0.8 * w.size for w in beside)
    outside = [w for w in near if 0 < max(bar.left - w.right, w.left - bar.right) < 0.5 * w.size]
    lines = {(round(word.baseline), word.size) for word in outside}  # that run on past the bar
    if not (above and below) or any((round(w.baseline), w.size) in lines for w in above + below):
        return []
    clear = all(word.baseline - height > 0.25 * word.size for word in above)  # unlike an underline
    return above + below if in_line or (clear and _overhang(bar, above + below) < 0.25) else []


def _nearest_row(words: list[Word], height: float) -> list[Word]:
    """Beyond it, the text's next line may pass within reach of a small fraction."""
    nearest = min((abs(word.baseline - height) for word in words), default=0)
    return [word for word in words if abs(word.baseline - height) < nearest + 0.7 * word.size]


def _fitting(rule: Box, near: list[Word], height: float, low: float, high: float) -> list[Word]:
    """The words so many ems above the rule, if it begins and ends with their letters."""
    level = (word for word in near if low < (word.baseline - height) / word.size < high)
    along = {word: at for word in level if (at := _letters_along(rule, word))}
    left = min((word.starts[at[0]] for word, at in along.items()), default=0)
    right = max(([*word.starts, word.right][at[-1] + 1] for word, at in along.items()), default=0)
    slack = max(abs(left - rule.left), abs(right - rule.right))
    return [word for word in along if slack < (0.4 if high > 0 else 0.15) * word.size]


def _underline(rule: Box, height: float, near: list[Word]) -> bool:
    for word in (on := _fitting(rule, near, height, -0.05, 0.4)):
        word.underlined = True
    return bool(on)


def _is_border(rule: Box, level: list[Box]) -> bool:
    """Whether another rule at its level carries it on, as from cell to cell."""
    return any(-2 < max(rule.left - e.right, e.left - rule.right) < 2 for e in level)


def _blank(rule: Box, height: float, near: list[Word]) -> list[Word]:
    """A line to write on, if the rule lies at the foot of a line of words and next to one."""
    level = [word for word in near if -0.1 < (word.baseline - height) / word.size < 0.35]
    gaps = {word: max(rule.left - word.right, word.left - rule.right) / word.size for word in level}
    beside = [word for word, gap in gaps.items() if -0.3 < gap < 1.5 and rule.width > word.size]
    if any(gap < -0.3 for gap in gaps.values()):  # Something is written on it.
        return []
    if not (word := min(beside, key=lambda e: (e.left > rule.left, gaps[e]), default=None)):
        return []
    blank = Word(
        BLANK, rule.left, rule.right, word.baseline, word.size, word.bold, True, word.order
    )
    blank.ink = rule._replace(top=word.baseline + word.size / 2)  # It has no letters to measure.
    return [blank]


def _add_bar(rule: Box, under: list[Word]) -> None:
    """A line over a few letters is kept in the text, and one over more is left to a picture."""
    word, at = under[0], _letters_along(rule, under[0])
    if under[1:] or len(at) > 6 or word.unsure or STRUCK in word.text:
        for word in under:
            word.unsure |= not is_plain(word) and rule.width < 8 * word.size
    else:
        first, end = at[0], at[-1] + 1
        word.text = word.text[:first] + barred(word.text[first:end]) + word.text[end:]


def _letters_along(rule: Box, word: Word) -> list[int]:
    edges = enumerate(pairwise([*word.starts, word.right]))
    return [at for at, (left, right) in edges if rule.left < (left + right) / 2 < rule.right]


def _overhang(rule: Box, words: list[Word]) -> float:
    """How far, in ems, the rule's ends are from those of the words."""
    left, right = min(word.left for word in words), max(word.right for word in words)
    return max(abs(left - rule.left), abs(right - rule.right)) / words[0].size


def _join_drop_caps(words: list[Word]) -> None:
    smallest = min((word.size for word in words), default=0)
    for cap in [word for word in words if word.size > 1.8 * smallest and len(word.text) < 3]:
        letter = cap.text.lstrip("“‘\"'")
        if len(letter) != 1 or not letter.isupper():
            continue
        beside = [
            word
            for word in words
            if word.text
            and word is not cap
            and -0.2 * cap.size < word.left - cap.right < 1.2 * word.size
            and -1 < word.baseline - cap.baseline < 0.85 * cap.size
        ]
        first = max(beside, key=lambda word: (round(word.baseline), -word.left), default=None)
        if first and cap.size > 1.8 * first.size and not first.text.istitle():
            rest = first.text.strip(".,;:")
            # "A" and "I" are words too: "A circle", but "A" and "bout".
            apart = letter in "AIO" and zipf(rest, "en") > zipf(letter + rest, "en") + 1
            first.text, cap.text = cap.text + " " * apart + first.text, ""

"""What drawn marks and large initials do to the words beside them."""

from bisect import bisect
from itertools import pairwise

from readladder.crawler.formats.pdf.hyphens import frequency
from readladder.crawler.formats.pdf.lines import line_of
from readladder.crawler.formats.pdf.words import Box, Sheet, Word
from readladder.text.scripts import barred, fraction, rooted, shifted

_MOST_MARKS = 2000  # A sheet with more holds a drawing.
_REACH = 30  # points above and below a mark, within which words may belong to it


def words_as_seen(sheet: Sheet) -> list[Word]:
    """Without what is struck out, and with fractions, bullets and drop caps as text."""
    words = sorted(sheet.words, key=lambda word: word.baseline)
    baselines = [word.baseline for word in words]
    marks = sheet.marks if len(sheet.marks) <= _MOST_MARKS else []
    for mark in sorted(marks, key=lambda mark: mark.right - mark.left):  # inner bars first
        height = (mark.bottom + mark.top) / 2
        near = words[bisect(baselines, height - _REACH) : bisect(baselines, height + _REACH)]
        near = [word for word in near if word.text]
        if mark.right - mark.left < 1.5 * (mark.top - mark.bottom):
            _add_bullet(mark, height, near)
        else:
            _strike_out(mark, height, near)
            if not (_join_root(mark, height, near) or _join_fraction(mark, height, near)):
                _add_bar(mark, height, near)
    _join_drop_caps(sheet.words)
    return [word for word in sheet.words if word.text]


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
            word.text = word.text[: at[0]] + word.text[at[-1] + 1 :]
            del word.starts[at[0] : at[-1] + 1]


def _join_fraction(bar: Box, height: float, near: list[Word]) -> bool:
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
    for word in parts:
        word.text = ""
    first = min(above.words, key=lambda word: word.order)
    first.size = model.size if model else first.size
    first.baseline = model.baseline if model else height - first.size / 4
    first.text = fraction(above.text, below.text, alone=True)
    first.left, first.right, first.spaced = bar.left, bar.right, True
    return True


def _join_root(bar: Box, height: float, near: list[Word]) -> bool:
    """TeX hangs a root sign from its bar, far above the line."""
    sign = next((w for w in near if w.text == "√" and abs(w.right - bar.left) < 2), None)
    under = [w for w in near if w.text and bar.left - 1 < w.left < w.right < bar.right + 1]
    under = [w for w in under if w is not sign and 0 < height - w.baseline < 1.6 * w.size]
    if sign and under:
        line = line_of(under)
        index = [w for w in near if sign.left < w.right < sign.right and w.size < 0.8 * line.size]
        index = [w for w in index if line.baseline < w.baseline < height]
        root = shifted("".join(word.text for word in index), raised=True) + "√"
        for word in (sign, *index, *under):
            word.text = ""
        first = line.words[0]
        first.text, first.left, first.right = root + rooted(line.text), sign.left, bar.right
    return bool(sign and under)


def _add_bar(rule: Box, height: float, near: list[Word]) -> None:
    """A line over a few letters, as wide as they are, and under none."""
    across = [w for w in near if w.text and w.left < rule.right and rule.left < w.right]
    if any(-0.1 < (word.baseline - height) / word.size < 0.45 for word in across):
        return
    for word in across:
        at = _letters_along(rule, word) if 0.5 < (height - word.baseline) / word.size < 1.05 else []
        if 0 < len(at) < 7:
            first, end, edges = at[0], at[-1] + 1, [*word.starts, word.right]
            if max(abs(edges[first] - rule.left), abs(edges[end] - rule.right)) < 0.12 * word.size:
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
            apart = letter in "AIO" and frequency(rest) > frequency(letter + rest) + 1
            first.text, cap.text = cap.text + " " * apart + first.text, ""

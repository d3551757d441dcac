"""Signs that touch a word and are not level with it, which would else become a line of their own.

How high a power stands depends on the font, and it may be drawn long after its base, so only the
places count here.
"""

from collections.abc import Iterator

import numpy as np

from readladder.crawler.formats.pdf.excerpts import RELATION, Ink, is_built_up, is_plain
from readladder.crawler.formats.pdf.lines import LEVEL
from readladder.crawler.formats.pdf.words import Box, Word

_TOUCH = 0.3  # ems
_USUAL, _HIGHEST = 0.45, 1.1  # ems by which a power is raised


def settle_powers(
    words: list[Word], seeds: list[Box], ink: Ink
) -> tuple[dict[Word, Word], dict[Word, Box]]:
    """Lower each high power to the usual height, but for those in the `seeds` of excerpts.

    Returns the base of each power and index, and each sign in doubt with a box around its base.
    """
    places = [(e.left, e.right, e.baseline, e.size, e.order, e.last) for e in words]
    left, right, baseline, size, order, last = np.reshape(places, (-1, 6)).T
    hanging = np.array([is_built_up(each) for each in words], bool)  # far from their baselines
    bases, doubts, taken = dict[Word, Word](), dict[Word, Box](), set[Word]()
    for run in sorted(_runs(words), key=lambda run: -run[0].size):
        first = run[0]
        if any(is_built_up(each) or (len(each.text) > 3 and is_plain(each)) for each in run):
            continue
        rise = (first.baseline - baseline) / size
        smaller = (first.size < 0.9 * size) & (size < 2.1 * first.size)
        follows = abs(first.left - right) < _TOUCH * size
        scripted = follows & smaller & ~hanging & (rise > -LEVEL) & (rise < _HIGHEST)
        # A word of the line above or below may end at the same place, but is drawn at another time.
        in_turn = np.minimum(abs(first.order - last), abs(order - run[-1].last)) < 4
        gap = np.minimum(abs(first.left - right), abs(run[-1].right - left)) / size
        adrift = (in_turn & (gap < 2 * _TOUCH)) | (smaller & (rise > 0) & (gap < _TOUCH))
        adrift &= (abs(rise) >= LEVEL) & (abs(rise) < 0.9) & ~hanging
        adrift &= (first.size < 1.1 * size) & (size < 2.1 * first.size)
        near = np.flatnonzero(scripted if scripted.any() else adrift)
        if not len(near) or any(seed.centres(ink(first)) for seed in seeds):
            continue
        base = words[at := min(near, key=lambda n: (not in_turn[n], abs(rise[n])))]
        is_level = -0.07 < rise[at] < 0.15
        is_simple = not (first.ink or base in taken or any(RELATION.fullmatch(e.text) for e in run))
        if scripted[at] and is_simple and not is_level:
            taken.add(base)
            for word in run:
                word.baseline = base.baseline + min(float(rise[at]), _USUAL) * base.size
                bases[word] = base
        elif not is_level or (not first.ink and _may_be_index(run, base)):
            doubts[first] = Box.around(map(ink, [base, *run]))
    return bases, doubts


def _may_be_index(run: list[Word], base: Word) -> bool:
    """Small capitals and stops stand on the line too."""
    text = "".join(word.text for word in run)
    return text[0].isalnum() and not (text.isupper() and base.text.isupper() and len(text) > 1)


def _runs(words: list[Word]) -> Iterator[list[Word]]:
    """Words of one size that follow each other on one baseline."""
    run: list[Word] = []
    for word in words:
        last = run[-1] if run else word
        level = word.size == last.size and abs(word.baseline - last.baseline) < 0.1 * word.size
        if run and not (level and -word.size < word.left - last.right < 0.6 * word.size):
            yield run
            run = []
        run.append(word)
    yield from [run] * bool(run)

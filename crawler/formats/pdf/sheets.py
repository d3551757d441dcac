"""A PDF's page as a sheet: the words that it shows, its excerpts and its figures."""

from contextlib import closing
from itertools import pairwise
from typing import Any

from readladder.crawler.formats.pdf.drawings import words_as_seen
from readladder.crawler.formats.pdf.excerpts import Ink, with_excerpts
from readladder.crawler.formats.pdf.figures import SMALLEST, figures_of
from readladder.crawler.formats.pdf.legibility import mark_unsure
from readladder.crawler.formats.pdf.objects import THIN, Drawn, drawn_on
from readladder.crawler.formats.pdf.powers import settle_powers
from readladder.crawler.formats.pdf.unseen import unseen_words
from readladder.crawler.formats.pdf.words import Box, Figure, Sheet, Word, with_accents, words_on

_STAMP = 5  # words: a scanner's stamp or a page number is no text
_GARBLED = 0.3  # of the letters; with more in doubt, a sheet is shown whole
_OUTLINES = 100  # shapes on a sheet with no words, which may be its letters


def sheet_of(page: Any) -> Sheet:
    box = Box(*page.get_bbox())
    drawn = list(drawn_on(page))
    with closing(page.get_textpage()) as letters:
        found = list(words_on(letters, box))
        places = [range(word.order, word.last + 1) for _, word in found]
        unseen, is_layer = unseen_words(page, letters, places, drawn)
        directions: dict[complex, list[Word]] = {}
        for (turn, word), place in zip(found, places, strict=True):
            if place not in unseen:
                directions.setdefault(turn, []).append(word)
        main = max(directions, key=lambda turn: len(directions[turn]), default=1)
        words = with_accents(directions.pop(main, []))
        turned = list(map(with_accents, directions.values()))
        for each in (words, *turned):
            mark_unsure(each)
        turned = [[word for word in each if not word.unsure] for each in turned]

        def ink(word: Word) -> Box:
            if word.ink:
                return word.ink
            own = (Box(*letters.get_charbox(at)) for at in range(word.order, word.last + 1))
            return Box.around(own).turned(main)

        shapes = [each._replace(box=each.box.turned(main)) for each in drawn if not each.is_text]
        box = box.turned(main)
        whole = [Figure(box, [], (), raster=True)]
        if _is_garbled(words) or _is_scan(words, shapes, box):
            return Sheet(box, [], [], [], whole, main, is_scan=True, is_garbled=_is_garbled(words))
        if is_layer:
            return Sheet(box, [e for e in words if not e.unsure], [], [], whole, main, True)
        figures = list(figures_of(shapes, words, box))
        labels = {word for each in figures for word in each.labels}
        figures = [
            each._replace(labels=each.labels + _within(each.box, turned, ink)) for each in figures
        ]
        shapes = [e for e in shapes if not any(f.labels and f.box.holds(e.box) for f in figures)]
        marks = [each.box for each in shapes if _is_mark(each.box)]
        text, seeds = words_as_seen([each for each in words if each not in labels], marks, ink)
        seeds += (each.box for each in shapes if _is_sign(each, figures, text))
        bases, doubts = settle_powers(text, seeds, ink)
        shown = with_excerpts(text, seeds, ink)
        if shown and (left := [doubts[each] for each in shown if each in doubts]):
            shown = with_excerpts(shown, left, ink)
        if shown is None:
            return Sheet(box, [], [], [], whole, main, is_scan=True)
    _fence(shown, [each.box for each in shapes if each.box.width < THIN < each.box.height / 2])
    for script, base in bases.items():  # It is read with its base, whenever it was drawn.
        script.order = base.order
    in_order = sorted([*shown, *labels], key=lambda word: word.order)
    return Sheet(box, in_order, marks, turned, figures, main)


def _is_garbled(words: list[Word]) -> bool:
    letters = sum(len(word.text) for word in words)
    return sum(len(word.text) for word in words if word.unsure) > max(_GARBLED * letters, 20)


def _is_scan(words: list[Word], shapes: list[Drawn], sheet: Box) -> bool:
    """Whether it has nothing to read but its picture."""
    pictured = sum(each.box.area for each in shapes if each.is_picture) > sheet.area / 2
    return (pictured and len(words) <= _STAMP) or (not words and len(shapes) > _OUTLINES)


def _within(box: Box, turned: list[list[Word]], ink: Ink) -> list[Word]:
    """Text on its side, in or beside a figure, names an axis."""
    return [word for each in turned for word in each if box.centres(ink(word))]


def _is_mark(box: Box) -> bool:
    """A level rule or a small dot: a border, a fraction's bar, a stroke through text, a bullet."""
    return box.width > 0 and (
        box.height < THIN or (box.height < 12 and abs(box.width - box.height) < 1)
    )


def _is_sign(shape: Drawn, figures: list[Figure], words: list[Word]) -> bool:
    """Whether it is small and dark, as a drawn root, arrow or bracket is, or a picture of one."""
    box = shape.box
    if box.height > SMALLEST or shape.is_thin or any(each.box.holds(box) for each in figures):
        return False
    if shape.is_picture:
        level = (word for word in words if box.bottom < word.baseline < box.top)
        return box.width > 1.3 * box.height and not any(
            box.left < e.right and e.left < box.right for e in level
        )
    pale = (fill := shape.fill) and min(fill[:3]) > 100
    return not (pale or _is_mark(box)) and box.width < 4 * SMALLEST and shape.is_oblique


def _fence(words: list[Word], rules: list[Box]) -> None:
    """Note the words that an upright rule parts from the one before."""
    for before, word in pairwise(words) if 0 < len(rules) < 500 else ():
        word.fenced = word.left - before.right > word.size / 3 and any(
            before.right - 1 < e.left < word.left and e.bottom < word.baseline < e.top
            for e in rules
        )

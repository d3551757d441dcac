"""A sheet's words and drawn marks, each with its place."""

import cmath
import ctypes
import math
import unicodedata
from array import array
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from pypdfium2 import raw

from readladder.crawler.formats.pdf.unseen import unseen_words
from readladder.text.symbol_font import in_unicode

SPACE = 0.15  # ems: a wider gap parts two words

_LIGATURES = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
_LINE_END_HYPHENS = dict.fromkeys((0x02, 0xFFFE, 0xAD, 0x2010), "-")
_CHARACTERS = _LIGATURES | _LINE_END_HYPHENS
# Some of TeX's fonts don't say what their codes stand for, and its bitmap fonts have no name.
_TEX_FONTS = {
    "cmex": dict(zip("RZPXQYpqrs", "∫∫∑∑∏∏√√√√", strict=True)),
    "cmsy": {"7": ""},  # the stem of ↦
    "": dict(zip("\x1b\x1c\x1d\x1e\x1f", ("ff", "fi", "fl", "ffi", "ffl"), strict=True))
    | dict(zip("\x10\x11\x15\x16\x88", "“”–—•", strict=True)),
}
_TEX_CODES = set[str]().union(*_TEX_FONTS.values())
# TeX and older programs draw an accent and its letter apart, one over the other.
_ACCENTS = dict(
    zip(
        "`´ˆ^˜~¯˘˙¨˚˝ˇ¸˛\u20d7",
        "\u0300\u0301\u0302\u0302\u0303\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328\u20d7",
        strict=True,
    )
)
_HEAVY = ("bold", "black", "heavy", "demi", "cmbx", "sfbx", "-medi")


@dataclass(slots=True, eq=False)
class Word:
    """Letters of one size on one baseline. Lengths are in points, from the lower left."""

    text: str
    left: float
    right: float
    baseline: float
    size: float
    bold: bool = False
    spaced: bool = False  # whether the file has a space before it
    order: int = 0  # its turn in the drawing
    last: int = 0  # and that of its last letter
    starts: "array[float]" = field(default_factory=lambda: array("f"))  # of its letters


class Box(NamedTuple):
    left: float
    bottom: float
    right: float
    top: float


class Sheet(NamedTuple):
    """A printed page, turned so that most of its text is upright."""

    box: Box
    words: list[Word]
    marks: list[Box]  # rules and dots
    turned: list[list[Word]]  # the words of each other direction


class _Type(NamedTuple):
    turn: complex  # Multiplying a point by it sets the text upright.
    baseline: float
    size: float
    font: str


def sheet_of(page: Any) -> Sheet:
    box = Box(*page.get_bbox())
    directions: dict[complex, list[Word]] = {}
    with closing(page.get_textpage()) as letters:
        found = list(_words(letters, box))
        places = [range(word.order, word.last + 1) for _, word in found]
        unseen = unseen_words(page, letters, places)
    for (turn, word), place in zip(found, places, strict=True):
        if place not in unseen:
            directions.setdefault(turn, []).append(word)
    main = max(directions, key=lambda turn: len(directions[turn]), default=1)
    words = _with_accents(directions.pop(main, []))
    marks = [_turned(mark, main) for mark in _marks(page)]
    return Sheet(_turned(box, main), words, marks, list(map(_with_accents, directions.values())))


def _words(letters: Any, sheet: Box) -> Iterator[tuple[complex, Word]]:
    """This runs for every letter, so the type is looked up only where it may have changed."""
    handle, box = letters.raw, raw.FS_RECTF()
    word, height = None, None
    spaced = parted = False  # by a space in the file, or by one that PDFium infers
    type_ = before = _Type(1, 0, 0, "")
    for place, character in _characters(handle):
        if character.isspace() and character not in _TEX_CODES:
            spaced, height = spaced or not raw.FPDFText_IsGenerated(handle, place), None
            parted = True
            continue
        raw.FPDFText_GetLooseCharBox(handle, place, box)
        left, bottom, right, top = box.left, box.bottom, box.right, box.top
        if right < sheet.left or left > sheet.right or top < sheet.bottom or bottom > sheet.top:
            continue
        if height != (height := (bottom, top)):
            type_ = _type(handle, place)
        turn, baseline, size, font = type_
        if turn != 1:
            left, _, right, _ = _turned(Box(left, bottom, right, top), turn)
        if character in _TEX_CODES:
            family = font.rpartition("+")[2][:4]
            character = _TEX_FONTS.get(family, {}).get(character, character)
        # Beyond ASCII, PDFium has already told what a symbol font's own codes stand for.
        if character.isalpha() if character < "\x80" else "\uf000" < character < "\uf100":
            character = in_unicode(character, font)
        touches = (
            word is not None
            and (turn, size) == (before.turn, before.size)
            and abs(baseline - word.baseline) < 0.08 * size
            and word.left - size < left < word.right + SPACE * size
            and character not in _ACCENTS
            and word.text not in _ACCENTS
        )
        if word and touches and not parted:
            word.text += character
            word.right = max(word.right, right)
        elif size:
            spaced |= touches  # The top of an "f" may reach across a space.
            bold = any(name in font for name in _HEAVY)
            word, before = Word(character, left, right, baseline, size, bold, spaced, place), type_
            yield turn, word
        if word:
            word.starts.extend([left] * len(character))
            word.last = place
        spaced = parted = False


def _characters(handle: Any) -> Iterator[tuple[int, str]]:
    """PDFium gives a mathematical italic, say, as the two halves that it has in UTF-16."""
    high = 0
    for place in range(raw.FPDFText_CountChars(handle)):
        code = raw.FPDFText_GetUnicode(handle, place)
        if 0xD800 <= code < 0xDC00:
            high = code
        elif 0xDC00 <= code < 0xE000 and high:
            yield place, chr(0x10000 + (high - 0xD800 << 10) + code - 0xDC00)
        elif 0 < code < 0x110000:
            yield place, _CHARACTERS.get(code) or chr(code)


def _type(handle: Any, place: int) -> _Type:
    matrix, x, y = raw.FS_MATRIX(), ctypes.c_double(), ctypes.c_double()
    name = ctypes.create_string_buffer(128)
    raw.FPDFText_GetMatrix(handle, place, matrix)
    raw.FPDFText_GetCharOrigin(handle, place, x, y)
    raw.FPDFText_GetFontInfo(handle, place, name, len(name), None)
    # Many programs set every font at one size, and scale it.
    scale = abs(matrix.a * matrix.d - matrix.b * matrix.c) / (math.hypot(matrix.a, matrix.b) or 1)
    size = round(abs(raw.FPDFText_GetFontSize(handle, place)) * scale, 1)
    # A scan's lines lean a little, each in its own way.
    degrees = 15 * round(math.degrees(math.atan2(matrix.b, matrix.a)) / 15) % 360
    turn = cmath.rect(1, -math.radians(degrees))
    baseline = (complex(x.value, y.value) * turn).imag
    return _Type(turn, baseline, size, name.value.decode("latin-1").lower())


def _turned(box: Box, turn: complex) -> Box:
    a, b = complex(box.left, box.bottom) * turn, complex(box.right, box.top) * turn
    return Box(min(a.real, b.real), min(a.imag, b.imag), max(a.real, b.real), max(a.imag, b.imag))


def _with_accents(words: list[Word]) -> list[Word]:
    """With each lone accent put on the letter that it is drawn over."""
    kept: list[Word] = []
    for place, word in enumerate(words):
        if accent := _ACCENTS.get(word.text):
            middle = (word.left + word.right) / 2
            under = [
                each
                for each in (*words[place + 1 : place + 2], *kept[:-30:-1])
                if each.left < middle < each.right
                and abs(each.baseline - word.baseline) < word.size
            ]
            if under:
                base = under[0]
                at = math.ceil(len(base.text) * (middle - base.left) / (base.right - base.left))
                dotted = base.text[:at].replace("ı", "i")
                base.text = unicodedata.normalize("NFC", dotted + accent + base.text[at:])
                base.spaced |= word.spaced and base.order > word.order
                continue
        kept.append(word)
    return kept


def _marks(page: Any) -> Iterator[Box]:
    """Level rules and small dots: borders, fraction bars, strokes through text, and bullets."""
    for drawn in page.get_objects([raw.FPDF_PAGEOBJ_PATH], max_depth=1):
        box = Box(*drawn.get_bounds())
        width, height = box.right - box.left, box.top - box.bottom
        if height < 3.5 or (height < 12 and abs(width - height) < 1):
            yield box

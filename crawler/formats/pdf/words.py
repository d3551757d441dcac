"""A sheet's words, each with its place."""

import cmath
import ctypes
import math
import re
import unicodedata
from array import array
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple

from pypdfium2 import raw

from readladder.text.symbol_font import in_unicode

SPACE = 0.15  # ems: a wider gap parts two words

_LIGATURES = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
_LINE_END_HYPHENS = dict.fromkeys((0x02, 0xFFFE, 0xAD, 0x2010), "-")
_CHARACTERS = _LIGATURES | _LINE_END_HYPHENS
# TeX and older programs draw an accent and its letter apart, one over the other.
_ACCENTS = dict(
    zip(
        "`´ˆ^˜~¯˘˙¨˚˝ˇ¸˛\u20d7",
        "\u0300\u0301\u0302\u0302\u0303\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328\u20d7",
        strict=True,
    )
)
_in_unicode = lru_cache(4096)(in_unicode)
_HEAVY = ("bold", "black", "heavy", "demi", "cmbx", "sfbx", "-medi")
_FIXED = re.compile(r"courier|mono(?!type)|consol|menlo|monaco|code|typewriter|(?:cm|sf|lm)s?l?tt")


class Box(NamedTuple):
    left: float
    bottom: float
    right: float
    top: float

    @classmethod
    def around(cls, boxes: Iterable["Box"]) -> "Box":
        left, bottom, right, top = zip(*boxes, strict=True)
        return cls(min(left), min(bottom), max(right), max(top))

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.top - self.bottom

    @property
    def area(self) -> float:
        return self.width * self.height

    def joined(self, other: "Box") -> "Box":
        return Box.around([self, other])

    def shared(self, other: "Box") -> "Box":
        """What both cover, which may be a mere point."""
        left, bottom = max(self.left, other.left), max(self.bottom, other.bottom)
        right, top = min(self.right, other.right), min(self.top, other.top)
        return Box(
            left, bottom, *((left, bottom) if right < left or top < bottom else (right, top))
        )

    def grown(self, by: float) -> "Box":
        return Box(self.left - by, self.bottom - by, self.right + by, self.top + by)

    def holds(self, other: "Box") -> bool:
        across = self.left <= other.left and other.right <= self.right
        return across and self.bottom <= other.bottom and other.top <= self.top

    def centres(self, other: "Box") -> bool:
        """Whether the other's middle lies within it."""
        across = self.left < (other.left + other.right) / 2 < self.right
        return across and self.bottom < (other.bottom + other.top) / 2 < self.top

    def turned(self, turn: complex) -> "Box":
        a, b = complex(self.left, self.bottom) * turn, complex(self.right, self.top) * turn
        return Box(
            min(a.real, b.real), min(a.imag, b.imag), max(a.real, b.real), max(a.imag, b.imag)
        )


class Excerpt(NamedTuple):
    """A part of a sheet that is shown as it is drawn, in place of a word."""

    box: Box  # centred on its line
    ink: Box
    words: str  # the plain ones in it
    size: float  # of the type around it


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
    font: str = ""
    fixed: bool = False  # whether its letters are all of one width
    unmapped: str = ""  # those of its letters that are only codes, whose font doesn't name them
    unsure: bool = False
    underlined: bool = False
    fenced: bool = False  # whether an upright rule stands before it
    ink: Box | None = None  # its bounds, if it is put together from several words
    excerpt: Excerpt | None = None
    sheet: int = 0  # the number of an excerpt's sheet


class Figure(NamedTuple):
    box: Box
    labels: list[Word]
    likeness: tuple[int, ...]  # equal for a figure that recurs in one place
    raster: bool  # whether it is a picture with no text of the file's own on it


class Sheet(NamedTuple):
    """A printed page, turned so that most of its text is upright."""

    box: Box
    words: list[Word]
    marks: list[Box]  # rules and dots
    turned: list[list[Word]]  # the words of each other direction
    figures: list[Figure]
    turn: complex = 1  # Multiplying a point of the page by it gives that of the sheet.
    is_scan: bool = False  # Its one figure is all of it, and any words were recognised from that.
    is_garbled: bool = False


class _Type(NamedTuple):
    turn: complex  # Multiplying a point by it sets the text upright.
    baseline: float
    size: float
    font: str


def words_on(letters: Any, sheet: Box) -> Iterator[tuple[complex, Word]]:
    """This runs for every letter, so the type is looked up only where it may have changed."""
    handle, box = letters.raw, raw.FS_RECTF()
    word, height = None, None
    spaced = parted = False  # by a space in the file, or by one that PDFium infers
    type_ = before = _Type(1, 0, 0, "")
    types: dict[int, _Type] = {}  # A text object has one.
    for place, character in _characters(handle):
        unmapped = character != " " and raw.FPDFText_HasUnicodeMapError(handle, place) > 0
        if character.isspace() and not (unmapped and character != "\xa0"):
            spaced, height = spaced or not raw.FPDFText_IsGenerated(handle, place), None
            parted = True
            continue
        raw.FPDFText_GetLooseCharBox(handle, place, box)
        left, bottom, right, top = box.left, box.bottom, box.right, box.top
        if right < sheet.left or left > sheet.right or top < sheet.bottom or bottom > sheet.top:
            continue
        if height != (height := (bottom, top)):
            own = address_of(raw.FPDFText_GetTextObject(handle, place))
            type_ = types[own] = (own and types.get(own)) or _type(handle, place)
        turn, baseline, size, font = type_
        if turn != 1:
            left, _, right, _ = Box(left, bottom, right, top).turned(turn)
        # Beyond ASCII, PDFium has already told what a symbol font's own codes stand for.
        if character.isalpha() if character < "\x80" else "\uf000" < character < "\uf100":
            unmapped &= character == (character := _in_unicode(character, font))
        touches = (
            word is not None
            and (turn, size) == (before.turn, before.size)
            and abs(baseline - word.baseline) < 0.08 * size
            and word.left - size < left < word.right + SPACE * size
            and character not in _ACCENTS
            and word.text not in _ACCENTS
        )
        if word and touches and not parted:
            word.unsure |= left < word.right - 0.1 * size and _is_sign(word.text[-1], character)
            word.text += character
            word.right = max(word.right, right)
        elif size:
            spaced |= touches  # The top of an "f" may reach across a space.
            bold = any(name in font for name in _HEAVY)
            word, before = Word(character, left, right, baseline, size, bold, spaced, place), type_
            word.font, word.fixed = font, bool(_FIXED.search(font))
            yield turn, word
        if word:
            word.starts.extend([left] * len(character))
            word.last = place
            word.unmapped += character * unmapped
        spaced = parted = False


def address_of(handle: Any) -> int:
    return ctypes.cast(handle, ctypes.c_void_p).value or 0


def _is_sign(*pieces: str) -> bool:
    """Whether two characters that are drawn over each other may make one sign, as in ⟹ or ∉."""
    kinds = {unicodedata.category(piece[:1] or " ") for piece in pieces}
    return "Sm" in kinds and kinds <= {"Sm", "Po", "Mn"}


def _characters(handle: Any) -> Iterator[tuple[int, str]]:
    """PDFium gives a mathematical italic, say, as the two halves that it has in UTF-16."""
    high = 0
    for place in range(raw.FPDFText_CountChars(handle)):
        code = raw.FPDFText_GetUnicode(handle, place)
        if 0xD800 <= code < 0xDC00:
            high = code
        elif 0xDC00 <= code < 0xE000 and high:
            yield place, chr(0x10000 + (high - 0xD800 << 10) + code - 0xDC00)
        elif code < 0x110000:
            yield place, _CHARACTERS.get(code) or chr(code or 0xFFFD)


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
    font = name.value.decode("latin-1").lower()
    if not font:  # A bitmap font has no name.
        own = raw.FPDFTextObj_GetFont(raw.FPDFText_GetTextObject(handle, place))
        font = str(address_of(own))
    return _Type(turn, baseline, size, font)


def with_accents(words: list[Word]) -> list[Word]:
    """With each lone accent put on the letter that it is drawn over."""
    kept: list[Word] = []
    for place, word in enumerate(words):
        if not word.unmapped and (accent := _ACCENTS.get(word.text)):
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
                # A picture of the word must take in its accent.
                base.order -= base.order == word.last + 1
                base.last += base.last == word.order - 1
                continue
        kept.append(word)
    return kept

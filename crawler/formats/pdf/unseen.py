"""Text that a PDF holds and does not show: a worksheet's answers in white, or under a box,
or on a layer that is switched off."""

from collections.abc import Iterator
from enum import IntEnum
from typing import Any

import numpy as np
from pypdfium2 import raw

from readladder.crawler.colours import FAINT, WHITE, blends
from readladder.crawler.formats.pdf.objects import Drawn, fill_of
from readladder.crawler.formats.pdf.words import address_of

_PIXELS = 1200  # along a sheet's longer side
_MOST_COVERS = 500  # A sheet with more holds a drawing.
_SCAN = 0.9  # of the words


class _Doubt(IntEnum):
    """Why a text may not show. Only a drawing of the page can tell, and that is slow."""

    BLENDS = 1
    UNDER_SHAPE = 2  # or switched off, or clipped
    UNDER_PICTURE = 3
    UNPAINTED = 4


def unseen_words(
    page: Any, letters: Any, words: list[range], drawn: list[Drawn]
) -> tuple[set[range], bool]:
    """Those of the words, given as their letters' places, that leave no trace on the drawn page.

    The second value says that the text lies with a picture of itself, as a scan's OCR layer does.
    """
    texts = {word: address_of(raw.FPDFText_GetTextObject(letters, word[0])) for word in words}
    switchable = (address_of(e.handle) for e in drawn if e.is_text and e.switchable)
    found = dict(sorted(_overlaid(drawn)))  # The greatest doubt stands.
    found |= {at: max(found.get(at, _Doubt.BLENDS), _Doubt.UNDER_SHAPE) for at in switchable}
    handles = {address_of(each.handle): each.handle for each in drawn if each.is_text}
    doubted = {at: _doubt(handle, found.get(at)) for at, handle in handles.items()}
    doubts = {word: doubt for word, at in texts.items() if (doubt := doubted.get(at))}
    layer = sum(doubt in (_Doubt.UNPAINTED, _Doubt.UNDER_PICTURE) for doubt in doubts.values())
    is_layer = layer > _SCAN * len(words) and any(each.is_picture for each in drawn)
    if not doubts or is_layer:
        return set(), is_layer
    shaped = (e.handle for e in drawn if found.get(address_of(e.handle), 0) >= _Doubt.UNDER_SHAPE)
    under = {address_of(e): e for e in shaped if _doubt(e, None) is not _Doubt.UNPAINTED}
    whole = page.render(scale=(scale := _PIXELS / max(page.get_size())))
    for text in under.values():
        raw.FPDFTextObj_SetTextRenderMode(text, raw.FPDF_TEXTRENDERMODE_INVISIBLE)
    without = page.render(scale=scale) if under else whole
    seen, bare, position = whole.to_numpy(), without.to_numpy(), whole.get_posconv(page)

    def is_unseen(at: int) -> bool:
        left, bottom, right, top = letters.get_charbox(at)
        corners = position.to_bitmap(left, bottom), position.to_bitmap(right, top)
        (x0, x1), (y0, y1) = map(sorted, zip(*corners, strict=True))
        patch = np.s_[max(y0 - 1, 0) : y1 + 1, max(x0, 0) : x1 + 1]
        if seen[patch].size < 8:
            return False
        if np.ptp(seen[patch], axis=(0, 1)).max() < FAINT:
            return True
        is_under = address_of(raw.FPDFText_GetTextObject(letters, at)) in under
        return is_under and bool(np.abs(seen[patch].astype(int) - bare[patch]).max() < FAINT)

    # A letter's tail may cross the line that an answer is written on, so three letters vote.
    votes = {word: sum(is_unseen(word[at]) for at in (0, len(word) // 2, -1)) for word in doubts}
    return {word for word, count in votes.items() if count > 1}, False


def _overlaid(drawn: list[Drawn]) -> Iterator[tuple[int, _Doubt]]:
    """The addresses of the texts that lie under something, or on a shape of their own colour."""
    boxes = np.reshape([each.box for each in drawn], (-1, 4))
    is_text = np.array([each.is_text for each in drawn], bool)
    covers = [at for at, e in enumerate(drawn) if not (e.is_text or e.is_thin) and e.fill]
    # Of a text that is drawn twice, PDFium gives the first, and a reader sees the last.
    last = {each.box: at for at, each in enumerate(drawn)}
    for cover in covers[-_MOST_COVERS:]:
        handle, kind, box, _ = drawn[cover]
        colour = fill_of(handle)[:3] if kind == raw.FPDF_PAGEOBJ_PATH else None
        under = _Doubt.UNDER_PICTURE if kind == raw.FPDF_PAGEOBJ_IMAGE else _Doubt.UNDER_SHAPE
        overlap = (boxes[:, :2] < box[2:]).all(axis=1) & (boxes[:, 2:] > box[:2]).all(axis=1)
        for at in np.flatnonzero(is_text & overlap):
            text = drawn[at]
            if last[text.box] < cover:
                yield address_of(text.handle), under
            elif blends(fill_of(text.handle)[:3], [colour]):
                yield address_of(text.handle), _Doubt.BLENDS


def _doubt(text: Any, overlaid: _Doubt | None) -> _Doubt | None:
    *colour, opacity = fill_of(text)
    mode = raw.FPDFTextObj_GetTextRenderMode(text)
    if mode in (raw.FPDF_TEXTRENDERMODE_INVISIBLE, raw.FPDF_TEXTRENDERMODE_CLIP) or not opacity:
        return _Doubt.UNPAINTED
    return overlaid or (_Doubt.BLENDS if blends(colour, [WHITE]) else None)

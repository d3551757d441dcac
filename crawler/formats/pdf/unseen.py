"""Text that a PDF holds and does not show: a worksheet's answers in white, or under a box."""

import ctypes
from collections.abc import Iterator
from enum import IntEnum
from typing import Any, NamedTuple

import numpy as np
from pypdfium2 import PdfMatrix, raw

_PIXELS = 1200  # along a sheet's longer side
_FAINT = 6  # of 255: a smaller difference in colour is not seen
_THIN = 3.5  # points: a thinner shape is a rule, and hides nothing
_MOST_COVERS = 500  # A sheet with more holds a drawing.
_SCAN = 0.9  # of the words


class _Doubt(IntEnum):
    """Why a text may not show. Only a drawing of the page can tell, and that is slow."""

    BLENDS = 1
    UNDER_SHAPE = 2
    UNDER_PICTURE = 3
    UNPAINTED = 4


class _Drawn(NamedTuple):
    handle: Any
    kind: int
    box: tuple[float, ...]  # left, bottom, right and top


def unseen_words(page: Any, letters: Any, words: list[range]) -> set[range]:
    """Those of the words, given as their letters' places, that leave no trace on the drawn page.

    Text that lies with a picture of itself, as a scan's OCR layer does, counts as seen.
    """
    texts = {word: raw.FPDFText_GetTextObject(letters, word[0]) for word in words}
    drawn = [*_drawn(page), *_annotations(page)]
    found = dict(sorted(_overlaid(drawn)))  # The greatest doubt stands.
    doubts = {w: doubt for w, e in texts.items() if (doubt := _doubt(e, found.get(_address(e))))}
    has_picture = any(each.kind == raw.FPDF_PAGEOBJ_IMAGE for each in drawn)
    layer = sum(doubt in (_Doubt.UNPAINTED, _Doubt.UNDER_PICTURE) for doubt in doubts.values())
    if not doubts or (has_picture and layer > _SCAN * len(words)):
        return set()
    shaped = (e.handle for e in drawn if found.get(_address(e.handle)) is _Doubt.UNDER_SHAPE)
    under = {_address(e): e for e in shaped if _doubt(e, None) is not _Doubt.UNPAINTED}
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
        if np.ptp(seen[patch], axis=(0, 1)).max() < _FAINT:
            return True
        is_under = _address(raw.FPDFText_GetTextObject(letters, at)) in under
        return is_under and bool(np.abs(seen[patch].astype(int) - bare[patch]).max() < _FAINT)

    # A letter's tail may cross the line that an answer is written on, so three letters vote.
    return {
        word for word in doubts if sum(is_unseen(word[at]) for at in (0, len(word) // 2, -1)) > 1
    }


def _drawn(page: Any) -> Iterator[_Drawn]:
    """Each text, picture and filled shape, in the order of drawing."""
    matrices = [PdfMatrix()]  # of the forms that are open
    for each in page.get_objects():
        del matrices[each.level + 1 :]
        if each.type == raw.FPDF_PAGEOBJ_FORM:
            matrices.append(each.get_matrix().multiply(matrices[-1]))
        elif each.type != raw.FPDF_PAGEOBJ_PATH or _is_filled(each):
            box = each.get_bounds()
            yield _Drawn(each.raw, each.type, matrices[-1].on_rect(*box) if each.level else box)


def _annotations(page: Any) -> Iterator[_Drawn]:
    for number in range(raw.FPDFPage_GetAnnotCount(page)):
        annotation, box = raw.FPDFPage_GetAnnot(page, number), raw.FS_RECTF()
        raw.FPDFAnnot_GetRect(annotation, box)
        kind = raw.FPDFAnnot_GetSubtype(annotation)
        raw.FPDFPage_CloseAnnot(annotation)
        if kind in (raw.FPDF_ANNOT_SQUARE, raw.FPDF_ANNOT_FREETEXT, raw.FPDF_ANNOT_INK):
            yield _Drawn(None, raw.FPDF_PAGEOBJ_UNKNOWN, (box.left, box.bottom, box.right, box.top))


def _overlaid(drawn: list[_Drawn]) -> Iterator[tuple[int, _Doubt]]:
    """The addresses of the texts that lie under something, or on a shape of their own colour."""
    boxes = np.reshape([each.box for each in drawn], (-1, 4))
    is_text = np.array([each.kind == raw.FPDF_PAGEOBJ_TEXT for each in drawn], bool)
    covers = np.flatnonzero(~is_text & (boxes[:, 2:] - boxes[:, :2] > _THIN).all(axis=1))
    # Of a text that is drawn twice, PDFium gives the first, and a reader sees the last.
    last = {each.box: at for at, each in enumerate(drawn)}
    for cover in covers[-_MOST_COVERS:]:
        handle, kind, box = drawn[cover]
        colour = _fill(handle) if kind == raw.FPDF_PAGEOBJ_PATH else None
        under = _Doubt.UNDER_PICTURE if kind == raw.FPDF_PAGEOBJ_IMAGE else _Doubt.UNDER_SHAPE
        overlap = (boxes[:, :2] < box[2:]).all(axis=1) & (boxes[:, 2:] > box[:2]).all(axis=1)
        for at in np.flatnonzero(is_text & overlap):
            text = drawn[at]
            if last[text.box] < cover:
                yield _address(text.handle), under
            elif _fill(text.handle) == colour:
                yield _address(text.handle), _Doubt.BLENDS


def _address(handle: Any) -> int:
    return ctypes.cast(handle, ctypes.c_void_p).value or 0


def _fill(handle: Any) -> list[int]:
    """Red, green, blue and opacity."""
    parts = [ctypes.c_uint(1) for _ in "rgba"]
    raw.FPDFPageObj_GetFillColor(handle, *parts)
    return [each.value for each in parts]


def _is_filled(path: Any) -> bool:
    raw.FPDFPath_GetDrawMode(path, fill := ctypes.c_int(), ctypes.c_int())
    return bool(fill.value)


def _doubt(text: Any, overlaid: _Doubt | None) -> _Doubt | None:
    *colour, opacity = _fill(text)
    mode = raw.FPDFTextObj_GetTextRenderMode(text)
    if mode in (raw.FPDF_TEXTRENDERMODE_INVISIBLE, raw.FPDF_TEXTRENDERMODE_CLIP) or not opacity:
        return _Doubt.UNPAINTED
    return overlaid or (_Doubt.BLENDS if min(colour) > 255 - _FAINT else None)

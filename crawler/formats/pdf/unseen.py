"""Text that a PDF holds and does not show: a worksheet's answers in white, or under a box."""

import ctypes
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from pypdfium2 import PdfMatrix, raw

_PIXELS = 1200  # along a sheet's longer side
_FAINT = 6  # of 255: a smaller difference in colour is not seen
_THIN = 3.5  # points: a thinner shape is a rule, and hides nothing
_MOST_COVERS = 500  # A sheet with more holds a drawing.
_SCAN = 0.9  # of the words


class _Drawn(NamedTuple):
    handle: Any
    kind: int
    box: tuple[float, ...]  # left, bottom, right and top


def unseen_words(page: Any, letters: Any, words: list[range]) -> set[range]:
    """Those of the words, given as their letters' places, that leave no trace on the drawn page.

    Text that lies with a picture of itself, as a scan's OCR layer does, counts as seen.
    """
    texts = {word: raw.FPDFText_GetTextObject(letters, word[0]) for word in words}
    drawn = list(_drawn(page))
    pictures = [each.box for each in drawn if each.kind == raw.FPDF_PAGEOBJ_IMAGE]
    unpainted = {word for word, text in texts.items() if _is_unpainted(text)}
    if not words or (pictures and len(unpainted) > _SCAN * len(words)):
        return set()
    covered = set(_covered([*drawn, *_annotations(page)]))
    doubtful = [
        word
        for word, text in texts.items()
        if word in unpainted or _address(text) in covered or min(_fill(text)) > 255 - _FAINT
    ]
    if not doubtful:
        return set()
    whole = page.render(scale=(scale := _PIXELS / max(page.get_size())))
    for word in doubtful:
        raw.FPDFTextObj_SetTextRenderMode(texts[word], raw.FPDF_TEXTRENDERMODE_INVISIBLE)
    without = page.render(scale=scale)
    seen, bare, position = whole.to_numpy(), without.to_numpy(), whole.get_posconv(page)

    def is_unseen(at: int, painted: bool) -> bool:
        left, bottom, right, top = box = letters.get_charbox(at)
        corners = position.to_bitmap(left, bottom), position.to_bitmap(right, top)
        (x0, x1), (y0, y1) = map(sorted, zip(*corners, strict=True))
        patch = np.s_[max(y0 - 1, 0) : y1 + 1, max(x0, 0) : x1 + 1]
        if seen[patch].size < 8:
            return False
        if np.ptp(seen[patch], axis=(0, 1)).max() < _FAINT:
            return True
        same = np.abs(seen[patch].astype(int) - bare[patch]).max() < _FAINT
        return same and painted and not _overlaps(np.reshape(pictures, (-1, 4)), box).any()

    # A letter's tail may cross the line that an answer is written on, so three letters vote.
    return {
        word
        for word in doubtful
        if sum(is_unseen(word[at], word not in unpainted) for at in (0, len(word) // 2, -1)) > 1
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


def _covered(drawn: list[_Drawn]) -> Iterator[int]:
    """The addresses of the texts that lie under something, or on a shape of their own colour."""
    boxes = np.reshape([each.box for each in drawn], (-1, 4))
    is_text = np.array([each.kind == raw.FPDF_PAGEOBJ_TEXT for each in drawn], bool)
    covers = np.flatnonzero(~is_text & (boxes[:, 2:] - boxes[:, :2] > _THIN).all(axis=1))
    for cover in covers[-_MOST_COVERS:]:
        is_shape = drawn[cover].kind == raw.FPDF_PAGEOBJ_PATH
        colour = _fill(drawn[cover].handle) if is_shape else None
        for at in np.flatnonzero(is_text & _overlaps(boxes, drawn[cover].box)):
            if at < cover or _fill(drawn[at].handle) == colour:
                yield _address(drawn[at].handle)


def _overlaps(boxes: Any, box: tuple[float, ...]) -> Any:
    return (boxes[:, :2] < box[2:]).all(axis=1) & (boxes[:, 2:] > box[:2]).all(axis=1)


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


def _is_unpainted(text: Any) -> bool:
    mode = raw.FPDFTextObj_GetTextRenderMode(text)
    unpainted = (raw.FPDF_TEXTRENDERMODE_INVISIBLE, raw.FPDF_TEXTRENDERMODE_CLIP)
    return mode in unpainted or not _fill(text)[3]

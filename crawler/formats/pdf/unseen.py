"""Text that a PDF holds and does not show, such as a worksheet's answers in white."""

import ctypes
from typing import Any

from pypdfium2 import raw

_PIXELS = 1200  # along a sheet's longer side
_FAINT = 6  # of 255: a smaller difference in grey is not seen


def unseen_letters(page: Any, letters: Any, places: list[int]) -> set[int]:
    """Those of the letters that are white or unpainted, and leave no trace on the drawn page.

    Where nearly all are such, the sheet is a dark slide, or a scan with its text laid over it.
    """
    blank = [at for at in places if _is_blank(raw.FPDFText_GetTextObject(letters, at))]
    if not 0 < len(blank) < 0.9 * len(places):
        return set()
    bitmap = page.render(scale=_PIXELS / max(page.get_size()), grayscale=True)
    grey, position = bitmap.to_numpy(), bitmap.get_posconv(page)
    unseen = set()
    for at in blank:
        left, bottom, right, top = letters.get_charbox(at)
        corners = position.to_bitmap(left, bottom), position.to_bitmap(right, top)
        (x0, x1), (y0, y1) = map(sorted, zip(*corners, strict=True))
        patch = grey[max(y0 - 1, 0) : y1 + 1, max(x0, 0) : x1 + 1]
        if patch.size > 1 and patch.max() - patch.min() < _FAINT:
            unseen.add(at)
    return unseen


def _is_blank(text: Any) -> bool:
    *colour, alpha = parts = [ctypes.c_uint(1) for _ in "rgba"]
    raw.FPDFPageObj_GetFillColor(text, *parts)
    unpainted = raw.FPDFTextObj_GetTextRenderMode(text) == raw.FPDF_TEXTRENDERMODE_INVISIBLE
    return unpainted or not alpha.value or all(each.value > 255 - _FAINT for each in colour)

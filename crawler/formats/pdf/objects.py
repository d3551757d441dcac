"""What a PDF's page draws: texts, pictures and shapes, with what is typed or filled in on it."""

import ctypes
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import pairwise
from typing import Any, NamedTuple

import pypdfium2
from pypdfium2 import PdfMatrix, raw

from readladder.crawler.formats.pdf.words import Box

THIN = 3.5  # points: a thinner shape is a rule

# A pop-up note or a link is not part of the printed page.
_PRINTED = {
    *(raw.FPDF_ANNOT_FREETEXT, raw.FPDF_ANNOT_WIDGET, raw.FPDF_ANNOT_STAMP, raw.FPDF_ANNOT_INK),
    *(raw.FPDF_ANNOT_SQUARE, raw.FPDF_ANNOT_CIRCLE, raw.FPDF_ANNOT_LINE, raw.FPDF_ANNOT_POLYGON),
    *(raw.FPDF_ANNOT_STRIKEOUT, raw.FPDF_ANNOT_UNDERLINE),
}
_MOST_POINTS = 24  # of a path that are looked at
_MOST_CORNERS = 500  # of a path that is traced


class Drawn(NamedTuple):
    handle: Any
    kind: int
    box: Box  # as far as it is not clipped
    switchable: bool = False  # It is clipped, or may lie on a layer that is switched off.

    @property
    def is_text(self) -> bool:
        return bool(self.kind == raw.FPDF_PAGEOBJ_TEXT)

    @property
    def is_picture(self) -> bool:
        return bool(self.kind == raw.FPDF_PAGEOBJ_IMAGE) and not self.is_thin

    @property
    def is_thin(self) -> bool:
        return min(self.box.width, self.box.height) < THIN

    @property
    def fill(self) -> list[int] | None:
        """Red, green, blue and opacity, or None for a shape that is only outlined."""
        if self.kind == raw.FPDF_PAGEOBJ_PATH:
            raw.FPDFPath_GetDrawMode(self.handle, mode := ctypes.c_int(), ctypes.c_int())
            if not mode.value:
                return None
        return fill_of(self.handle)

    @property
    def is_blank(self) -> bool:
        """Whether it is a white path with no outline, as lies behind a form's field."""
        raw.FPDFPath_GetDrawMode(self.handle, ctypes.c_int(), stroked := ctypes.c_int())
        return not stroked.value and (self.fill or [])[:3] == [255] * 3

    @property
    def points(self) -> int:
        return int(raw.FPDFPath_CountSegments(self.handle))

    @property
    def is_oblique(self) -> bool:
        """Whether it is a path with a curve or a slanting line, as no table or box has."""
        segments = [
            raw.FPDFPath_GetPathSegment(self.handle, n)
            for n in range(min(self.points, _MOST_POINTS))
        ]
        kinds = [raw.FPDFPathSegment_GetType(each) for each in segments]
        if raw.FPDF_SEGMENT_BEZIERTO in kinds:
            return True
        points = list(map(_point, segments))
        lines = [
            ends
            for ends, kind in zip(pairwise(points), kinds[1:], strict=True)
            if kind == raw.FPDF_SEGMENT_LINETO
        ]
        lines += [(points[0], points[2])] if len(points) == 3 and self.fill else []  # a triangle
        steps = (sorted((abs(a[0] - b[0]), abs(a[1] - b[1]))) for a, b in lines)
        return any(short > 0.05 * long for short, long in steps)

    def strokes(self) -> list[list[tuple[float, float]]]:
        """The corners of each part of a path, with its curves cut straight."""
        raw.FPDFPageObj_GetMatrix(self.handle, own := raw.FS_MATRIX())
        matrix, parts, controls = PdfMatrix.from_raw(own), list[list[tuple[float, float]]](), 0
        for at in range(self.points if self.points <= _MOST_CORNERS else 0):
            segment = raw.FPDFPath_GetPathSegment(self.handle, at)
            kind = raw.FPDFPathSegment_GetType(segment)
            if controls := (controls + 1) % 3 * (kind == raw.FPDF_SEGMENT_BEZIERTO):
                continue
            if kind == raw.FPDF_SEGMENT_MOVETO or not parts:
                parts.append([])
            parts[-1].append(matrix.on_point(*_point(segment)))
            parts[-1] += parts[-1][:1] * bool(raw.FPDFPathSegment_GetClose(segment))
        return parts


@contextmanager
def opened_pdf(data: bytes) -> Iterator[Any]:
    with closing(pypdfium2.PdfDocument(data)) as pdf:
        if pdf.get_formtype() == raw.FORMTYPE_ACRO_FORM:
            pdf.init_forms()  # which draws the values that a file has stored and not drawn
        yield pdf


def printed_page(pdf: Any, number: int) -> Any:
    """The page, with its form's values and what is typed or drawn on it made part of it."""
    page = pdf[number]
    for at in reversed(range(raw.FPDFPage_GetAnnotCount(page))):
        annotation = raw.FPDFPage_GetAnnot(page, at)
        kind = raw.FPDFAnnot_GetSubtype(annotation)
        unseen = raw.FPDFAnnot_GetFlags(annotation) & raw.FPDF_ANNOT_FLAG_NOVIEW
        raw.FPDFPage_CloseAnnot(annotation)
        if kind not in _PRINTED or unseen:
            raw.FPDFPage_RemoveAnnot(page, at)
    if not raw.FPDFPage_GetAnnotCount(page):
        return page
    with closing(page):
        page.render(
            scale=0.05
        )  # PDFium gives a note or a shape its appearance when it first draws it.
        raw.FPDFPage_Flatten(page, raw.FLAT_NORMALDISPLAY)
    return pdf[number]


def drawn_on(page: Any) -> Iterator[Drawn]:
    """Everything, in the order of drawing."""
    forms = [(PdfMatrix(), Box(*page.get_bbox()))]  # that are open, with what they are clipped to
    for each in page.get_objects():
        del forms[each.level + 1 :]
        matrix, room = forms[-1]
        for clip in _clips(each.raw):
            room = room.shared(Box(*matrix.on_rect(*clip)) if each.level else clip)
        if each.type == raw.FPDF_PAGEOBJ_FORM:
            forms.append((each.get_matrix().multiply(matrix), room))
            continue
        whole = Box(*matrix.on_rect(*each.get_bounds())) if each.level else Box(*each.get_bounds())
        box = room.shared(whole)
        clipped = box.width < whole.width - 2 or box.height < whole.height / 2
        yield Drawn(each.raw, each.type, box, clipped or each.level or _is_on_a_layer(each.raw))


def fill_of(handle: Any) -> list[int]:
    parts = [ctypes.c_uint(1) for _ in "rgba"]
    raw.FPDFPageObj_GetFillColor(handle, *parts)
    return [each.value for each in parts]


def _point(segment: Any) -> tuple[float, float]:
    raw.FPDFPathSegment_GetPoint(segment, x := ctypes.c_float(), y := ctypes.c_float())
    return x.value, y.value


def _clips(handle: Any) -> Iterator[Box]:
    """The bounds of the paths that an object is clipped to, but for intricate ones."""
    clip = raw.FPDFPageObj_GetClipPath(handle)
    for path in range(raw.FPDFClipPath_CountPaths(clip)):
        if 0 < (count := raw.FPDFClipPath_CountPathSegments(clip, path)) <= _MOST_POINTS:
            points = (_point(raw.FPDFClipPath_GetPathSegment(clip, path, n)) for n in range(count))
            across, up = zip(*points, strict=True)
            yield Box(min(across), min(up), max(across), max(up))


def _is_on_a_layer(handle: Any) -> bool:
    for at in range(raw.FPDFPageObj_CountMarks(handle)):
        name, mark = (ctypes.c_ushort * 3)(), raw.FPDFPageObj_GetMark(handle, at)
        raw.FPDFPageObjMark_GetName(mark, name, ctypes.sizeof(name), ctypes.c_ulong())
        if list(name) == [*b"OC\0"]:
            return True
    return False

"""The lines of text in a picture, as RapidOCR recognises them. It is an extra."""

import io
from functools import cache
from importlib.util import find_spec
from typing import Any

from readladder.core.errors import Unavailable
from readladder.core.onnx_runtime import runtime
from readladder.crawler.pictures.image import Recognised

INSTALLING = 'in readladder\'s folder, run `pip install ".[ocr]"`'

_THINNEST = 3  # times as long as it is wide


def is_installed() -> bool:
    """With a runtime that loads on this machine."""
    try:
        return bool(find_spec("rapidocr") and runtime())
    except Unavailable:
        return False


def recognise(data: bytes) -> list[Recognised]:
    """Of a stored picture. One that lies on its side or upside down is turned first."""
    from PIL import Image

    with Image.open(io.BytesIO(data)) as file:
        # The model scales by the shorter side, so a thin strip would grow to gigabytes.
        width, height = (max(side, max(file.size) // _THINNEST) for side in file.size)
        (pixels := Image.new("RGB", (width, height), "white")).paste(file)
    best = _lines(pixels)
    standing = sum(_is_standing(each) for each in best) > len(best) / 2
    for degrees in (270, 90) if standing else (180,) * (len(best) > 2):
        if standing or _sure_share(best) < 0.5:
            lines = _lines(pixels.rotate(degrees, expand=True))
            best = lines if standing or _sure_share(lines) > _sure_share(best) else best
            standing = standing and _sure_share(best) < 0.5
    return best


def _lines(pixels: Any) -> list[Recognised]:
    from readladder.crawler.pictures.strokes import as_inked

    if not (found := _engine()(pixels, return_word_box=True)).txts:
        return []
    rows = zip(found.txts, found.boxes.tolist(), found.scores, strict=True)
    lines = [Recognised(text, corners, float(score)) for text, corners, score in rows]
    # RapidOCR leaves out a line whose words it can't place, and then the rest can't be matched.
    placed = found.word_results if len(found.word_results) == len(lines) else [()] * len(lines)
    words = [[Recognised(text, box, score) for text, score, box in own] for own in placed]
    return as_inked(lines, words, pixels)


def _is_standing(line: Recognised) -> bool:
    (left, top), _, (right, bottom), _ = line.corners
    return bottom - top > 2 * (right - left)


def _sure_share(lines: list[Recognised]) -> float:
    return sum(line.confidence > 0.9 for line in lines) / (len(lines) or 1)


@cache
def _engine() -> Any:
    from rapidocr import RapidOCR

    return RapidOCR(
        params={
            "Global.log_level": "critical",
            "Global.use_cls": False,  # It turns single lines of an upright page over.
            "Global.text_score": 0.0,
            "Det.unclip_ratio": 2.0,  # With less margin around a line, its spaces go astray.
            "EngineConfig.onnxruntime.intra_op_num_threads": 1,  # There is a worker for each core.
        }
    )

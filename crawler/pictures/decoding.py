"""Pixels are decoded within the limits and encoded anew, so nothing else of a file is kept."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from PIL import Image as Pillow
from PIL import ImageDraw, ImageOps

from readladder.core.settings import MEGABYTE, ReadingSettings
from readladder.core.tasks import batched
from readladder.crawler.pictures.image import DAMAGED, ORNAMENT, WEBP, Absent, Crop, Image
from readladder.crawler.pictures.svg import inert_svg

LONGEST_SIDE = 2000  # pixels: an A4 page at 170 dpi

_FORMATS = ("JPEG", "PNG", "GIF", "WEBP", "AVIF", "BMP", "TIFF")
_ICON, _RULE = 40, 4  # pixels: at most, along both sides or along one
_DAMAGE = (OSError, ValueError, SyntaxError, EOFError, IndexError, TypeError, RuntimeError)
_WHOLE = Crop()
_DPI = 96, 96


def decoded(
    data: bytes, settings: ReadingSettings, crop: Crop = _WHOLE, frame: int = 0
) -> Image | Absent:
    if len(data) > settings.max_picture_mb * MEGABYTE:
        return too_large(settings)
    if data.removeprefix(b"\xef\xbb\xbf").lstrip().startswith(b"<"):
        drawing = inert_svg(data)
        return ORNAMENT if isinstance(drawing, Image) and _is_ornament(*drawing[2:]) else drawing
    try:
        with _opened(data) as file:
            if frame:
                file.seek(frame)
            if file.width * file.height > settings.max_picture_megapixels * 1_000_000:
                return _too_many(settings)
            if _is_ornament(*file.size):
                return ORNAMENT
            if not any(crop[:4]):
                file.draft("RGB", (LONGEST_SIDE * 3 // 4,) * 2)  # A JPEG decodes smaller.
            return encoded(_cropped(_in_colour(ImageOps.exif_transpose(file)), crop))
    except Pillow.DecompressionBombError:
        return _too_many(settings)
    except _DAMAGE:
        return DAMAGED


def too_large(settings: ReadingSettings) -> Absent:
    cure = "scale it down, or raise reading.max_picture_mb"
    return Absent(f"it is over {settings.max_picture_mb} MB; {cure}")


def check_picture(data: bytes, settings: ReadingSettings) -> int | Absent:
    """How many pages it has, as a scanner's TIFF may, or why it can't be read."""
    try:
        with _opened(data) as file:
            if file.width * file.height > settings.max_picture_megapixels * 1_000_000:
                return _too_many(settings)
            pages = int(getattr(file, "n_frames", 1)) if file.format == "TIFF" else 1
            file.verify()
            return pages
    except Pillow.DecompressionBombError:
        return _too_many(settings)
    except _DAMAGE:
        return DAMAGED


def is_opaque(data: bytes, settings: ReadingSettings) -> bool:
    """Whether the picture surely hides what lies under it."""
    with suppress(Pillow.DecompressionBombError, *_DAMAGE), _opened(data) as file:
        if not file.has_transparency_data:
            return True
        if file.width * file.height <= settings.max_picture_megapixels * 1_000_000:
            return file.convert("RGBA").getchannel("A").getextrema()[0] == 255
    return False


def encoded(pixels: Pillow.Image) -> Image:
    pixels.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    pixels.info.clear()
    is_drawing = pixels.getcolors(64) is not None
    pixels.save(file := io.BytesIO(), "WEBP", lossless=is_drawing, quality=85, method=1)
    return Image(file.getvalue(), WEBP, *pixels.size)


@contextmanager
def _opened(data: bytes) -> Iterator[Pillow.Image]:
    """Pillow warns of many pixels and of odd metadata. Our own limit is the one that counts."""
    with (
        warnings.catch_warnings(action="ignore"),
        Pillow.open(io.BytesIO(data), "r", _FORMATS) as f,
    ):
        yield f


def _too_many(settings: ReadingSettings) -> Absent:
    cure = "scale it down, or raise reading.max_picture_megapixels"
    return Absent(f"it has over {settings.max_picture_megapixels} million pixels; {cure}")


def _is_ornament(width: int, height: int) -> bool:
    return max(width, height) <= _ICON or min(width, height) <= _RULE


def _in_colour(pixels: Pillow.Image) -> Pillow.Image:
    """On white, since what is transparent may still hold what was rubbed out."""
    if pixels.mode.startswith("I"):  # 16 bits of grey
        pixels = pixels.convert("I").point(lambda value: value / 256)
    if not pixels.has_transparency_data:
        return pixels.convert("RGB")
    paper = Pillow.new("RGBA", pixels.size, "white")
    paper.alpha_composite(pixels.convert("RGBA"))
    paper.info["dpi"] = pixels.info.get("dpi", _DPI)
    return paper.convert("RGB")


def _cropped(pixels: Pillow.Image, crop: Crop) -> Pillow.Image:
    left, top, right, bottom = (max(share, 0) for share in crop[:4])
    width, height = pixels.size
    across, down = pixels.info.get("dpi", _DPI) if crop.in_inches else pixels.size
    pixels = pixels.crop(
        (left * across, top * down, width - right * across, height - bottom * down)
    )
    pixels = ImageOps.mirror(pixels) if int(crop.mirrored) & 1 else pixels
    pixels = ImageOps.flip(pixels) if int(crop.mirrored) & 2 else pixels
    for edges in batched(crop.covers, 4):
        box = [share * side for share, side in zip(edges, 2 * pixels.size, strict=True)]
        ImageDraw.Draw(pixels).rectangle(box, "white")
    if crop.turn:
        pixels.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
        return pixels.rotate(-crop.turn, Pillow.Resampling.BICUBIC, True, fillcolor="white")
    return pixels

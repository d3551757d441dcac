"""Pictures and scans for tests and benchmarks."""

import io

import pypdfium2
from PIL import Image

from tests.support.services.browser import chromium

RED, BLUE, GREEN, WHITE = (255, 0, 0), (0, 0, 255), (0, 128, 0), (255, 255, 255)


def halves(left=RED, right=BLUE, size=(200, 100), kind="PNG", **options):
    picture = Image.new("RGB", size, left)
    picture.paste(right, (size[0] // 2, 0, *size))
    picture.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def pixels(data):
    with Image.open(io.BytesIO(data)) as picture:
        return picture.convert("RGB")


def colours(data):
    """Those that fill a twentieth of the picture or more."""
    picture = pixels(data)
    counts = picture.getcolors(2**24)
    return {colour for count, colour in counts if count > picture.width * picture.height / 20}


def by_browser(body):
    """The HTML as Chromium prints it to a PDF."""
    with chromium() as browser:
        (tab := browser.new_page()).set_content(f"<meta charset=utf-8>{body}")
        return tab.pdf(format="A4", margin=dict.fromkeys(("top", "left", "right", "bottom"), "2cm"))


def printed(pdf, dpi=150):
    with pypdfium2.PdfDocument(pdf) as document:
        return [page.render(scale=dpi / 72).to_pil().convert("L") for page in document]


def as_file(pages, kind="PDF", dpi=150):
    more = (
        {"save_all": True, "append_images": pages[1:], "resolution": dpi} if kind == "PDF" else {}
    )
    pages[0].save(file := io.BytesIO(), kind, **more)
    return file.getvalue()

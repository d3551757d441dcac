"""[reading]: the limits on what is read."""

from dataclasses import dataclass

from readladder.core.settings.declaration import setting

MEGABYTE = 1_000_000


@dataclass(frozen=True)
class ReadingSettings:
    max_page_mb: int = setting(
        10, "Largest HTML, text or Markdown page, or JSON Lines row, in megabytes.", low=1
    )
    max_document_mb: int = setting(100, "Largest PDF, office file or e-book, in megabytes.", low=1)
    max_unpacked_mb: int = setting(
        50,
        "Most that a sitemap, or an office file's or e-book's text, may unpack to, in megabytes.",
        low=1,
    )
    max_zip_mb: int = setting(2000, "Most that a ZIP of files may unpack to, in megabytes.", low=1)
    max_zim_pages: int = setting(
        20_000, "Most pages in a ZIM file that is added whole. `seed --zim` takes any size.", low=1
    )
    max_pdf_pages: int = setting(5000, "Most printed pages in a PDF.", low=1)
    max_picture_mb: int = setting(25, "Largest picture, in megabytes.", low=1)
    max_picture_megapixels: int = setting(64, "Most pixels in a picture, in millions.", low=1)
    max_ocr_pages: int = setting(
        1000, "Most pages or pictures in one file that text is recognised in. 0: none.", low=0
    )
    part_words: int = setting(
        2000, "A PDF over twice this long is cut into pages of about this many words.", low=100
    )
    max_concepts: int = setting(100_000, "Most concepts in a list.", low=1)

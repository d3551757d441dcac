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
        "Most that a sitemap, an office file or an e-book may unpack to, in megabytes.",
        low=1,
    )
    max_zim_pages: int = setting(
        20_000, "Most pages in a ZIM file that is added whole. `seed --zim` takes any size.", low=1
    )
    max_pdf_pages: int = setting(5000, "Most printed pages in a PDF.", low=1)
    part_words: int = setting(
        2000, "A PDF over twice this long is cut into pages of about this many words.", low=100
    )
    max_concepts: int = setting(100_000, "Most concepts in a list.", low=1)

"""From a Word file to a draft."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from typing import Any

import docx
from docx.opc.exceptions import OpcError
from lxml import etree

from readladder.core.page import Kind
from readladder.core.settings import MEGABYTE, ReadingSettings
from readladder.crawler.draft import Draft, DraftBlock, Skipped
from readladder.crawler.equations import name_of, tex_of_omml
from readladder.crawler.formats.documents import Document
from readladder.crawler.formats.plain import reads_as_heading
from readladder.crawler.formats.titles import stated_title
from readladder.crawler.outcome import Reason
from readladder.text.characters import tidy
from readladder.text.tex import formula, with_formulas
from readladder.text.tex_symbols import raised_or_lowered

_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_HEADING = re.compile(r"heading ([1-9])|title")
_CHARACTERS = {"tab": " ", "br": " ", "cr": " ", "noBreakHyphen": "-"}
# A text box's paragraphs are read in their own turn, and its fallback is a second copy.
_UNREAD = {"del", "moveFrom", "pPr", "txbxContent", "Fallback"}
_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError, OpcError),
    *(etree.LxmlError, KeyError, ValueError, AttributeError, TypeError),
)


def read_word(file: Document, settings: ReadingSettings) -> Draft:
    data = file.data
    try:
        _check_unpacked(data, settings)
        document = docx.Document(io.BytesIO(data))
        styles = {style.style_id: (style.name or "").lower() for style in document.styles}
        paragraphs = document.element.body.iter(f"{_W}p")
        blocks = [block for each in paragraphs if (block := _block(each, styles))]
        # Word keeps the title of whichever file this one began as, so a heading comes first.
        headed = bool(blocks) and blocks[0].kind is Kind.HEADING
        return Draft(blocks, "" if headed else stated_title(document.core_properties.title))
    except _DAMAGE as error:
        detail = "it is damaged or no Word file; open it, and save it again as .docx"
        raise Skipped(Reason.UNREADABLE, detail) from error


def _check_unpacked(data: bytes, settings: ReadingSettings) -> None:
    """zipfile never unpacks more than an entry's stated size, so the sizes can be trusted."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        entries = archive.infolist()
    xml = sum(entry.file_size for entry in entries if "/media/" not in entry.filename)
    limit = settings.max_unpacked_mb * MEGABYTE
    if xml > limit or sum(entry.file_size for entry in entries) > limit + 2 * len(data):
        raise Skipped(
            Reason.TOO_LARGE,
            f"it unpacks to over {settings.max_unpacked_mb} MB; "
            "split it, or raise reading.max_unpacked_mb",
        )


def _block(paragraph: Any, styles: dict[str, str]) -> DraftBlock | None:
    around = set(map(name_of, paragraph.iterancestors()))
    style = styles.get(_value(paragraph, "pPr", "pStyle") or "", "")
    if "Fallback" in around or style.startswith(("toc ", "bibliography")):
        return None
    if not (text := tidy(with_formulas("".join(_texts(paragraph))))):
        return None
    if heading := _HEADING.fullmatch(style):
        return DraftBlock(Kind.HEADING, text, int(heading[1] or 1))
    if "tc" in around and len(text) < 200:  # A longer one is prose in a box.
        return DraftBlock(Kind.CELL, text)
    if style.startswith("list") or _value(paragraph, "pPr", "numPr", "numId") not in (None, "0"):
        return DraftBlock(Kind.ITEM, text)
    runs = [run for run in paragraph.iter(f"{_W}r") if run.findtext(f"{_W}t", "").strip()]
    bold = all(_value(run, "rPr", "b") in ("", "1", "true") for run in runs)
    if runs and bold and reads_as_heading(text):
        return DraftBlock(Kind.HEADING, text, 3)
    return DraftBlock(Kind.PARAGRAPH, text)


def _texts(element: Any) -> Iterator[str]:
    for child in element:
        name = name_of(child)
        if name == "oMath":
            yield formula(tex_of_omml(child))
        elif name == "t":
            text, shift = child.text or "", _value(element, "rPr", "vertAlign")
            shifted = shift in ("superscript", "subscript")
            yield raised_or_lowered(text, shift == "superscript") if shifted else text
        elif name in _CHARACTERS:
            yield _CHARACTERS[name]
        elif name not in _UNREAD and _value(child, "rPr", "vanish") not in ("", "1", "true"):
            yield from _texts(child)


def _value(element: Any, *path: str) -> str | None:
    """A property's value: "" if it is merely present, and None if it is absent."""
    found = element.find("/".join(_W + name for name in path))
    return None if found is None else str(found.get(f"{_W}val", ""))

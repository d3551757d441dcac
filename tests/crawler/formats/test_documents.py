"""PDF, Word, Markdown and plain text."""

import io
import textwrap
import zipfile

import docx
import pytest
from docx.oxml import parse_xml

from readladder.core.page import Kind
from readladder.core.settings import ReadingSettings
from readladder.crawler.outcome import Reason
from readladder.text.tex import plain
from tests.support.documents import SENTENCES, kinds_and_texts, page, pdf, read, texts

PARAGRAPH = " ".join(SENTENCES)
BOOK = "https://school.example/book.pdf"


def typeset(text, top):
    return [(72, top - 14 * n, 11, line) for n, line in enumerate(textwrap.wrap(text, 80))]


def test_a_pdfs_lines_are_rejoined():
    sheet = [
        (72, 760, 20, "Circles"),
        *typeset(PARAGRAPH, 720),
        (72, 600, 15, "Parts"),
        (72, 570, 11, "Any piece of the line around a circle, which is known as the circum-"),
        (72, 556, 11, "ference, is an arc."),
        (72, 530, 11, "• a chord"),
        (72, 516, 11, "• a sector"),
        (290, 40, 11, "1"),
    ]
    found = page(pdf([sheet], "Microsoft Word - draft3.doc"), BOOK)
    assert found.title == "Circles"
    assert [(kind, text[-25:]) for kind, text, *_ in found.blocks] == [
        (Kind.PARAGRAPH, PARAGRAPH[-25:]),
        (Kind.HEADING, "Parts"),
        (Kind.PARAGRAPH, "circumference, is an arc."),
        (Kind.ITEM, "a chord"),
        (Kind.ITEM, "a sector"),
    ]


def test_a_sentence_runs_on_past_the_head_of_the_next_sheet():
    lines = textwrap.wrap(PARAGRAPH, 80)
    sheets = [
        [(72, 800, 11, f"Geometry, page {n}"), *typeset(" ".join(lines[2 * n : 2 * n + 2]), 740)]
        for n in range((len(lines) + 1) // 2)
    ]
    assert texts(pdf(sheets), BOOK) == [PARAGRAPH]


def test_a_long_pdf_becomes_parts_that_start_at_its_chapters():
    sheets = [
        [(72, 760, 18, f"Chapter {n // 3 + 1}")] * (n % 3 == 0)
        + [line for top in range(720, 200, -110) for line in typeset(f"No. {n}. {PARAGRAPH}", top)]
        for n in range(12)
    ]
    pages = read(pdf(sheets, "Geometry"), BOOK, settings=ReadingSettings(part_words=1200)).pages
    assert [(each.id, each.title) for each in pages] == [
        (f"{BOOK}#page={3 * n + 1}", f"Chapter {n + 1} (pp. {3 * n + 1}–{3 * n + 3})")
        for n in range(4)
    ]
    assert {(each.url == each.id, each.source) for each in pages} == {(True, "Geometry")}
    assert sum(each.text.count(PARAGRAPH) for each in pages) == 60
    small = read(pdf(sheets), BOOK, settings=ReadingSettings(part_words=100)).pages
    assert len({each.id for each in small}) == len(small) > 12


@pytest.mark.parametrize(
    ("data", "reason", "detail"),
    [
        (pdf([[], []]), Reason.NO_TEXT, "OCR"),
        (pdf([[(72, 40, 8, "Scanned with an app")]]), Reason.NO_TEXT, "OCR"),
        (pdf([[]] * 4), Reason.TOO_LARGE, "reading.max_pdf_pages"),
        (b"%PDF-1.7 and no more", Reason.UNREADABLE, "damaged"),
        (b"", Reason.UNREADABLE, "damaged"),
    ],
    ids=range(5),
)
def test_a_pdf_without_pages_says_why(data, reason, detail):
    outcome = read(data, "/a.pdf", settings=ReadingSettings(max_pdf_pages=3)).outcome
    assert outcome.reason is reason
    assert detail in outcome.detail


def saved(document):
    document.save(file := io.BytesIO())
    return file.getvalue()


def test_a_word_file():
    document = docx.Document()
    document.add_heading("Circles", 0)
    document.add_paragraph(PARAGRAPH)
    document.add_paragraph().add_run("Parts").bold = True
    document.add_paragraph("an arc", "List Bullet")
    document.add_table(1, 1).cell(0, 0).text = "radius"
    paragraph = document.add_paragraph("The area is ")
    spaces = "http://schemas.openxmlformats.org/"
    for xml in (
        "<m:oMath {}><m:sSup><m:e><m:r><m:t>r</m:t></m:r></m:e><m:sup><m:r><m:t>2</m:t></m:r>"
        "</m:sup></m:sSup></m:oMath>",
        "<w:del {}><w:r><w:delText> plus</w:delText></w:r></w:del>",
        "<w:r {}><w:rPr><w:vanish/></w:rPr><w:t>the answer key</w:t></w:r>",
        '<w:ins {}><w:r><w:t xml:space="preserve"> times pi.</w:t></w:r></w:ins>',
    ):
        names = f'xmlns:m="{spaces}officeDocument/2006/math" '
        names += f'xmlns:w="{spaces}wordprocessingml/2006/main"'
        paragraph._p.append(parse_xml(xml.format(names)))
    document.add_heading("References", 1)
    document.add_paragraph("Euclid (1482). Elements.")
    found = page(saved(document), "/notes.DOCX")
    assert found.title == "Circles"
    assert [(kind, plain(text)) for kind, text, *_ in found.blocks] == [
        (Kind.PARAGRAPH, PARAGRAPH),
        (Kind.HEADING, "Parts"),
        (Kind.ITEM, "an arc"),
        (Kind.CELL, "radius"),
        (Kind.PARAGRAPH, "The area is r² times pi."),
    ]


def test_a_word_file_that_is_damaged_or_unpacks_too_far():
    assert read(saved(docx.Document())[:5000], "/a.docx").outcome.reason is Reason.UNREADABLE
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", " " * 2_000_000)
    assert read(file.getvalue(), "/a.docx").outcome.reason is Reason.UNREADABLE
    outcome = read(file.getvalue(), "/a.docx", settings=ReadingSettings(max_unpacked_mb=1)).outcome
    assert outcome.reason is Reason.TOO_LARGE


MARKDOWN = r"""---
title: "Circles"
tags: [a, b]
---
Take *any* $a_1 * b_1 * \{c\}$ and a [string](https://x.example).

## Parts
- an `$arc$`

| r |
|---|
| 2 |

```sh
echo $a$
```

## See also
- [Conics](conics.md)
"""


@pytest.mark.parametrize(("encoding", "end"), [("utf-8", "\n"), ("utf-16", "\r\n")])
def test_markdown(encoding, end):
    found = page(MARKDOWN.replace("\n", end).encode(encoding), "/notes.md")
    assert found.title == "Circles"
    assert kinds_and_texts(found.blocks) == (
        (Kind.PARAGRAPH, r"Take any \(a_1 * b_1 * \{c\}\) and a string."),
        (Kind.HEADING, "Parts"),
        (Kind.ITEM, "an $arc$"),
        (Kind.CELL, "r"),
        (Kind.CELL, "2"),
        (Kind.CODE, "echo $a$"),
    )


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_wrapped_text_with_a_heading_and_bullets(encoding, end):
    text = f"Café circles\n\n{textwrap.fill(PARAGRAPH, 70)}\n\n- arc\n- chord\n"
    found = page(text.replace("\n", end).encode(encoding), "/notes.txt")
    assert found.title == "Café circles"
    assert kinds_and_texts(found.blocks) == (
        (Kind.PARAGRAPH, PARAGRAPH),
        (Kind.ITEM, "arc"),
        (Kind.ITEM, "chord"),
    )


@pytest.mark.parametrize(
    ("data", "location", "content_type", "reason"),
    [
        (pdf([typeset(PARAGRAPH, 700)]), "https://a.example/get?id=1", "text/html", Reason.STORED),
        (PARAGRAPH, "https://a.example/page.php", "text/plain", Reason.STORED),
        ('{"a": "b"}', "https://a.example/api", "application/json", Reason.UNSUPPORTED),
        (b"\x89PNG\r\n\x1a\n\0\0\0", "/picture", None, Reason.UNSUPPORTED),
        (b"\xd0\xcf\x11\xe0", "/old.doc", None, Reason.UNSUPPORTED),
        (" \n", "/empty.txt", None, Reason.NO_TEXT),
        ("", "/empty.html", None, Reason.NO_TEXT),
        ("", "/empty.md", None, Reason.NO_TEXT),
    ],
    ids=range(8),
)
def test_the_format_is_told_from_bytes_type_and_name(data, location, content_type, reason):
    assert read(data, location, content_type).outcome.reason is reason

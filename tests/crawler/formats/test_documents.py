"""Markdown, plain text, and telling the formats apart."""

import textwrap

import pytest

from readladder.core.page import Kind
from readladder.crawler.outcome import Reason
from tests.support.documents import SENTENCES, kinds_and_texts, page, pdf, read

PARAGRAPH = " ".join(SENTENCES)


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


STEPS = [
    "fill a pot with damp soil",
    "push one bean a little way into the middle of it",
    "stand it by a window",
    "give it water every other day",
]


@pytest.mark.parametrize("location", ["/steps.txt", "/steps.md"])
def test_a_list_in_small_letters_keeps_its_lines(location):
    assert [block.text for block in page("\n".join(STEPS), location).blocks] == STEPS


@pytest.mark.parametrize("location", ["/steps.txt", "/steps.md"])
def test_a_wrapped_sentence_is_one_paragraph_even_without_its_full_stop(location):
    sentence = " and then ".join(STEPS)
    assert [block.text for block in page(textwrap.fill(sentence, 50), location).blocks] == [
        sentence
    ]


def test_a_file_of_headings_alone_is_an_outline():
    outline = "# Beans\n" + "".join(f"## {step}\n" for step in STEPS)
    assert kinds_and_texts(page(outline, "/plan.md").blocks) == tuple(
        (Kind.ITEM, step) for step in STEPS
    )
    assert read("# Beans\n## Year 3\n", "/cover.md").outcome.reason is Reason.NO_TEXT
    assert read(outline, "https://example.org/plan.md").outcome.reason is Reason.NO_TEXT


@pytest.mark.parametrize(
    ("data", "location", "content_type", "reason"),
    [
        (
            pdf([[(72, 700, 11, SENTENCES[0])]]),
            "https://a.example/get?id=1",
            "text/html",
            Reason.STORED,
        ),
        (PARAGRAPH, "https://a.example/page.php", "text/plain", Reason.STORED),
        ('{"a": "b"}', "https://a.example/api", "application/json", Reason.UNSUPPORTED),
        (b"\x89PNG\r\n\x1a\n\0\0\0", "/picture", None, Reason.UNSUPPORTED),
        (b"\xd0\xcf\x11\xe0", "/old.xls", None, Reason.UNSUPPORTED),
        (" \n", "/empty.txt", None, Reason.NO_TEXT),
        ("", "/empty.html", None, Reason.NO_TEXT),
        ("", "/empty.md", None, Reason.NO_TEXT),
    ],
    ids=range(8),
)
def test_the_format_is_told_from_bytes_type_and_name(data, location, content_type, reason):
    assert read(data, location, content_type).outcome.reason is reason


def test_a_numbered_chapter_is_a_heading_however_long_its_title():
    title = "CHAPTER 21. Insurance, Risk and Imperfect Information: The Moral Hazard Problem"
    sentence = "Chapter 3. It was a long day, and all of us were glad when it came to its end."
    found = page("\n\n".join(["Notes", PARAGRAPH, title, sentence, PARAGRAPH]), "/book.txt")
    assert [block.text for block in found.blocks if block.kind is Kind.HEADING] == [title]

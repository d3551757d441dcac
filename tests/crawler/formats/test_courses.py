"""The formats that courses come in."""

import io
import json

import brotlicffi
import docx
import pytest
from warcio.statusandheaders import StatusAndHeaders
from warcio.warcwriter import WARCWriter

from readladder.crawler.formats import libreoffice
from readladder.crawler.formats.files import LocalFile, contents, local_files
from readladder.crawler.outcome import Reason
from tests.support.documents import PROSE, SENTENCES, SETTINGS, html, page, read
from tests.support.office import outline, saved, zipped
from tests.support.services import require
from tests.support.zims import zim_file


@pytest.mark.parametrize(
    ("source", "shown"),
    [
        ('A **cell**{: data-type="term"} lives.\n{: .note}', ["A cell lives."]),
        ("A [cell]{.term} is in {1, 2} or {x=1}.", ["A cell is in {1, 2} or {x=1}."]),
        ('1. One\n2. Two\n{: type="a"}', ["- a. One", "- b. Two"]),
        (":::tip[Try it]\nDraw one.\n:::", ["## Try it", "Draw one."]),
        ("::: {.notes}\nAxolotl.\n:::\nDraw one.", ["Draw one."]),
        (
            "````{note} Try it\n:class: x\nSee {ref}`rings <r>`.\n```\nx = 1\n```\n````",
            ["## Try it", "See rings.", "x = 1"],
        ),
        ("```{figure} a.png\n:alt: A ring\nRings are round.\n```", ["A ring", "Rings are round."]),
        ('![A ring](a.png "Rings are round."){: #one}', ["A ring", "Rings are round."]),
        (
            '{{< figure src="a.png" alt="A ring" >}}\n\n{% include x.html %}Draw one.',
            ["A ring", "Draw one."],
        ),
        ("<div>\nLook\n</div>\n![A ring](a.png)\n\n**Draw** one.", ["Look", "A ring", "Draw one."]),
        ('Draw one.\n^\n\n<my-tag>class="end" title="Sums"</my-tag>', ["Draw one."]),
        ("Draw one.{: .note}", ["Draw one."]),
        (r"See [\[link\]](#a) and \[12\].", ["See [link] and [12]."]),
        ('<span class="t">Rings</span>Draw one.', ["Rings", "Draw one."]),
        ("> [!NOTE]\n> Draw one.", ["## Note", "Draw one."]),
        (
            "import Tabs from '@theme/Tabs';\n\n{/* Axolotl */}\n<Tabs on={{a: () => 1}}>\n"
            '  <TabItem label="By hand">\n    Draw a List<String>.\n  </TabItem>\n'
            "</Tabs>\n<Quiz />",
            ["## By hand", "Draw a List<String>."],
        ),
        ("```\n:::note\n{: .a}\nimport a from 'b'\n```", [":::note\n{: .a}\nimport a from 'b'"]),
    ],
)  # fmt: skip
def test_markdowns_dialects_leave_no_markup(source, shown):
    assert outline(page(f"# Rings {{.unit}}\n\n{source}\n", "/a.mdx")) == shown


def test_markdowns_front_matter_and_anchors():
    front = "---\ntitle: >\n  Rings: *round*\nurl: https://school.example/rings\n---\n"
    found = page(f"{front}A ring.\n\n## Gold rings\n\nOne.\n\n## Tin {{#tin-1}}\n\nTwo.", "/a.md")
    assert (found.title, found.url) == ("Rings: round", "https://school.example/rings")
    assert [block.anchor for block in found.blocks if block.anchor] == ["gold-rings", "tin-1"]
    for draft in ("---\ndraft: true\n---\n", "+++\ndraft = true\n+++\n"):
        assert read(f"{draft}A ring.", "/a.md").outcome.reason is Reason.DRAFT


def test_restructured_text_with_sphinxs_additions_reaches_no_other_file(tmp_path):
    (secret := tmp_path / "key.txt").write_text("Axolotl")
    source = (
        "Rings\n=====\n\nSee :numref:`Figure %s <one>` for 10\\ :sup:`3` :term:`rings`.\n\n"
        ".. _one:\n.. figure:: a.png\n   :alt: A ring\n\n   Rings are round.\n\n"
        ".. code-block:: c\n   :linenos:\n\n   x = 1;\n\n.. seealso:: Draw one.\n\n"
        f".. include:: {secret}\n\n.. raw:: html\n   :file: {secret}\n\n.. Axolotl\n\n"
        ".. toctree::\n\n   axolotl\n"
    )
    found = page(source, "/a.rst")
    assert (found.title, found.pictures[0].link) == ("Rings", "a.png")
    shown = [
        "See Figure 1 for 10³ rings.",
        "A ring",
        "Figure 1. Rings are round.",
        "x = 1;",
        "Draw one.",
    ]
    assert outline(found) == shown


def test_a_notebook_without_its_hidden_cells():
    def code(source, printed, **metadata):
        output = {"output_type": "stream", "name": "stdout", "text": printed}
        return {"cell_type": "code", "source": source, "outputs": [output], "metadata": metadata}

    cells = [
        {"cell_type": "markdown", "source": ["# Sums\n", "Add $a$."], "metadata": {}},
        code("print(1 + 1)", "2\n"),
        code("axolotl()", "3\n", jupyter={"source_hidden": True}),
        code("axolotl()", "axolotl", tags=["remove-cell"]),
    ]
    found = page(
        json.dumps({"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": cells}), "/a.ipynb"
    )
    assert (found.title, outline(found)) == ("Sums", ["Add a.", "print(1 + 1)", "2", "3"])
    assert read("{}", "/a.ipynb").outcome.reason is Reason.UNREADABLE


def test_an_older_format_is_read_where_libreoffice_is_installed(monkeypatch):
    require(libreoffice.program(), "LibreOffice")
    (document := docx.Document()).add_paragraph(SENTENCES[0]).add_run("Axolotl").font.hidden = True
    old = libreoffice.converted(saved(document), "docx", "doc")
    assert page(old, "/a.doc").text == SENTENCES[0]
    monkeypatch.setattr(libreoffice, "program", lambda: None)
    assert (
        "LibreOffice; install it, or save the file as .docx" in read(old, "/a.doc").outcome.detail
    )


def items(path):
    return list(contents(LocalFile(path, path.name), SETTINGS))


def test_a_zip_is_a_folder_and_a_bad_file_in_it_costs_itself(tmp_path):
    files = {
        "unit/a.html": html(
            f"{PROSE}<p class=k>Axolotl", head='<link rel=stylesheet href="a.css">'
        ),
        "unit/a.css": ".k { display: none }",
        "../../out.txt": SENTENCES[0],
        "__MACOSX/unit/._a.html": "x",
        "unit/more.zip": "x",
    }
    (path := tmp_path / "course.zip").write_bytes(zipped(files))
    out, lesson, inner = items(path)
    assert [out.location, lesson.location] == [f"{path}/out.txt", f"{path}/unit/a.html"]
    assert "Axolotl" not in page(lesson.data, lesson.location).text
    assert inner.reason is Reason.UNSUPPORTED


def test_a_web_archive_with_brotli(tmp_path):
    headers = [("Content-Type", "text/html"), ("Content-Encoding", "br")]
    with (path := tmp_path / "a.warc").open("wb") as file:
        writer, body = WARCWriter(file, gzip=False), brotlicffi.compress(html(PROSE).encode())
        http = StatusAndHeaders("200 OK", headers, "HTTP/1.1")
        record = writer.create_warc_record(
            "https://a.example/", "response", io.BytesIO(body), len(body), http_headers=http
        )
        writer.write_record(record)
    assert items(path)[0].data == html(PROSE).encode()


def test_a_split_zim_and_its_placeholders(tmp_path):
    failed = html("<p>Oops", head='<link rel=stylesheet href="./download_error_placeholder.css">')
    data = zim_file(tmp_path / "a.zim", {"Circle": html(PROSE), "Ring": failed}, False).read_bytes()
    (folder := tmp_path / "split").mkdir()
    (folder / "b.zimaa").write_bytes(data[:-100])
    (folder / "b.zimab").write_bytes(data[-100:])
    (first,) = local_files(folder)
    circle, ring = items(first.location)
    assert (circle.location, ring.reason) == ("zim:school/Circle", Reason.ERROR_PAGE)

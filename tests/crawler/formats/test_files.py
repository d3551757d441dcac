"""Folders, JSON Lines and web archives."""

import io
import json
import os
import subprocess
import sys

import pytest
from warcio.statusandheaders import StatusAndHeaders
from warcio.warcwriter import WARCWriter

from readladder.core.errors import BadInput, OverLimit
from readladder.core.settings import ReadingSettings
from readladder.crawler.formats.documents import Document, read_document
from readladder.crawler.formats.files import check_file, contents, local_files
from readladder.crawler.outcome import Outcome, Reason
from tests.conftest import ROOT
from tests.support.documents import PROSE, SETTINGS, html, texts

ROWS = [
    {"id": "a", "title": "Café", "text": "Så här är det.", "level": 7},
    {"url": "https://a.example/b?utm_source=x", "text": "Two.", "rank": 2},
]
LINES = [json.dumps(row, ensure_ascii=False) for row in ROWS]


def items(source, settings=SETTINGS):
    return [item for file in local_files(source) for item in contents(file, settings)]


def check(path, settings=SETTINGS):
    check_file(*local_files(path), settings)


def test_a_folder_is_walked_in_order_without_litter_or_links_that_leave_it(tmp_path):
    folder = tmp_path / "pages"
    names = ["b.html", "a/z.txt", "b_files/ad.html", ".git/x.txt", "~$c.docx", "c_files/d.txt"]
    for name in [*names, "Thumbs.db", "../private.txt"]:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text("Text.")
    (folder / "out.txt").symlink_to(tmp_path / "private.txt")
    (folder / "loop").symlink_to(folder)
    assert [file.path for file in local_files(folder)] == ["a/z.txt", "b.html", "c_files/d.txt"]


def test_a_saved_page_is_read_with_its_own_sheets_and_scripts(tmp_path):
    links = ["My%20page_files/css?v=2", "../../outside.css", "notes.txt", "//a.example/a.css"]
    head = "".join(f'<link href="{link}" rel=stylesheet>' for link in links)
    body = '<p class="lösning">Axolotl.<p class="key">Narwhal.<p id="hint">A hint.<p id="b">Seen.'
    files = {
        "site/a/My page.html": html(f'{body}<script src="/show.js"></script>', head=head),
        "site/a/My page_files/css": '@import "more.css"; .lösning, #hint { display: none }',
        "site/a/My page_files/more.css": ".key { display: none }",
        "site/show.js": '$("#hint").toggle()',
        "site/a/notes.txt": "#b { display: none }",
        "outside.css": "#b { display: none }",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text, "utf-8")
    assert texts(items(tmp_path / "site")[0].data, "/kept.html") == ["A hint.", "Seen."]


def test_a_bad_file_in_a_folder_costs_only_itself(tmp_path):
    (tmp_path / "a.jsonl").write_text(f"{LINES[0]}\n{{broken\n{LINES[1]}\n")
    (tmp_path / "b.txt").write_text("word " * 300_000)
    (tmp_path / "c.mp3").write_bytes(b"ID3\0")
    (tmp_path / "d.warc").write_text("no archive\n")
    os.mkfifo(tmp_path / "e.txt")
    (tmp_path / "f.html").write_text(html(PROSE))
    found = items(tmp_path, ReadingSettings(max_page_mb=1))
    assert [getattr(item, "reason", type(item).__name__) for item in found] == [
        *("Row", Reason.UNREADABLE, "Row", Reason.TOO_LARGE, Reason.UNSUPPORTED),
        *(Reason.UNREADABLE, Reason.UNSUPPORTED, "Document"),
    ]


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.jsonl", f"{LINES[0]}\n{{broken\n", "line 2: not valid JSON"),
        ("a.jsonl", '{"body": "x"}', r'line 1: the row has no "text" \(its keys: body\)'),
        ("a.jsonl", '{"text": null}', "not a string"),
        ("a.json", json.dumps(ROWS), "one whole JSON object"),
        ("a.jsonl", "[" * 100_000, "nested too deeply"),
        ("a.jsonl", "\n", "is empty"),
        ("a.pages", "x", "save it as .docx"),
        ("a.csv", "ring\nfield\n", "concept list"),
    ],
    ids=range(8),
)
def test_a_named_file_with_a_fault_is_refused(tmp_path, name, text, message):
    (tmp_path / name).write_text(text)
    with pytest.raises(BadInput, match=message):
        check(tmp_path / name)


def test_a_row_over_the_limit_is_refused(tmp_path):
    (path := tmp_path / "a.jsonl").write_text(json.dumps({"text": "word " * 300_000}))
    with pytest.raises(OverLimit, match="max_page_mb"):
        check(path, ReadingSettings(max_page_mb=1))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(("name", "end"), [("a.JSONL", "\r\n\r\n"), ("a.jsonl.txt", "\r")])
def test_rows_as_people_save_them(tmp_path, encoding, name, end):
    text = end.join(LINES).replace('"title"', '"Title"')
    (tmp_path / name).write_bytes(text.encode(encoding))
    assert [(page.id, page.title, page.text, page.rank) for page in items(tmp_path)] == [
        ("a", "Café", "Så här är det.", None),
        ("https://a.example/b", "Two.", "Two.", 2),
    ]


def test_rows_without_ids_stay_apart_and_keep_their_names_when_moved(tmp_path):
    lines = [json.dumps({"url": "https://a.example/", "text": text}) for text in ("One.", "Two.")]
    (path := tmp_path / "a.jsonl").write_text("\n".join(lines))
    before = {page.id: page.text for page in items(path)}
    path.write_text("\n".join(reversed(lines)))
    assert {page.id: page.text for page in items(path)} == before
    assert len(before) == 2


def test_rows_are_read_without_the_other_formats_libraries():
    code = "import sys, readladder.crawler.formats.files; print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True)
    heavy = {"trafilatura", "lxml", "pypdfium2", "mammoth", "warcio", "markdown_it"}
    assert "readladder.crawler.formats.jsonl" in done.stdout
    assert heavy.isdisjoint(done.stdout.split())


@pytest.mark.parametrize(
    ("name", "url", "words"),
    [
        ("example.warc", "http://example.com/", "illustrative examples"),
        ("example.warc.gz", "http://example.com/", "illustrative examples"),
        ("example.arc", "http://example.com/", "illustrative examples"),
        ("example.arc.gz", "http://example.com/", "illustrative examples"),
        ("example-resource.warc.gz", "http://example.com/", "illustrative examples"),
        ("example-iana.org-chunked.warc", "http://www.iana.org/", "global coordination"),
    ],
)
def test_the_standard_archives(data, name, url, words):
    (document,) = items(data / "formats" / "warc" / name)
    (page,) = read_document(document, SETTINGS).pages
    assert (page.id, page.url) == (url, url)
    assert words in page.text


def test_an_archive_of_api_calls_has_no_pages(data):
    found = items(data / "formats" / "warc" / "post-test.warc.gz")
    assert [outcome.reason for outcome in found] == [Reason.UNSUPPORTED] * 3


def test_an_archives_errors_assets_and_cut_end_are_no_pages(tmp_path):
    writer = WARCWriter(file := io.BytesIO(), gzip=False)
    for name, status, headers in [
        ("page", "200 OK", []),
        ("gone", "404 Not Found", []),
        ("style", "200 OK", [("Content-Type", "text/css")]),
        ("secret", "200 OK", [("X-Robots-Tag", "noindex")]),
        ("cut", "200 OK", []),
    ]:
        body = html(PROSE).encode()
        record = writer.create_warc_record(
            f"https://a.example/{name}", "response", io.BytesIO(body), len(body),
            http_headers=StatusAndHeaders(status, headers, "HTTP/1.1"),
        )  # fmt: skip
        writer.write_record(record)
    (tmp_path / "a.warc").write_bytes(file.getvalue()[:-200])
    assert items(tmp_path) == [
        Document("https://a.example/page", body),
        Outcome("https://a.example/secret", Reason.NOINDEX),
        Outcome("https://a.example/cut", Reason.UNREADABLE, "the archive ends within this page"),
    ]

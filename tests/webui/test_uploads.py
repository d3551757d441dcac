"""What the forms that take files accept, keep and refuse."""

import pytest

from tests.support.documents import html, pdf
from tests.support.domains import sample_rows
from tests.support.services import site
from tests.support.serving import BEARER, client_of, home_at, serving, sign_in, text_at, tree

TEXTS = [row["text"].encode() for row in sample_rows()]


@pytest.fixture
def client(tmp_path, jobs_in_line):
    limits = {"max_upload_mb": 1, "max_upload_files": 6, "max_upload_bytes": 5000}
    with serving(home_at(tmp_path / "data", **limits)) as client:
        client.key = sign_in(client)
        yield client


def send(client, files, path="/new/files", **form):
    return client.post(
        path, data={"key": client.key, "domain": "own", **form}, follow_redirects=True,
        files=[("files", each) for each in files],
    )  # fmt: skip


def waiting(tmp_path):
    return list(tmp_path.glob("data/.jobs/.uploads/*"))


def test_a_files_name_is_only_a_name(client, tmp_path):
    (kept := tmp_path / "kept.txt").write_text("Mine.")
    names = [str(kept), "../../../../kept.txt", "same.txt", "same.txt", "<b>å.txt", "unit/.env"]
    assert "Pages new or changed 5 " in text_at(send(client, zip(names, TEXTS, strict=False)))
    assert kept.read_text() == "Mine."
    assert [*tmp_path.rglob("*.txt")] == [kept]
    listed = tree(client.get("/d/own/manage/sources")).xpath("//section//h2/text()")
    assert {"kept.txt", "same.txt", "same (2).txt", "<b>å.txt"} < set(listed)


@pytest.mark.parametrize(
    ("files", "form", "status", "named"),
    [
        ([("a.txt", b"x" * 1_000_000)], {}, 413, "more than 1 MB"),
        ([("a.txt", b"x")] * 7, {}, 413, "more than 6 files"),
        ([("a.txt", b"x")], {"addresses": "x" * 6000}, 413, "over 5,000 bytes"),
        ([("a.txt", b"x")], {"key": "old"}, 403, "out of date"),
    ],
)
def test_a_refused_upload_leaves_nothing_and_leads_back(
    client, tmp_path, files, form, status, named
):
    reply = send(client, files, **form)
    assert named in text_at(reply, status=status)
    assert tree(reply, status).xpath("//a[text()='Go back']/@href") == ["/new/files"]
    assert not waiting(tmp_path)


def test_files_that_are_unticked_after_a_mistake_are_deleted(client, tmp_path):
    (kept,) = tree(send(client, [("a.txt", TEXTS[0])], domain="?"), 400).xpath(
        "//*[@name='kept']/@value"
    )
    assert len(waiting(tmp_path)) == 1
    assert "nothing to add" in text_at(send(client, [], kept=kept), status=400)
    assert not waiting(tmp_path)


def test_a_shared_original_is_a_download_and_its_successor_is_not_shared(client):
    first = b"<html><body><p>" + TEXTS[0] + b"</p><script>alert(1)</script>"
    send(client, [("a.html", first)], share="on")
    (path,) = tree(client.get("/d/own/manage/source?name=upload:a.html")).xpath("//table//a/@href")
    with client_of(client.base_url) as reader:
        reply = reader.get(address := path.replace("/pages/", "/originals/"))
        assert reply.content == first
        assert reply.headers["content-type"] == "application/octet-stream"
        assert reply.headers["content-disposition"].startswith("attachment")
        send(client, [("a.html", first + b"<!-- The answer is 4. -->")], "/d/own/manage/add")
        assert reader.get(address).status_code == 404


def test_files_that_give_nothing_are_explained_without_a_command(client):
    said = text_at(send(client, [("words.csv", b"a,b\n1,2\n")]))
    assert "words.csv: unsupported format: if it lists concepts, give it as the domain's" in said
    said = text_at(send(client, [("x.readladder", b"no export")], "/new/import"))
    assert "x.readladder is not a whole readladder export: make it again." in said
    assert client.get("/api/domains", headers=BEARER).json() == []


def test_a_skipped_address_is_tried_again_with_one_button(client):
    with site.serving({"/a": site.Answer(status=503)}) as web:
        send(client, [("b.txt", TEXTS[1])], addresses=f"{web.url}/a")
        web.routes["/a"] = html(f"<p>{TEXTS[0].decode()}</p>")
        (button,) = tree(client.get("/d/own/manage/skipped")).xpath("//main//button")
        sent = {"key": client.key, button.get("name"): button.get("value")}
        reply = client.post(button.getparent().action, data=sent, follow_redirects=True)
    assert "Pages new or changed 1 " in text_at(reply)
    assert "No file or address has been skipped" in text_at(client.get("/d/own/manage/skipped"))


def test_a_shared_file_is_withheld_while_a_page_of_it_is_hidden(client):
    line = "Magnets pull {} iron nails and push other magnets away when like poles meet."
    sheets = [
        [(70, 750 - 14 * n, 11, line.format(s * 50 + n)) for n in range(45)] for s in range(9)
    ]
    send(client, [("book.pdf", pdf(sheets))], share="on")
    first, *_, last = tree(client.get("/d/own/manage/source?name=upload:book.pdf")).xpath(
        "//table//a/@href"
    )
    assert "Download the original" in client.get(first).text
    hide = {"key": client.key, "action": "hide", "subject": last.split("/")[-1]}
    client.post("/d/own/change", data=hide)
    assert "Download the original" not in client.get(first).raise_for_status().text
    assert client.get(first.replace("/pages/", "/originals/")).status_code == 404

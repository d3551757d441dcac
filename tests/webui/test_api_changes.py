"""The operator's API, as docs/api.md shows it."""

import json
import os
import re
import shutil
import subprocess

import pytest

import readladder
from readladder.app.storage.writer import writing
from readladder.core.page import page_key
from tests.conftest import ROOT
from tests.support.commands import refresh
from tests.support.serving import BEARER, TOKEN, ended, home_at, serving


@pytest.mark.skipif(not (shutil.which("curl") and shutil.which("sh")), reason="needs curl and sh")
def test_the_examples_in_the_docs_run(copy):
    examples = re.findall(r"```sh\n(.*?)```", (ROOT / "docs/api.md").read_text(), re.DOTALL)
    with serving(home_at(copy)) as client:
        script = "".join(examples).replace("http://127.0.0.1:8000/", f"{client.base_url}/")
        script = script.replace("curl ", "curl --silent --noproxy '*' --write-out '\\n' ")
        printed = subprocess.check_output(["sh", "-c", script], env={**os.environ, "TOKEN": TOKEN})
        result, plan, adding = map(json.loads, printed.splitlines())
        assert (len(result["hits"]), plan["state"]) == (3, "planned")
        assert ended(client, adding)["changes"]["stored"] == 1
        (hit,) = client.get("/api/domains/notes/search?q=cake").json()["hits"]
        path = f"/api/domains/notes/pages/{hit['key']}/sections/{hit['section_number']}"
        assert client.get(path).json()["text"] == "Cut a cake in two equal parts."


def test_adding_needs_the_token_and_names_no_file(client, tmp_path):
    (file := tmp_path / "marks.txt").write_text("These are the marks of the class.")
    path = "/api/domains/notes/documents"
    assert client.post(path, json={"documents": [{"text": "A text."}]}).status_code == 401
    for body in (
        {}, {"urls": [str(file)]}, {"urls": [file.as_uri()]}, {"documents": [str(file)]},
        {"documents": [{"path": str(file)}]}, {"sources": [str(file)]},
    ):  # fmt: skip
        assert client.post(path, headers=BEARER, json=body).status_code == 400, body
    assert "notes" not in client.get("/api/domains").json()


def test_a_hidden_page_leaves_every_route_while_the_domain_is_held(copy):
    home, api = home_at(copy), "/api/domains/demo"
    with serving(home) as client, writing(home, "demo"):
        before = client.get(f"{api}/search?q=prime+number").json()
        page = next(filter(None, client.get(f"{api}/concept?name=prime").json()["best_pages"]))
        key, title = page["key"], page["title"]
        listings = [
            f"{api}/search?q=prime+number", f"{api}/concept?name=prime",
            "/d/demo?q=prime+number", "/d/demo/concept?name=prime",
        ]  # fmt: skip
        completing = f"{api}/completions?q={title}"
        own = [f"{api}/pages/{key}{end}" for end in ("", "/why", "/sections/0", "/harder")]
        own.append(f"/d/demo/pages/{key}")
        assert [path for path in listings if key not in client.get(path).text] == []
        assert f'"{title}"' in client.get(completing).text
        assert {client.get(path).status_code for path in own} == {200}

        job = client.post(f"{api}/changes", headers=BEARER, json={"action": "hide", "subject": key})
        assert (job.status_code, job.json()["state"]) == (202, "done")
        for reply in map(client.get, listings):
            assert reply.status_code == 200 and key not in reply.text, reply.url
        assert f'"{title}"' not in client.get(completing).text
        assert {client.get(path).status_code for path in own} == {404}
        assert client.get(listings[0]).json()["total"] == before["total"] - 1
        effect = client.get("/api/domains/traps/blocking?host=snares", headers=BEARER).json()
        assert (effect["pages"], effect["similar"]) == (0, ["snares.example"])


def test_a_document_is_deleted_by_its_id_alone_and_stays_out_until_it_is_added(copy, jobs_in_line):
    def ids(domain="notes"):
        return {page.id for page in readladder.open(domain, data=copy).pages()}

    def send(method, path, **body):
        job = client.request(method, f"/api/domains/{path}", headers=BEARER, json=body or None)
        return ended(client, job.json())["state"] if job.status_code == 202 else job.status_code

    rows = [
        {"id": "unit/1?", "source": "Cakes", "text": "Cut a cake in two equal parts."},
        {"id": "Cakes", "text": "Bake it for an hour in a hot oven."},
    ]
    with serving(home_at(copy)) as client:
        send("POST", "notes/documents", documents=rows)
        assert client.delete("/api/domains/notes/documents/Cakes").status_code == 401
        assert (send("DELETE", "notes/documents/Cakes"), ids()) == ("done", {"unit/1?"})
        assert send("DELETE", "notes/documents/Cakes") == 404
        assert (send("DELETE", "notes/documents/unit/1%3F"), ids()) == ("done", set())
        assert (send("POST", "notes/documents", documents=rows), len(ids())) == ("done", 2)
        assert send("DELETE", f"traps/documents/{page_key('snare')}") == "done"
    refresh(home_at(copy), "traps")
    assert "trap" in ids("traps") and "snare" not in ids("traps")


def test_a_search_keeps_to_a_folder_and_gives_each_hits_section(client):
    def search(**options):
        return client.get("/api/domains/traps/search", params={"q": "trap", **options})

    hits = search(text=True).json()["hits"]
    assert len(hits) > 2 and search().json()["hits"][0]["text"] is None
    for hit in hits:
        path = f"/api/domains/traps/pages/{hit['key']}/sections/{hit['section_number']}"
        assert hit["text"] == client.get(path).json()["text"]
    for folder in ("unit 1", "/Unit 1\\"):
        found = search(folder=folder).json()
        assert (found["total"], found["hits"][0]["path"]) == (1, "unit 1/pit #2.txt")
    assert search(folder="unit").status_code == 404

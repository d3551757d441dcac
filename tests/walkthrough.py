"""A teacher's first day, against a readladder that is installed elsewhere, perhaps under Wine.

Usage: python -m tests.walkthrough COMMAND...   where the command starts the program.
Run it in an empty folder. Only relative paths are passed, which mean the same to Windows.
"""

import os
import re
import socket
import struct
import subprocess
import sys
import threading
import time
from contextlib import contextmanager, suppress
from io import BytesIO
from pathlib import Path

import docx
import psutil

from tests.support.fetching import article, prose, wiki_on
from tests.support.services import site
from tests.support.serving import BEARER, TOKEN, client_of, ended, eventually, sign_in, text_at

PROGRAM = sys.argv[1:]
CONFIG = f'[web]\ntoken = "{TOKEN}"\n[crawl]\ndelay = 0\n[workers]\nprocesses = 1\n'
PIPED = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}


def run(*arguments):
    done = subprocess.run([*PROGRAM, *arguments], encoding="utf-8", timeout=300, **PIPED)
    return done.returncode, done.stdout


@contextmanager
def demo():
    command = [*PROGRAM, "demo", "--no-browser", "--port", "0"]
    with subprocess.Popen(command, encoding="utf-8", **PIPED) as server:
        said, family = [], psutil.Process(server.pid)
        threading.Thread(target=lambda: said.extend(server.stdout), daemon=True).start()
        try:
            eventually(lambda: "Ctrl-C" in "".join(said) or server.poll() is not None, 300)
            with client_of(re.search(r"For readers: +(\S+)", "".join(said))[1]) as client:
                yield client
        except BaseException:
            print("The server said:", *said)
            raise
        finally:
            with suppress(psutil.NoSuchProcess):
                for process in (*family.children(recursive=True), family):
                    process.kill()


def titles(client, domain, query, **options):
    reply = client.get(f"/api/domains/{domain}/search", params={"q": query, **options})
    return [hit["title"] for hit in reply.raise_for_status().json()["hits"]]


def finish(client, job, state="done"):
    job = ended(client, job)
    log = Path("data", ".jobs", f"{job['id']}.log")
    assert job["state"] == state, (job, log.read_text(errors="replace"))
    return job


def search(client):
    assert 'type="range"' in client.get("/", follow_redirects=True).text
    easy, hard = (titles(client, "demo", "prime number", level=level) for level in (1, 7))
    assert easy and hard and easy[0] != hard[0]
    assert "javascript" in client.get("/static/live.js").headers["content-type"]


def upload(client):
    document, packed = docx.Document(), BytesIO()
    document.add_heading("Räkna med ringar", 1)
    for paragraph in prose("Word", "ring"):
        document.add_paragraph(paragraph)
    document.save(packed)
    files = [("files", ("år 8.docx", packed.getvalue())), ("files", ("a.html", article("Fields")))]
    form = {"key": sign_in(client), "domain": "Year 8", "language": "en"}
    place = client.post("/new/files", data=form, files=files).headers["location"]
    assert finish(client, {"id": place.rpartition("/")[2]})["changes"]["stored"] == 2
    assert titles(client, "year-8", "ring")[0] == "Räkna med ringar"
    page = text_at(client.get("/d/year-8/manage"))
    assert "by words alone" not in page, page


def cancelled_job(client):
    with site.serving({"/ring": article("Rings", "ring"), "/slow": site.Answer(after=300)}) as web:
        plan = {"domain": "rings", "concepts": "ring"}
        plan["wikis"] = [wiki_on(web, {"ring": ["/ring", "/slow"]})]
        job = client.post("/api/domains", headers=BEARER, json=plan).json()
        eventually(lambda: "/slow" in web.paths)
        client.post(f"/api/jobs/{job['id']}/cancel", headers=BEARER)
        finish(client, job, "cancelled")
        web.routes["/slow"] = article("More rings", "ring")
        client.post(f"/api/jobs/{job['id']}/start", headers=BEARER)
        assert finish(client, job)["report"]["kept"] == 2


def reset_connections(client):
    linger = struct.pack("ii", 1, 0)  # With no time to linger, closing sends a reset.
    for _ in range(300):
        with socket.create_connection((client.base_url.host, client.base_url.port)) as rude:
            rude.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, linger)
    with client_of(client.base_url) as newcomer:
        assert newcomer.get("/health").json() == {"status": "ok"}


def port_in_use(client):
    code, said = run("serve", "--no-browser", "--port", str(client.base_url.port))
    assert code == 1 and "already in use" in said, said


def wildcard(client):
    for name in ("groups", "sums"):
        Path(f"{name}.html").write_text(article(name, name))
    code, said = run("add", "year-8", "*.html")
    assert code == 0 and titles(client, "year-8", "groups")[0] == "groups", said


def removal(client):
    assert titles(client, "year-8", "ring")  # The server has its files open.
    client.delete("/api/domains/year-8", headers=BEARER).raise_for_status()
    assert sorted(each.name for each in Path("data", "domains").iterdir()) == ["demo", "rings"]


def main():
    Path("data").mkdir()
    Path("data", "config.toml").write_text(CONFIG)
    os.environ["READLADDER_DATA"], began = "data", time.monotonic()
    with demo() as client:
        print(f"{time.monotonic() - began:4.0f} s  demo", flush=True)
        steps = search, upload, cancelled_job, reset_connections, port_in_use, wildcard, removal
        for step in steps:
            step(client)
            print(f"{time.monotonic() - began:4.0f} s  {step.__name__}", flush=True)


if __name__ == "__main__":
    main()

"""A real server on loopback, and ways to read what it sends."""

import socket
import threading
import time
from contextlib import contextmanager
from dataclasses import replace

import httpx
import lxml.html

from readladder.app.domain.home import Home
from readladder.core.settings import CrawlSettings, Settings, WebSettings, WorkerSettings
from readladder.core.tasks import Inline
from readladder.webui.server import Server, listen

TOKEN = "a-token-for-the-tests"
BEARER = {"Authorization": f"Bearer {TOKEN}"}


def home_at(folder, **web):
    settings = Settings(
        crawl=CrawlSettings(delay=0, retries=0),
        web=replace(WebSettings(token=TOKEN, job_niceness=1), **web),
        workers=WorkerSettings(processes=1),
    )
    return Home(folder, settings, executor=Inline())


@contextmanager
def serving(home):
    """Serve from a thread of this process, and give a client."""
    server = Server(home)
    with listen("127.0.0.1", 0) as listener:
        thread = threading.Thread(target=server.run, args=[[listener]])
        url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        thread.start()
        try:
            with client_of(url) as client:
                yield client
        finally:
            server.should_exit = True
            thread.join()


def client_of(url, **options):
    return httpx.Client(base_url=url, timeout=60, trust_env=False, **options)


def connect(client, first_bytes=b""):
    """A bare connection to the client's server."""
    connection = socket.create_connection((client.base_url.host, client.base_url.port), timeout=60)
    connection.sendall(first_bytes)
    return connection


def tree(response, status=200):
    assert response.status_code == status, response.text
    return lxml.html.fromstring(response.text)


def text_at(response, path="//main", status=200):
    return " ".join(" ".join(tree(response, status).xpath(f"{path}//text()")).split())


def sign_in(client):
    """Follow the printed link, and give the key that the operator's forms carry."""
    client.get("/", params={"token": TOKEN})
    return tree(client.get("/new")).xpath("//input[@name='key']/@value")[0]


def eventually(probe, timeout=120):
    deadline = time.monotonic() + timeout
    while not (found := probe()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.1)
    return found


def ended(client, job):
    def look():
        now = client.get(f"/api/jobs/{job['id']}", headers=BEARER).json()
        return now["state"] not in ("running", "stopping") and now

    return eventually(look)

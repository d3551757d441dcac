"""The sentence model's download, from a hub on loopback whose certificate is its own."""

import os
import socket
import subprocess
import sys
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from huggingface_hub import constants

from tests.support.builds import HEALTH
from tests.support.domains import write_rows
from tests.support.services.proxy import throwaway_certificate

FETCH = "from readladder.indexer.meaning.model import find_model; find_model('a/b', fetch=True)"


class Hub(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self.send_response(200)
        for header in {"ETag": '"abc"', "X-Repo-Commit": 40 * "a", "Content-Length": "2"}.items():
            self.send_header(*header)
        self.end_headers()

    def do_GET(self):
        self.do_HEAD()
        self.wfile.write(b"{}")


def test_it_trusts_what_a_crawl_trusts_and_stays_offline_when_told(tmp_path):
    tls, certificate = throwaway_certificate(tmp_path, "localhost")
    with HTTPServer(("127.0.0.1", 0), Hub) as hub:
        hub.socket = tls.wrap_socket(hub.socket, server_side=True)
        threading.Thread(target=hub.serve_forever, args=[0.01], daemon=True).start()
        environment = {
            **{name: value for name, value in os.environ.items() if not name.startswith("HF_")},
            "HF_HOME": str(tmp_path / "hub"),
            "HF_ENDPOINT": f"https://localhost:{hub.server_port}",
            "CURL_CA_BUNDLE": str(certificate),
            "no_proxy": "localhost",
        }

        def errors(**more):
            command = [sys.executable, "-c", FETCH]
            done = subprocess.run(command, env=environment | more, capture_output=True, text=True)
            return done.stderr if done.returncode else ""

        try:
            assert "couldn't be fetched" in errors(HF_HUB_OFFLINE="1")
            assert not errors()
        finally:
            hub.shutdown()


@pytest.fixture
def firewall(monkeypatch, tmp_path):
    """A hub that takes connections and never answers. It gives how many have come since last."""
    monkeypatch.setenv("READLADDER_SENTENCE_MODEL", "a/b")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with socket.create_server(("127.0.0.1", 0)) as hub:
        address = f"http://127.0.0.1:{hub.getsockname()[1]}"
        template = constants.HUGGINGFACE_CO_URL_TEMPLATE.replace(constants.ENDPOINT, address)
        monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
        monkeypatch.setattr(constants, "ENDPOINT", address)
        monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "hub"))
        monkeypatch.setattr(constants, "HF_HUB_ETAG_TIMEOUT", 0.5)
        monkeypatch.setattr(constants, "HF_HUB_DISABLE_TELEMETRY", True)
        hub.setblocking(False)

        def callers():
            count = 0
            with suppress(BlockingIOError):
                while True:
                    hub.accept()[0].close()
                    count += 1
            return count

        yield callers


def test_a_silent_hub_is_asked_once_and_then_only_on_request(cli, firewall, tmp_path, caplog):
    rows = write_rows(tmp_path / "rows.jsonl", HEALTH)
    assert (cli("add", "health", rows).code, firewall()) == (0, 1)
    assert "127.0.0.1 gave no answer in 0.5 s" in caplog.text
    assert (cli("add", "other", rows).code, firewall()) == (0, 0)
    problem = cli("status", "health", "--json").rows[0]["meaning_problem"]
    assert "firewall" in problem and "readladder rebuild health --fetch-model" in problem
    assert (cli("rebuild", "health", "--fetch-model").code, firewall()) == (0, 1)

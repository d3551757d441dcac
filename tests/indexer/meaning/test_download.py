"""The sentence model's download, from a hub on loopback whose certificate is its own."""

import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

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

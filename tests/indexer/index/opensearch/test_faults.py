"""What a real cluster does too rarely to be caught at it, played by a scripted node on loopback."""

import base64
import json
import logging
import ssl
import subprocess
import sys
import threading
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from readladder.app.domain.config import default_config, load_settings
from readladder.core.errors import BadInput, Unavailable
from readladder.core.settings import OpenSearchSettings, Settings
from readladder.indexer.index.opensearch import loading
from readladder.indexer.index.opensearch.cluster import Cluster
from tests.support.cluster import add_notes, found, home_on
from tests.support.commands import rebuild, remove
from tests.support.services import free_port

SHARDS = {"total": 2, "successful": 2, "skipped": 0, "failed": 0}
WHOLE = {"timed_out": False, "_shards": SHARDS}
BUSY = {"type": "rejected_execution_exception", "reason": "the queue is full"}
SECRET = "sésame-ouvre-toi"


@dataclass
class Node:
    url: str = ""
    heard: list = field(default_factory=list)  # the path, the headers and the body of each request


@pytest.fixture
def node_that():
    """Starts a node. `answer` takes a path and a body, and gives a status and a reply, or None."""

    def start(answer, tls=None):
        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                body = self.rfile.read(int(self.headers.get("content-length", 0)))
                node.heard.append((self.path, self.headers, body))
                if (answered := answer(self.path, body)) is None:
                    over.wait()
                    return
                status, reply = answered
                self.send_response(status)
                kind = "text/html" if isinstance(reply, str) else "application/json"
                self.send_header("content-type", kind)
                self.end_headers()
                with suppress(OSError):
                    self.wfile.write(json.dumps(reply, separators=(",", ":")).encode())

            do_GET = do_POST

            def log_message(self, *_):
                pass

        server = stack.enter_context(ThreadingHTTPServer(("127.0.0.1", 0), Handler))
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        stack.callback(server.shutdown)
        node = Node(f"{'https' if tls else 'http'}://127.0.0.1:{server.server_port}")
        return node

    over = threading.Event()
    with ExitStack() as stack:
        yield start
        over.set()


def cluster_of(*nodes, **settings):
    return Cluster(OpenSearchSettings(tuple(node.url for node in nodes), **settings))


def bulk_node(node_that, verdict, lose=0):
    """`verdict` gives an item's status. The node then loses so many of those that it accepted."""
    held = []

    def answer(path, body):
        if "_bulk" not in path:
            return 200, {**WHOLE, "hits": {"total": {"value": len(held) - lose}}}
        results = [(item, verdict(item)) for item in body.splitlines()]
        held.extend(item for item, status in results if status in (201, 409))
        errors = {429: BUSY, 400: {"type": "mapper_parsing_exception", "reason": "bad\nfield"}}
        return 200, {
            "items": [{"create": {"status": s, "error": errors.get(s)}} for _, s in results]
        }

    return node_that(answer), held


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        ((200, {**WHOLE, "timed_out": True}), "only part"),
        ((200, {"_shards": {**SHARDS, "successful": 1, "failed": 1}}), "only part"),
        ((200, {"_shards": {**SHARDS, "successful": 1}}), "only part"),
        ((503, {"error": {"type": "search_phase_execution_exception"}}), "failed shards"),
        ((429, {"error": BUSY}), "overloaded"),
        ((502, "<h1>Bad Gateway</h1>"), "HTTP 502"),
        ((200, "<h1>It works!</h1>"), "not OpenSearch"),
        ((401, "Unauthorized"), "login"),
        ((403, {"error": {"type": "security_exception"}}), "permission"),
        ((413, ""), "bulk_words"),
        (None, "no answer in 1 seconds"),
    ],
)
def test_less_than_a_whole_answer_is_an_error(node_that, answer, message):
    with pytest.raises(Unavailable, match=message):
        cluster_of(node_that(lambda *_: answer), search_seconds=1).send_to_any_node(
            "POST", "/_search", {}
        )


def test_a_search_goes_on_to_a_node_that_answers(node_that):
    answers = [None, (503, {}), (200, {**WHOLE, "timed_out": True}), (200, WHOLE)]
    nodes = [node_that(lambda *_, answer=answer: answer) for answer in answers]
    cluster = cluster_of(Node(f"http://127.0.0.1:{free_port()}"), *nodes, search_seconds=1)
    for _ in range(6):
        assert cluster.send_to_any_node("POST", "/_search", {}) == WHOLE
    assert len(nodes[0].heard) == 1  # A silent node is rested.


def test_only_the_items_that_were_put_off_are_sent_again(node_that):
    script = {b"a": [201], b"b": [429, 503, 201], b"c": [409]}
    node, held = bulk_node(node_that, lambda item: script[item].pop(0))
    assert list(loading.load(cluster_of(node), "i", [[b"a\n", b"b\n", b"c\n"]])) == [3]
    assert held == [b"a", b"c", b"b"]


@pytest.mark.parametrize(
    ("status", "lose", "message"),
    [
        (400, 0, "mapper_parsing_exception: bad field"),
        (429, 0, "overloaded"),
        (201, 1, "1 of the 2"),
    ],
)
def test_one_page_that_is_not_in_fails_the_load(node_that, status, lose, message):
    node, _ = bulk_node(node_that, lambda item: status if item == b"b" else 201, lose)
    with pytest.raises(Unavailable, match=message):
        list(loading.load(cluster_of(node, build_seconds=1), "i", [[b"a\n", b"b\n"]]))


def test_pages_are_read_no_faster_than_the_cluster_takes_them(node_that):
    def batches():
        for number in range(30):
            assert number - len(held) < 2
            yield [b"%d\n" % number]

    node, held = bulk_node(node_that, lambda _: 201)
    assert list(loading.load(cluster_of(node, bulk_requests=2), "i", batches()))[-1] == 30


def test_a_page_without_term_vectors_fails_the_build(node_that):
    reply = {"docs": [{"_id": "0", "found": True, "term_vectors": {}}, {"_id": "1", "error": BUSY}]}
    cluster = cluster_of(node_that(lambda *_: (200, reply)), build_seconds=1)
    with pytest.raises(Unavailable, match="no term vectors"):
        list(loading.term_vectors(cluster, "i", [range(2)]))


def test_tls_is_verified_both_ways_and_the_login_stays_secret(
    node_that, tmp_path, monkeypatch, caplog
):
    certificate, key = tmp_path / "certificate.pem", tmp_path / "key.pem"
    subprocess.run(
        ["openssl", "req", "-x509", "-newkey", "ed25519", "-nodes", "-subj", "/CN=node",
         "-addext", "subjectAltName=IP:127.0.0.1", "-out", certificate, "-keyout", key],
        check=True, capture_output=True,
    )  # fmt: skip
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH, cafile=certificate)
    tls.load_cert_chain(certificate, key)
    tls.verify_mode = ssl.CERT_REQUIRED
    node = node_that(lambda *_: (200, WHOLE), tls)
    caplog.set_level(logging.DEBUG)
    config = tmp_path / "config.toml"
    config.write_text(
        f'[opensearch]\nhosts = ["{node.url}"]\nuser = "ada"\npassword = ""\n'
        f'certificate_file = "{certificate}"\nkey_file = "{key}"'
    )
    monkeypatch.setenv("READLADDER_OPENSEARCH_PASSWORD", SECRET)
    with pytest.raises(Unavailable, match="ca_file"):
        Cluster(load_settings(config).opensearch).send_to_any_node("GET", "/")
    assert not node.heard

    monkeypatch.setenv("READLADDER_OPENSEARCH_CA_FILE", str(certificate))
    assert Cluster(load_settings(config).opensearch).send_to_any_node("GET", "/") == WHOLE
    login = base64.b64encode(f"ada:{SECRET}".encode()).decode()
    assert node.heard[0][1]["authorization"] == f"Basic {login}"
    for text in (caplog.text, repr(Settings()), default_config()):
        assert SECRET not in text
        assert login not in text


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"hosts": (f"https://ada:{SECRET}@127.0.0.1:1",)}, "opensearch.password"),
        ({"hosts": ("127.0.0.1:1",)}, "addresses such as"),
        ({"hosts": ("http://127.0.0.1:99999",)}, "port"),
        ({"hosts": ("http://search.invalid",), "password": SECRET}, "in the clear"),
        ({"hosts": ("https://127.0.0.1:1",), "ca_file": "missing.pem"}, "TLS file"),
        ({"prefix": "*"}, "prefix"),
    ],
)
def test_unsafe_or_mistaken_settings_are_refused_before_any_request(settings, message):
    with pytest.raises(BadInput, match=message) as refusal:
        Cluster(OpenSearchSettings(**settings))
    assert SECRET not in str(refusal.value)


def test_no_cluster_is_assumed(data_folder):
    with pytest.raises(Unavailable, match=r"set opensearch\.hosts"):
        add_notes(home_on(data_folder, OpenSearchSettings()), [1])


def test_a_failed_move_leaves_nothing_to_clear(data_folder):
    wrong = OpenSearchSettings((f"http://127.0.0.1:{free_port()}",))
    embedded = home_on(data_folder, OpenSearchSettings(), "whoosh")
    add_notes(embedded, [1])
    with pytest.raises(Unavailable, match="can't be reached"):
        rebuild(home_on(data_folder, wrong), "notes")
    assert found(embedded) == {"n1"}
    remove(embedded, "notes")


def test_a_missing_extra_is_named(data_folder, monkeypatch):
    monkeypatch.delitem(sys.modules, "readladder.indexer.index.opensearch.cluster")
    monkeypatch.setitem(sys.modules, "opensearchpy", None)
    with pytest.raises(Unavailable, match=r'pip install "\.\[opensearch\]"'):
        add_notes(home_on(data_folder, OpenSearchSettings()), [1])

"""A web site on loopback that does as it is told, however badly, and keeps a log."""

import threading
import time
from contextlib import contextmanager
from dataclasses import dataclass, field
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from socketserver import TCPServer
from urllib.parse import parse_qsl, urlsplit


@dataclass
class Answer:
    body: str | bytes = b""
    status: int = 200
    headers: dict = field(default_factory=dict)
    after: float = 0  # seconds before anything is sent
    drip: float = 0  # seconds between bytes
    cut: bool = False  # hang up halfway through the body


@dataclass
class Asked:
    method: str
    target: str
    headers: Message
    began: float
    ended: float = 0  # just before the body was sent

    @property
    def path(self):
        return urlsplit(self.target).path

    @property
    def query(self):
        return dict(parse_qsl(urlsplit(self.target).query))


def redirect(to, status=301):
    return Answer(status=status, headers={"Location": to})


def in_turn(*answers):
    """A route that gives these answers one by one, and the last for ever."""
    left = list(answers)
    return lambda asked: left.pop(0) if left[1:] else left[0]


class Site(ThreadingHTTPServer):
    """`routes` maps a path to a body, an Answer, or a function from Asked to one of those."""

    request_queue_size = 64

    def __init__(self, routes, address, tls):
        super().__init__((address, 0), _Handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.routes = dict(routes)
        self.log = []
        self.closing = threading.Event()
        self.port = self.server_address[1]
        self.url = f"{'https' if tls else 'http'}://{address}:{self.port}"

    def server_bind(self):
        TCPServer.server_bind(self)  # HTTPServer's own would look up the address's name.

    def handle_error(self, request, client_address):
        """Clients hang up on this server, with good reason."""

    @property
    def paths(self):
        return [asked.path for asked in self.log]


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        asked = Asked(self.command, self.path, self.headers, time.monotonic())
        self.server.log.append(asked)
        routes = self.server.routes
        answer = routes.get(self.path, routes.get(asked.path, Answer("No such page", 404)))
        answer = answer(asked) if callable(answer) else answer
        answer = answer if isinstance(answer, Answer) else Answer(answer)
        body = answer.body.encode() if isinstance(answer.body, str) else answer.body
        self.server.closing.wait(answer.after)
        asked.ended = time.monotonic()
        self.send_response_only(answer.status)
        usual = {"Content-Type": "text/html; charset=utf-8", "Content-Length": len(body)}
        for name, value in {**usual, **answer.headers}.items():
            self.send_header(name, str(value))
        self.end_headers()
        if answer.cut:
            body, self.close_connection = body[: len(body) // 2], True
        if not answer.drip:
            self.wfile.write(body)
            return
        for byte in body:
            if self.server.closing.wait(answer.drip):
                return
            self.wfile.write(bytes([byte]))

    def log_message(self, *arguments):
        pass


@contextmanager
def serving(routes=(), address="127.0.0.1", tls=None):
    """Any address in 127.0.0.0/8 is loopback on Linux, which gives a test several hosts."""
    with Site(routes, address, tls) as site:
        thread = threading.Thread(target=site.serve_forever, args=[0.01])
        thread.start()
        try:
            yield site
        finally:
            site.closing.set()
            site.shutdown()
            thread.join()

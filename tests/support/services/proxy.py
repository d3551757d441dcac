"""A proxy that sends everything, whatever its host, to one port on loopback."""

import select
import socket
import ssl
import subprocess
import threading
from contextlib import contextmanager, suppress
from shutil import which
from socketserver import BaseRequestHandler, ThreadingTCPServer

from tests.support.services import require


class _Relay(BaseRequestHandler):
    def handle(self):
        head = b""
        while b"\r\n\r\n" not in head and (data := self.request.recv(65536)):
            head += data
        self.server.log.append(head.decode())
        with socket.create_connection(("127.0.0.1", self.server.onward)) as far, suppress(OSError):
            if head.startswith(b"CONNECT"):
                self.request.sendall(b"HTTP/1.1 200 OK\r\n\r\n")
            else:
                far.sendall(head)
            other = {self.request: far, far: self.request}
            while ready := select.select(list(other), [], [], 5)[0]:
                if not (data := ready[0].recv(65536)):
                    return
                other[ready[0]].sendall(data)


@contextmanager
def proxy(onward):
    """Its `log` has the first request of each connection."""
    with ThreadingTCPServer(("127.0.0.1", 0), _Relay) as server:
        server.onward, server.log, server.daemon_threads = onward, [], True
        server.address = f"127.0.0.1:{server.server_address[1]}"
        thread = threading.Thread(target=server.serve_forever, args=[0.01])
        thread.start()
        try:
            yield server
        finally:
            server.shutdown()
            thread.join()


def throwaway_certificate(folder, name):
    """A server's TLS context for this name, and the file that a client must trust."""
    require(which("openssl"), "openssl")
    key, certificate = folder / "key.pem", folder / "certificate.pem"
    subprocess.run(
        [
            "openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256",
            "-nodes", "-days", "2", "-subj", f"/CN={name}", "-addext", f"subjectAltName=DNS:{name}",
            "-keyout", key, "-out", certificate,
        ],
        check=True,
        capture_output=True,
    )  # fmt: skip
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, key)
    return tls, certificate

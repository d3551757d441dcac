import os
import socket

import pytest


@pytest.fixture(autouse=True)
def loopback_only(monkeypatch):
    """Whatever the code under test does, it resolves no name and connects to no other machine."""
    resolve, connect = socket.getaddrinfo, socket.socket.connect

    def check(host):
        host = host.decode() if isinstance(host, bytes) else str(host)
        assert host.startswith("127.") and host.replace(".", "").isdigit(), f"{host} isn't loopback"

    def checked_resolve(host, *arguments, **options):
        check(host)
        return resolve(host, *arguments, **options)

    def checked_connect(self, address):
        if self.family != socket.AF_UNIX:
            check(address[0])
        return connect(self, address)

    monkeypatch.setattr(socket, "getaddrinfo", checked_resolve)
    monkeypatch.setattr(socket.socket, "connect", checked_connect)
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)

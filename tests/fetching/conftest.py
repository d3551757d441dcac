import os
import socket
from contextlib import ExitStack

import pytest

from crawler.web.settings import CrawlSettings
from crawler.work import Inline
from readladder.home import Home
from readladder.settings import Settings
from tests.fetching.scenery import QUICK
from tests.services.site import serving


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


@pytest.fixture
def serve():
    """Starts a site, which stops with the test."""
    with ExitStack() as stack:
        yield lambda *arguments, **options: stack.enter_context(serving(*arguments, **options))


@pytest.fixture
def home_with(data_folder):
    """Makes a Home that doesn't dawdle, with these crawl settings."""

    def make(folder=data_folder, executor=None, **crawl):
        settings = Settings(crawl=CrawlSettings(**{**QUICK, **crawl}))
        return Home(folder, settings, executor=executor or Inline())

    return make


@pytest.fixture
def home(home_with):
    return home_with()

"""Real services for tests, each started on loopback. `scripts/services` installs them."""

import os
import socket
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

INSTALLED = Path(
    os.environ.get("READLADDER_SERVICES", Path("/opt/readladder-services"))
)  # what comes from conda-forge: opensearch/ and spacy/


def require(present, name):
    """Skip where a service is missing, but fail in CI."""
    if not present:
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop(f"{name} is not installed; run scripts/services")


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def running(command, port, log, timeout=60, **options):
    """Run a server until the block ends, entering once it accepts connections."""
    with log.open("wb") as output:
        server = subprocess.Popen(command, stdout=output, stderr=subprocess.STDOUT, **options)
    try:
        deadline = time.monotonic() + timeout
        while not _listening(port):
            if server.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"{command[0]} did not start:\n{log.read_text()[-3000:]}")
            time.sleep(0.1)
        yield server
    finally:
        server.terminate()
        server.wait()


def _listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0

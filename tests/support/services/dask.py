"""A real Dask scheduler and workers on loopback, each a process in a folder of its own."""

import os
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from tests.support.services import free_port, running

_DASK = [sys.executable, "-m", "dask"]
_LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


@dataclass(frozen=True)
class Dask:
    address: str
    scheduler: subprocess.Popen
    folder: Path
    _stack: ExitStack
    workers: list[subprocess.Popen] = field(default_factory=list)

    def add_worker(self, nanny=False):
        """Without a nanny, the process is the worker itself, and stays dead when it is killed."""
        folder = self.folder / f"worker{len(self.workers)}"
        folder.mkdir()
        port = free_port()
        command = [*_DASK, "worker", self.address, *_LOOPBACK, "--worker-port", str(port)]
        command += ["--nthreads", "1", "--local-directory", folder]
        command += ["--nanny" if nanny else "--no-nanny"]
        environment = {**os.environ, "READLADDER_DATA": str(folder / "nothing")}
        worker = running(command, port, folder / "log", cwd=folder, env=environment)
        self.workers.append(self._stack.enter_context(worker))
        return self.workers[-1]


@contextmanager
def dask(folder):
    port = free_port()
    command = [*_DASK, "scheduler", *_LOOPBACK, "--port", str(port)]
    with running(command, port, folder / "log", cwd=folder) as scheduler, ExitStack() as stack:
        yield Dask(f"tcp://127.0.0.1:{port}", scheduler, folder, stack)

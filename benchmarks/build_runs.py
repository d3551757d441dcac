"""Running a whole program, and taking its time and memory."""

import os
import resource
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from threading import Event, Thread

import psutil


@dataclass
class Usage:
    seconds: float = 0.0
    cpu_seconds: float = 0.0
    megabytes: float = 0.0  # the peak of resident memory, over the process and its workers

    def __str__(self):
        return f"{self.seconds:.3g} s ({self.cpu_seconds:.3g} s of CPU)"


@contextmanager
def running(arguments, work, data_folder=None, watch=False):
    """Runs Python with these arguments. The usage is filled in when it has ended."""
    environment = {**os.environ, "READLADDER_DATA": str(data_folder or work / "home")}
    # An installed program starts from bytecode.
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    environment["PYTHONPYCACHEPREFIX"] = str(work / "bytecode")
    usage, ended = Usage(), Event()
    cpu, start = _children_cpu(), time.perf_counter()
    command = [sys.executable, *map(str, arguments)]
    with (work / "last.log").open("w") as log:
        process = subprocess.Popen(command, env=environment, stdout=log, stderr=log)
    if watch:
        Thread(target=_watch, args=[psutil.Process(process.pid), usage, ended]).start()
    try:
        yield process, usage
    except BaseException:
        process.kill()
        raise
    finally:
        process.wait()
        usage.seconds, usage.cpu_seconds = time.perf_counter() - start, _children_cpu() - cpu
        ended.set()


def run(arguments, work, data_folder=None, watch=False):
    with running(arguments, work, data_folder, watch) as (process, usage):
        pass
    if process.returncode:
        raise SystemExit(f"{arguments} failed:\n{(work / 'last.log').read_text()}")
    return usage


def _watch(process, usage, ended):
    while not ended.wait(0.1):
        with suppress(psutil.Error):
            family = [process, *process.children(recursive=True)]
            resident = sum(each.memory_info().rss for each in family)
            usage.megabytes = max(usage.megabytes, resident / 1e6)


def _children_cpu():
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return used.ru_utime + used.ru_stime

"""What Windows, macOS and network shares do differently, as far as it can be simulated."""

import errno
import fcntl
import os
import re
import signal
import sys
import threading
import time
from pathlib import Path

import psutil
import pytest
from filelock import FileLock

from readladder.app.checking import check
from readladder.app.commands.adding import Add
from readladder.app.commands.rebuilding import Rebuild
from readladder.app.domain.home import Home
from readladder.app.jobs import process
from readladder.app.jobs.job import Request
from readladder.app.jobs.queue import Jobs
from readladder.app.storage.server_state import query
from readladder.core.errors import BadInput, Busy
from readladder.core.files import write_atomically
from tests.conftest import ROOT
from tests.support.commands import rebuild, remove
from tests.support.domains import seen

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the simulation needs Linux")


@pytest.fixture
def windows(monkeypatch, tmp_path):
    """A file that is open or mapped can't be deleted or replaced, nor its folder renamed."""

    def guarded(operation):
        def call(*paths, dir_fd=None):
            base = Path(f"/proc/self/fd/{dir_fd}").readlink() if dir_fd else Path.cwd()
            held = Path("/proc/self/maps").read_text()
            held += "".join(f"{file.path}\n" for file in psutil.Process().open_files())
            ours = (base / paths[0]).is_relative_to(tmp_path)
            if ours and any(f"{base / path}{end}" in held for path in paths for end in "/\n"):
                error = PermissionError(errno.EACCES, "The file is in use")
                error.winerror = 32
                raise error
            return operation(*(base / path for path in paths))

        return call

    for name in ("rename", "replace", "unlink"):
        monkeypatch.setattr(os, name, guarded(getattr(os, name)))


def test_a_file_is_replaced_once_its_reader_lets_go(tmp_path, windows):
    write_atomically(file := tmp_path / "job.json", "old")
    threading.Timer(0.2, file.open().close).start()
    write_atomically(file, "new")
    assert file.read_text() == "new"


def test_a_build_that_a_server_holds_is_replaced_and_cleared_away_later(home, maths, windows):
    server = Home(home.folder)
    old = server.build(maths).folder
    rebuild(home, maths)
    assert old.exists()
    assert server.build(maths).folder != old
    rebuild(home, maths)
    assert not old.exists()


def test_a_domain_in_use_is_left_whole_by_others_and_removed_by_its_server(home, maths, windows):
    server = Home(home.folder)
    before = seen(server, maths)
    with pytest.raises(Busy, match="Nothing was removed"):
        remove(home, maths)
    assert seen(server, maths) == before
    remove(server, maths)
    assert not list(home.domains.iterdir())


def test_cancel_on_windows_interrupts_the_job_and_kills_no_process(home, monkeypatch):
    def run(command, home, progress):
        progress("Working", 1, None)
        time.sleep(0.5)  # The progress can't be saved meanwhile.
        query(home.folder, "UPDATE jobs SET cancelled = 1")
        for _ in range(3000):
            time.sleep(0.01)

    def refuse(*_):
        raise PermissionError

    job = Jobs(home).add(Request(Rebuild("maths")), "Rebuild")
    monkeypatch.setattr(Rebuild, "run", run)
    monkeypatch.setattr(Jobs, "save", refuse)
    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.delattr(os, "kill")
    try:
        assert process._watched(Jobs(home), job, [], False).state == "cancelled"
    finally:
        signal.signal(signal.SIGINT, signal.default_int_handler)


def test_windows_device_names_are_refused_there(home, monkeypatch):
    assert home.place("Aux").name == "aux"
    monkeypatch.setattr(sys, "platform", "win32")
    with pytest.raises(BadInput, match="Windows"):
        home.place("Aux")


def test_a_mac_empties_the_drives_cache_before_the_pointer_moves(home, maths, monkeypatch):
    folder, pointers = home.domain(maths), []
    old, new = folder.current(), folder.builds / "new"
    new.mkdir()
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr(fcntl, "fcntl", lambda *_: pointers.append(folder.current()))
    folder.point_to(new)
    assert pointers == [old, new]


@pytest.mark.parametrize(("code", "kept"), [(errno.EINVAL, "new"), (errno.EIO, "old")])
def test_a_share_that_cannot_sync_is_no_fault_but_a_failed_sync_is(
    tmp_path, monkeypatch, code, kept
):
    def fail(_):
        raise OSError(code, os.strerror(code))

    write_atomically(file := tmp_path / "CURRENT", "old")
    monkeypatch.setattr(os, "fsync", fail)
    try:
        write_atomically(file, "new")
    except OSError:
        assert kept == "old"
    assert file.read_text() == kept


def test_status_works_where_no_lock_can_be_made(cli, maths, monkeypatch):
    def refuse(*_, **__):
        raise OSError(errno.EROFS, "Read-only file system")

    monkeypatch.setattr(FileLock, "acquire", refuse)
    assert cli("status", maths, "--json").rows[0]["pages"] == 40


def test_what_the_finder_leaves_in_a_build_is_not_damage(home, maths):
    for name in (".DS_Store", "._keys.npy"):
        (home.domain(maths).current() / "catalog" / name).write_bytes(b"\0\5\26\7")
    assert check(home, maths) == []


def test_wildcards_that_no_shell_has_expanded_name_their_files(cli, tmp_path, monkeypatch):
    def taken(command, *_):
        raise BadInput(" ".join(Path(each).name for each in command.paths))

    (folder := tmp_path / "unit [1]").mkdir()
    for name in ("b.txt", "a.txt", "c.md", ".hidden.txt", "why?.md", "whys.md"):
        (folder / name).touch()
    monkeypatch.setattr(Add, "run", taken)
    said = cli("add", "notes", folder / "*.txt", folder / "why?.md", folder / "*.pdf").err
    assert said.split() == ["a.txt", "b.txt", "why?.md", "*.pdf"]


def test_no_statement_needs_sqlite_3_35():
    newer = re.compile(r"ON CONFLICT DO|RETURNING|DROP COLUMN|MATERIALIZED|->>")
    files = [*ROOT.glob("indexer/**/*.py"), *ROOT.glob("readladder/app/**/*.py")]
    assert files and not [file for file in files if newer.search(file.read_text())]

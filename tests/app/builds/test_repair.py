import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from readladder.app.builds import stages
from readladder.app.builds.ledger import read_ledger
from readladder.app.commands.transfer import Export
from readladder.app.domain.home import Home
from readladder.app.jobs.batches import Batch
from readladder.app.jobs.job import Request
from readladder.app.jobs.queue import Jobs
from readladder.core.errors import Damaged
from readladder.core.settings import Settings, WebSettings
from readladder.python.api import Domain
from tests.support.commands import add, rebuild
from tests.support.domains import seen, write_rows
from tests.support.services import require
from tests.support.services.mediawiki import MEDIAWIKI


def largest_file(folder):
    return max(folder.glob("index/postings/*.npy"), key=lambda path: path.stat().st_size)


def flip_a_byte(domain):
    file = largest_file(domain.current())
    data = bytearray(file.read_bytes())
    data[-5] ^= 1
    file.write_bytes(data)


DAMAGE = {
    "builds deleted": lambda domain: shutil.rmtree(domain.builds),
    "index deleted": lambda domain: shutil.rmtree(domain.current() / "index"),
    "pointer deleted": lambda domain: domain.pointer.unlink(),
    "pointer garbled": lambda domain: domain.pointer.write_bytes(b"../\xff"),
    "file emptied": lambda domain: largest_file(domain.current()).write_bytes(b""),
    "byte flipped": flip_a_byte,
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_check_finds_damage_and_rebuild_mends_it(damage, cli, home, maths):
    before = seen(Home(home.folder), maths)
    assert cli("check", maths).code == 0
    DAMAGE[damage](home.domain(maths))
    assert "readladder rebuild maths" in cli("check", maths).refusal()
    if damage != "byte flipped":
        assert "readladder rebuild maths" in cli("search", maths, "prime").refusal()
    assert cli("status").code == 0
    assert cli("rebuild", maths).code == 0
    assert cli("check", maths).code == 0
    assert seen(home, maths) == before


def test_damage_is_not_carried_into_the_next_build(cli, home, maths, rows, tmp_path):
    before = seen(Home(home.folder), maths)
    for file in home.domain(maths).current().rglob("*.npy"):
        file.write_bytes(b"")
    add(home, maths, [write_rows(tmp_path / "again.jsonl", rows[:1])])
    assert seen(home, maths) == before


def test_a_build_from_elsewhere_is_never_reused(home, maths, tmp_path):
    build = home.domain(maths).current()
    assert read_ledger(build, home.folder)
    assert not read_ledger(build, tmp_path)


def test_check_finds_a_damaged_page_and_a_damaged_store(cli, home, maths):
    store = home.domain(maths).store
    with closing(sqlite3.connect(store)) as db, db:
        db.execute("UPDATE pages SET blocks = replace(blocks, ' the ', ' teh ') WHERE id = 'p7'")
    assert "p7 is damaged" in cli("check", maths).refusal()
    assert "Read 1 page again" in cli("rebuild", maths).out
    assert cli("check", maths).code == 0
    store.write_bytes(b"no database" * 1000)
    assert "store.sqlite can't be read" in cli("check", maths).refusal()
    assert cli("search", maths, "prime", "--json").rows


def test_a_page_that_cannot_be_read_or_mended_is_named_and_left_out(cli, home, maths):
    with closing(sqlite3.connect(home.domain(maths).store)) as db, db:
        db.execute("UPDATE pages SET blocks = substr(blocks, 5) WHERE id = 'p7'")
        db.execute("DELETE FROM provenance")
    assert "p7 is damaged" in cli("hide", maths, "p0").refusal()
    assert "Skipped p7" in cli("rebuild", maths).out
    assert len(home.build(maths).catalog) == 38


def test_remove_deletes_the_web_apps_exports_too(cli, home, maths):
    batch = Batch.new(home)
    Jobs(home).add(Request(Export(maths, export := batch.file(0)), batch.id), "Export")
    export.touch()
    assert cli("remove", maths).code == 0
    assert not export.exists()


def test_a_failed_build_leaves_the_old_one_serving(cli, home, maths, rows, tmp_path, monkeypatch):
    def fail(*_):
        raise OSError(28, "No space left on device")

    before = seen(home, maths)
    monkeypatch.setattr(stages, "write_graph", fail)
    more = write_rows(tmp_path / "more.jsonl", [{"id": "new", "text": "A number."}])
    assert "disk has room" in cli("add", maths, more).refusal()
    assert seen(home, maths) == before
    assert len(list(home.domain(maths).builds.iterdir())) == 1
    assert "changes that the build lacks" in cli("check", maths).refusal()


def test_two_builds_at_once_and_one_killed_midway(cli, home, maths):
    stall = (
        "import sys; from tests.support.commands import rebuild;"
        "from readladder.app.domain.home import Home;"
        "rebuild(Home.find(), 'maths', progress=lambda *_: (print(flush=True), sys.stdin.read()))"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", stall], **pipes) as first:
        first.stdout.readline()
        assert "already running" in cli("rebuild", maths).refusal()
        assert "already running" in cli("remove", maths).refusal()
        assert "a change is running" in cli("status").out
        assert cli("search", maths, "prime", "--json").rows
        first.kill()
    assert cli("search", maths, "prime", "--json").rows
    assert cli("rebuild", maths).code == 0


def test_a_reader_follows_new_builds_and_outlives_its_own(home, maths, rows, tmp_path):
    reader = Domain(Home(home.folder), maths)
    old = reader.build
    add(home, maths, [write_rows(tmp_path / "more.jsonl", [{"id": "new", "text": "A quokka."}])])
    assert reader.search("quokka").total == 1
    assert not old.folder.exists()
    assert len(list(old.catalog)) == 40


def test_a_copy_without_the_store_can_be_searched_but_not_changed(home, maths):
    home.domain(maths).store.unlink()
    assert Domain(home, maths).search("prime").hits
    with pytest.raises(Damaged, match="can only be searched"):
        rebuild(home, maths)


def test_kills_and_full_disks_lose_nothing():
    require(shutil.which("php") and MEDIAWIKI.is_dir(), "MediaWiki")
    command = [sys.executable, "-m", "tests.support.crashes", "--kills", "8", "--starves", "3"]
    done = subprocess.run(command, cwd=Path(__file__).parents[3], capture_output=True, text=True)
    assert "All promises held in 11 mishaps" in done.stdout, done.stderr


def test_a_build_from_an_older_release_is_remade_when_it_is_opened(home, maths):
    before = seen(home, maths)
    manifest = home.domain(maths).current() / "manifest.json"
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | {"layout": 1}))
    read_only = Home(home.folder, Settings(web=WebSettings(read_only=True)))
    with pytest.raises(Damaged, match="rebuild"):
        read_only.build(maths)
    assert seen(Home(home.folder), maths) == before

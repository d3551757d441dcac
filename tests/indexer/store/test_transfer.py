import gzip
import json
import os
import resource
import shutil
import sqlite3
from contextlib import closing
from functools import partial
from pathlib import Path

import pytest

from readladder.app.builds import building
from readladder.app.commands import transfer
from readladder.app.domain.home import Home
from readladder.app.sources import sources
from readladder.core.errors import BadInput, Unavailable
from readladder.core.tasks import Inline
from readladder.indexer.store.database import open_store
from readladder.indexer.store.schema import FORMAT
from readladder.python.api import Domain
from tests.support.commands import add, export_domain, import_domain
from tests.support.domains import opened, seen, shown, titles

FIXTURES = Path(__file__).parent


@pytest.fixture
def exported(cli, maths, tmp_path):
    for correction in ("pin maths p0 6", "pin maths --concept fraction 2", "hide maths p1"):
        assert cli(*correction.split()).code == 0
    assert cli("export", maths, tmp_path / "maths.readladder").code == 0
    return tmp_path / "maths.readladder"


def rewritten(file, change):
    file.write_bytes(gzip.compress(change(gzip.decompress(file.read_bytes()))))


def test_a_domain_moves_whole_with_its_corrections(exported, home, maths, tmp_path):
    elsewhere = Home(tmp_path / "elsewhere", executor=Inline())
    assert import_domain(elsewhere, exported).domain == maths
    assert seen(elsewhere, maths) == seen(home, maths)
    assert all(json.loads(line) for line in gzip.decompress(exported.read_bytes()).splitlines())


def test_nothing_is_overwritten(exported, cli, maths):
    assert "--name" in cli("import", exported).refusal()
    assert "exists already" in cli("export", maths, exported).refusal()
    assert cli("import", exported, "--name", "copy").code == 0


def test_an_import_gains_no_local_files_or_private_hosts(exported, cli, home):
    header = b'["name", "value"]}\n'
    rewritten(exported, lambda data: data.replace(header, header + b'["named_hosts", "[1]"]\n'))
    assert b"named_hosts" in gzip.decompress(exported.read_bytes())
    assert cli("import", exported, "--name", "copy").code == 0
    with open_store(home.domain("copy").store) as store:
        assert (store.files(), store.get("named_hosts")) == ({}, None)


@pytest.mark.parametrize(
    ("fault", "named"),
    [
        (lambda file: file.write_bytes(file.read_bytes()[:-200]), "not a whole"),
        (lambda file: file.write_bytes(b""), "not a whole"),
        (lambda file: rewritten(file, lambda d: d.replace(b" the ", b" teh ")), "not a whole"),
        (lambda file: rewritten(file, lambda d: d.replace(b'"pins"', b'"x; --"')), "not a whole"),
        (lambda file: rewritten(file, lambda d: d.replace(b": 3,", b": 4,", 1)), "upgrade"),
        (lambda file: rewritten(file, lambda d: d.replace(b"maths", b"../x", 1)), "can't name"),
    ],
)
def test_a_faulty_file_makes_no_domain(fault, named, exported, cli, home, maths):
    assert cli("remove", maths).code == 0
    fault(exported)
    assert named in cli("import", exported).refusal()
    assert home.names() == []


def test_a_newer_store_is_refused_untouched(cli, home, maths):
    store = home.domain(maths).store
    with closing(sqlite3.connect(store)) as db:
        db.execute(f"PRAGMA user_version = {FORMAT + 1}")
    before = store.read_bytes()
    assert "upgrade readladder" in cli("rebuild", maths).refusal()
    assert store.read_bytes() == before


def placed(home, version):
    home.place("old").path.mkdir(parents=True)
    return shutil.copy(FIXTURES / f"version-{version}/store.sqlite", home.place("old").store)


@pytest.mark.parametrize("kind", ["store", "export"])
@pytest.mark.parametrize(("version", "hidden"), [(1, ["p1"]), (2, ["p1", "p8"])])
def test_every_format_opens_whole(version, hidden, kind, cli, home):
    """Each fixture is ten small pages with one of each correction. Never remake one."""
    if kind == "store":
        placed(home, version)
        assert cli("rebuild", "old").code == 0
    else:
        assert cli("import", FIXTURES / f"version-{version}/old.readladder").code == 0
    (state,) = cli("status", "old", "--json").rows
    assert (state["stored"], state["pages"], state["extracted"]) == (10, 8, False)
    assert (state["hidden"], state["blocked"]) == (hidden, ["c.example"])
    domain = Domain(home, "old")
    assert domain.why("p0").page.level == 2.5
    assert domain.concept("fraction").level == 1.5
    assert domain.search("number").hits
    assert cli("check", "old").code == 0
    given = {source.name: source.given_level for source in sources(home, "old")}
    assert given.get("upload:quiz.html") == (2 if version == 2 else None)


def test_an_export_holds_no_original_and_no_retired_page(home, rows, tmp_path):
    placed(home, 2)
    with opened(home, "old") as store:
        assert (
            b"axolotl" in store.originals.get(store.originals.provenance("upload:quiz.html")).data
        )
        assert store.history.last_version("p8").title == rows[8]["title"]
    export_domain(home, "old", tmp_path / "old.readladder")
    lines = gzip.decompress((tmp_path / "old.readladder").read_bytes()).decode().splitlines()
    tables = {row["table"] for row in map(json.loads, lines[1:]) if isinstance(row, dict)}
    assert {table for table in tables if not table.startswith("crawl_")} == {
        "concepts", "departures", "facts", "group_members", "groups", "identities", "outcomes",
        "pages", "pictures", "pins", "retirements", "slots",
    }  # fmt: skip
    assert not any(word in line for line in lines for word in ("axolotl", rows[8]["text"][:40]))


@pytest.mark.parametrize("way", ["add", "store", "export"])
def test_passwords_and_local_paths_leave_addresses(way, unbuilt, home, tmp_path):
    secret, local = "https://ann:hunter2@a.example/0#top", "file:///home/ann/hunter2.pdf"
    if way == "add":
        rows = [{"id": secret, "url": secret, "text": "One."}, {"url": local, "text": "Two."}]
        add(home, "old", rows)
    elif way == "store":
        with closing(sqlite3.connect(placed(home, 1))) as db, db:
            db.execute("UPDATE pages SET url = ?1, id = ?1 WHERE id = 'p1'", [secret])
            db.execute("UPDATE exclusions SET subject = ? WHERE subject = 'p1'", [secret])
            db.execute("UPDATE pages SET url = ? WHERE id = 'p3'", [local])
    else:
        file = Path(shutil.copy(FIXTURES / "version-1/old.readladder", tmp_path))
        rewritten(file, lambda data: data.replace(b"https://a.example/0", secret.encode()))
        import_domain(home, file)
    export_domain(home, "old", tmp_path / "new")
    data = gzip.decompress((tmp_path / "new").read_bytes())
    assert b"hunter2" not in data and b"https://a.example/0#top" in data
    assert way != "store" or "https://a.example/0#top" not in shown(home, "old")


@pytest.mark.parametrize("blocks", ["replace(blocks, ' the ', ' teh ')", "CAST(x'ff' AS TEXT)"])
def test_a_damaged_page_is_named_and_the_rest_moves(blocks, unbuilt, cli, home, maths):
    with closing(sqlite3.connect(home.domain(maths).store)) as db, db:
        db.execute(f"UPDATE pages SET blocks = {blocks} WHERE id = 'p7'")
    assert "Left out p7" in cli("export", maths, "file").out
    assert cli("import", "file", "--name", "copy").code == 0
    assert set(titles(home)) - set(titles(home, "copy")) == {"p7"}


def test_a_damaged_page_in_an_export_is_named(unbuilt, cli, home, tmp_path):
    file = Path(shutil.copy(FIXTURES / "version-1/old.readladder", tmp_path))
    rewritten(file, lambda data: data.replace(b" the ", b" teh ", 1))
    assert cli("import", file).out.count("Left out") == 1
    assert len(titles(home, "old")) == 9


@pytest.mark.parametrize("version", [1, 2])
def test_a_read_only_folder_is_exported_untouched(version, home, tmp_path, monkeypatch):
    before = (store := placed(home, version)).read_bytes()
    monkeypatch.setattr(os, "access", lambda path, mode: False)  # Permissions don't bind root.
    with opened(home, "old"):
        assert list(store.parent.iterdir()) == [store]
    assert export_domain(home, "old", tmp_path / "file").pages == 10
    assert store.read_bytes() == before
    with pytest.raises(OSError, match="Can't write"), opened(home, "old") as read_only:
        read_only.set("language", "sv")


def in_child(command, prepare):
    """The exit code of a command in a fork: 3 if it failed in a way that is printed as one line."""
    if not (child := os.fork()):
        code = 1
        try:
            prepare()
            command()
        except (OSError, Unavailable):
            code = 3
        finally:
            os._exit(code)
    return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])


@pytest.mark.parametrize(("module", "step"), [(transfer, "validate"), (building, "publish")])
def test_a_killed_import_finishes_and_leaves_no_drafts(module, step, unbuilt, home):
    run = partial(import_domain, home, FIXTURES / "version-1/old.readladder")
    for _ in range(2):
        assert in_child(run, lambda: setattr(module, step, lambda *_, **__: os._exit(9))) == 9
    assert run().pages == 10
    assert {file.suffix for file in home.domain("old").path.iterdir()} == {".sqlite"}
    with pytest.raises(BadInput, match="already"):
        run()


@pytest.mark.parametrize("room", [1, 40_000, 140_000])
def test_a_full_disk_leaves_no_half_made_domain(room, unbuilt, home, rows):
    for command in (
        partial(import_domain, home, FIXTURES / "version-1/old.readladder"),
        partial(add, home, "new", rows),
    ):
        assert (
            in_child(command, lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))) == 3
        )
        assert list(home.domains.iterdir()) == []

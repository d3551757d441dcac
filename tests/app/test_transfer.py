import gzip
import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from readladder.app.api import Domain
from readladder.app.domain.home import Home
from readladder.app.transfer import import_domain
from readladder.core.tasks import Inline
from readladder.indexer.store.database import open_store
from readladder.indexer.store.schema import FORMAT
from tests.support.domains import seen

VERSION_1 = Path(__file__).with_name("version-1")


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
        (lambda file: rewritten(file, lambda d: d.replace(b": 2,", b": 3,", 1)), "upgrade"),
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


@pytest.mark.parametrize("kind", ["store", "export"])
def test_version_1_opens_whole(kind, cli, home):
    """The fixture is ten of the sample's pages with one of each correction. Never remake it."""
    if kind == "store":
        home.place("old").path.mkdir(parents=True)
        shutil.copy(VERSION_1 / "store.sqlite", home.place("old").store)
        assert cli("rebuild", "old").code == 0
    else:
        assert cli("import", VERSION_1 / "old.readladder").code == 0
    (state,) = cli("status", "old", "--json").rows
    assert (state["stored"], state["pages"], state["extracted"]) == (10, 8, False)
    assert (state["hidden"], state["blocked"]) == (["p1"], ["c.example"])
    domain = Domain(home, "old")
    assert domain.why("p0").page.level == 2.5
    assert domain.concept("fraction").level == 1.5
    assert domain.search("number").hits
    assert cli("check", "old").code == 0

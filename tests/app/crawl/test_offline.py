"""Seeding from a ZIM file, with no network and no contact."""

import gzip
import os
import socket

import pytest

from readladder.cli.main import main
from readladder.core.errors import BadInput, Unavailable
from readladder.core.tasks import Inline
from readladder.crawler.formats.zim import Zim
from tests.support.commands import add, export_domain, refresh
from tests.support.fetching import article, ranks, seeded, stored
from tests.support.zims import zim_file

PAGES = {
    "Ring": article("Ring"),
    "Ring_theory": article("Ring theory", "ring", "algebra"),
    "Ideal": article("Ideal", "ring", "algebra"),
    "Field": article("Field", "field"),
}


@pytest.fixture(autouse=True)
def no_network(monkeypatch, loopback_only):
    monkeypatch.setattr(socket.socket, "connect", lambda *_: pytest.fail("It used the network."))


def test_the_command_seeds_from_a_file(home, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("readladder.app.storage.writer.Workers", lambda *_: Inline())
    zim_file(tmp_path / "wiki.zim", PAGES, redirects={"Annulus": "Ring"})
    (tmp_path / "concepts.txt").write_text("annulus\nring")
    assert main(["seed", "maths", "concepts.txt", "--zim", "wiki.zim", "--hint", "algebra"]) == 0
    assert "2 concepts: no requests" in capsys.readouterr().out
    assert ranks(home)["Ring"] == 1 and set(ranks(home)) == {"Ring", "Ring theory", "Ideal"}
    export_domain(home, "maths", tmp_path / "out.gz")
    assert b"wiki.zim" not in gzip.decompress((tmp_path / "out.gz").read_bytes())


def test_without_an_index_of_its_text_the_titles_are_searched_and_it_says_so(home, tmp_path):
    file = zim_file(tmp_path / "wiki.zim", PAGES, indexed=False)
    report = seeded(home, ["ring"], zims=(str(file),))
    assert set(ranks(home)) == {"Ring", "Ring theory"} and "only its titles" in report.notes[0]


@pytest.mark.parametrize("seeding", [True, False])
def test_refresh_reads_a_new_edition_and_loses_nothing_without_the_file(home, tmp_path, seeding):
    (tmp_path / "stick").mkdir()
    file = zim_file(tmp_path / "stick" / "wiki.zim", PAGES)
    if seeding:
        seeded(home, ["ring", "field"], zims=(str(file),))
    else:
        add(home, "maths", [file])
    before = ranks(home)
    assert refresh(home, "maths").stored == 0

    file.parent.rename(tmp_path / "unplugged")
    refresh(home, "maths")
    assert ranks(home) == before

    file.parent.mkdir()
    zim_file(file, PAGES | {"Field": article("Field", "quotient")})
    assert refresh(home, "maths").stored == 1
    with stored(home) as store:
        assert "quotient" in store.page("zim:school/Field").text


def test_a_file_that_cannot_be_searched_makes_no_domain(home, tmp_path):
    pytest.importorskip("libzim")
    (tmp_path / "page.zim").write_text("<html>")
    for name, cause in [("none.zim", "no file"), ("page.zim", "download it again")]:
        with pytest.raises(BadInput, match=cause):
            seeded(home, ["ring"], zims=(str(tmp_path / name),))
    assert home.names() == []


def crash(*arguments, **options):
    os._exit(1)


def test_an_index_that_crashes_libzim_gives_one_line(home, tmp_path, monkeypatch):
    file = zim_file(tmp_path / "wiki.zim", PAGES)
    monkeypatch.setattr(Zim, "search", crash)
    with pytest.raises(Unavailable, match=r"damaged.*download it again"):
        seeded(home, ["ring"], zims=(str(file),))

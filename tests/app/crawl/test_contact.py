import io
from dataclasses import replace

import pytest

from readladder.app.crawl.contact import check_contact, remember, remembered
from readladder.cli.main import main
from readladder.core.errors import BadInput
from readladder.core.tasks import Inline
from readladder.crawler.fetch.identity import is_recognised
from readladder.crawler.fetch.transport import Network
from readladder.crawler.seeding.plan import SeedPlan
from readladder.text.languages import REFINED
from tests.support.fetching import article, resolver, seeded, wiki_on


class Terminal(io.StringIO):
    def isatty(self):
        return True


def test_the_contact_is_asked_for_once_and_sent_from_then_on(serve, tmp_path, monkeypatch, capsys):
    site = serve({"/ring": article("Ring")})
    english = replace(REFINED["en"], wikis=(wiki_on(site, {"ring": ["/ring"]}),))
    monkeypatch.setitem(REFINED, "en", english)
    monkeypatch.setattr("readladder.app.storage.writer.Workers", lambda *_: Inline())
    monkeypatch.setattr("sys.stdin", Terminal("head@school.example\n"))
    monkeypatch.chdir(tmp_path)
    (tmp_path / "concepts.txt").write_text("ring")
    (tmp_path / "quick.toml").write_text("[crawl]\ndelay = 0\n")
    for domain in ("first", "second"):
        assert main(["--config", "quick.toml", "seed", domain, "concepts.txt"]) == 0
    assert capsys.readouterr().err.count("Your email address") == 1
    assert len(site.log) == 6
    assert all(asked.headers["User-Agent"].endswith("(head@school.example)") for asked in site.log)


def test_without_a_contact_the_default_wikis_are_not_asked(home):
    with pytest.raises(BadInput, match="--contact"):
        seeded(home, ["ring"], network=Network(resolver({})))
    assert home.names() == []


@pytest.mark.parametrize(
    ("contact", "recognised"),
    [
        ("Åsa <asa@mail.school.example>", True),
        ("https://school.example/staff", True),
        ("[[User:Asa B]]", True),
        ("wikipedia:sv; User:Asa", True),
        ("www.school.example", False),
        ("asa@school", False),
        ("Åsa, room 12", False),
        ("", False),
    ],
)
def test_a_contact_is_what_wikimedia_takes_for_one(contact, recognised):
    assert is_recognised(contact) is recognised


def test_a_new_contact_that_is_none_is_refused_and_not_remembered(serve, home):
    site = serve()
    with pytest.raises(BadInput, match="starts with https://"):
        seeded(home, ["ring"], wiki_on(site, {}), contact="www.school.example")
    assert (remembered(home), site.log) == ("", [])


def test_a_contact_in_use_is_questioned_only_where_wikimedia_is_asked(serve, home, home_with):
    site, wikimedia = serve({"/ring": article("Ring")}), SeedPlan(())
    remember(home, "Room 12")
    api = wiki_on(site, {"ring": ["/ring"]})
    assert seeded(home, ["ring"], api).kept == seeded(home, ["ring"], api, contact="Room 12").kept
    with pytest.raises(BadInput, match=r"'Room 12'.*as the contact"):
        check_contact(home, wikimedia, begun=False)
    with pytest.raises(BadInput, match=r"'Anna'.*crawl\.contact"):
        check_contact(home_with(contact="Anna"), wikimedia, begun=False)
    assert "To go faster" in check_contact(home, wikimedia, begun=True)

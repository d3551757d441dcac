import io
from dataclasses import replace

import pytest

from readladder.cli.main import main
from readladder.core.errors import BadInput
from readladder.core.tasks import Inline
from readladder.crawler.fetch.transport import Network
from readladder.text.languages import LANGUAGES
from tests.support.fetching import article, resolver, seeded, wiki_on


class Terminal(io.StringIO):
    def isatty(self):
        return True


def test_the_contact_is_asked_for_once_and_sent_from_then_on(serve, tmp_path, monkeypatch, capsys):
    site = serve({"/ring": article("Ring")})
    english = replace(LANGUAGES["en"], wikis=(wiki_on(site, {"ring": ["/ring"]}),))
    monkeypatch.setitem(LANGUAGES, "en", english)
    monkeypatch.setattr("readladder.app.domain.writer.Workers", lambda *_: Inline())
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

"""Seeding from the command line, against a real MediaWiki and a real searx."""

import json
import re
from dataclasses import replace

import pytest

from readladder.app.commands.seeding import Seed
from readladder.app.crawl.seeding import seed
from readladder.app.demo import SAMPLE
from readladder.app.storage.writer import writing
from readladder.cli.main import main
from readladder.core.concept import Concept
from readladder.core.hosts import host_of
from readladder.core.tasks import Inline
from readladder.crawler.providers.interface import queries_for
from readladder.crawler.seeding.plan import SeedPlan, completed
from readladder.text.languages import LANGUAGES
from tests.support.fetching import prose, ranks, seeded
from tests.support.services import free_port
from tests.support.services.mediawiki import mediawiki
from tests.support.services.searx import searx
from tests.support.services.site import Answer

NAMES = ["fraction", "prime number", "triangle", "ring"]

STRANGER = """A ring is a round band, usually of gold or silver, that is worn on a finger as
jewellery. At a wedding, the bride and the groom often give each other a ring as a sign of their
love. Jewellers set diamonds, rubies and pearls into the metal, and polish it until it shines.
== History ==
Kings and bishops once pressed a signet ring into hot wax to seal their letters. Many families pass
a treasured ring down from mother to daughter, and keep it in a velvet box between ceremonies."""

TILING = {
    title: "\n\n".join(prose(title, *topics))
    for title, topics in {
        "Tessellation": ["tessellation"],
        "Wikijunior:Tiles": ["tessellation"],
        "Tile": ["bathroom"],
        "Tile (patterns)": [],
        "User:Tiler": ["tessellation"],
        **{f"Paving {number}": ["tessellation", "patterns"] for number in range(3)},
    }.items()
} | {"Tiling": "#REDIRECT [[Tessellation]]"}

SWEDISH = {
    "Bråk": "Ett bråk visar en del av en helhet. Om du delar en tårta i fyra lika stora bitar är "
    "varje bit en fjärdedel. Talet under strecket kallas nämnare och visar hur många bitar det "
    "finns. Talet över strecket kallas täljare och visar hur många bitar du har. Två bråk kan se "
    "olika ut och ändå vara lika mycket värda.",
    "Rationella tal": "De rationella talen utgör kvotkroppen till heltalen och konstrueras som "
    "ekvivalensklasser av ordnade par, varvid varje klass representeras av ett bråk med nollskild "
    "nämnare. Konstruktionen kan generaliseras till godtyckliga integritetsområden, eftersom "
    "relationens transitivitet endast förutsätter kommutativitet och frånvaro av nolldelare.",
}

FRENCH = {
    "Cœur": "Le cœur est un muscle. Il est gros comme ton poing. Il bat le jour et la nuit, et il "
    "pousse le sang dans tout ton corps.\n== Quand tu cours ==\nQuand tu cours, il bat plus vite. "
    "Mets ta main sur ta poitrine et tu vas le sentir. Quand tu dors, il bat moins vite, mais il "
    "ne s'arrête pas. [[Catégorie:Corps]]",
    "Électrophysiologie": "L'électrophysiologie étudie les phénomènes liés à l'électricité dans "
    "les tissus excitables, notamment la dépolarisation membranaire consécutive à l'activation "
    "des canaux sodiques. La propagation du potentiel d'action dans le myocarde dépend de la "
    "conductance des jonctions communicantes, dont l'altération favorise l'apparition de "
    "tachycardies ventriculaires réfractaires aux traitements pharmacologiques conventionnels.",
}


def sample_as_wikitext():
    pages = {}
    for file in sorted((SAMPLE / "pages").glob("*.html")):
        title, body = re.search(
            r"(?s)<h1>(.*)</h1>(.*)</article>", file.read_text("utf-8")
        ).groups()
        pages[title] = re.sub(r"</?p>", "\n", re.sub(r"</?h2>", "==", body))
    return pages


@pytest.fixture(scope="module")
def wiki(tmp_path_factory):
    pages = {**sample_as_wikitext(), "Wedding ring": STRANGER, **TILING}
    with mediawiki(tmp_path_factory.mktemp("wiki"), pages) as api:
        yield api


@pytest.fixture(scope="module")
def swedish_wiki(tmp_path_factory):
    with mediawiki(tmp_path_factory.mktemp("wiki"), SWEDISH, language="sv") as api:
        yield api


def test_the_command_seeds_a_domain_from_a_wiki(wiki, home, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("readladder.app.storage.writer.Workers", lambda *_: Inline())
    (tmp_path / "concepts.txt").write_text("\n".join([*NAMES, "monad"]))
    (tmp_path / "quick.toml").write_text("[crawl]\ndelay = 0\n")

    def run(*arguments):
        assert main(["--config", "quick.toml", *arguments]) == 0
        return capsys.readouterr().out.splitlines()

    said = run("seed", "maths", "concepts.txt", "--wiki", wiki, "--per-concept", "5")
    assert said[0].startswith("5 concepts: up to 31 requests, in about")
    assert "1 concept with no page: monad." in said
    assert any(line.startswith("Skipped: 1 off the subject") for line in said)
    assert "Wedding ring" not in ranks(home) and set(ranks(home).values()) == {1, 2, 3, 4, 5}
    assert not any("Navigation" in page.text for page in home.build("maths").catalog)
    easy, hard = (
        json.loads(run("search", "maths", "fraction", "--level", level, "--json")[0])
        for level in "17"
    )
    assert easy["level"] < hard["level"] and easy["url"].startswith(wiki.removesuffix("/api.php"))


def test_wikijunior_is_searched_and_comes_first(wiki, home):
    seeded(home, ["tessellation"], wiki, per_concept=3)
    assert ranks(home).pop("Wikijunior:Tiles") == 1 and len(ranks(home)) == 3


def test_a_hint_never_displaces_a_concepts_own_article(wiki, home):
    names = ["tiling", "tile", "User:Tiler"]
    seeded(home, names, wiki, hint="patterns", per_concept=1)
    assert ranks(home) == {"Tessellation": 1, "Tile (patterns)": 1}
    seeded(home, ["tessellation"], wiki, hint="patterns", per_concept=3)
    assert sum(title.startswith("Paving") for title in ranks(home)) == 2


def test_searx_is_paged_to_its_end_with_an_engine_down_and_only_safe_ones_are_asked(
    wiki, serve, home, tmp_path
):
    down, lax = f"http://127.0.0.1:{free_port()}/w/api.php", serve()
    with searx(tmp_path / "searx", wiki, down, unsafe=[f"{lax.url}/w/api.php"]) as address:
        report = seeded(home, ["triangle"], searxng=address, per_concept=5)
        assert (report.kept, sorted(ranks(home).values())) == (5, [1, 2, 3, 4, 5])
        report = seeded(home, ["tessellation"], searxng=address, hint="patterns", per_concept=50)
    assert (report.shortfalls, lax.log) == ((), [])
    assert ranks(home)["Tessellation"] == 1 and "Paving 2" in ranks(home)


def test_a_swedish_domain_is_seeded_and_its_plain_page_is_the_easier(swedish_wiki, home):
    plan = SeedPlan((Concept("bråk"), Concept("nämnare")), (swedish_wiki,))
    with writing(home, "maths", create=True, language="sv") as writer:
        report = seed(home, writer, plan)
    assert (report.kept, report.unrated, report.concepts_without_pages) == (2, 0, ())
    build = home.build("maths")
    levels = dict(zip((page.title for page in build.catalog), build.levels.level, strict=True))
    assert levels["Bråk"] < levels["Rationella tal"]


def test_a_language_asks_its_encyclopedia_for_children_and_its_wikipedia(home):
    def hosts(language):
        plan = completed(SeedPlan((Concept("x"),)), home.settings, language)
        return [host_of(wiki) for wiki in plan.wikis]

    assert hosts("es") == ["es.vikidia.org", "es.wikipedia.org"]
    assert (hosts("de")[0], hosts("nl")[0]) == ("klexikon.zum.de", "wikikids.nl")
    assert hosts("nb") == ["no.wikipedia.org"]
    for name in ("भिन्न संख्या", "பின்னம்", "كَسْر", "عدد\u200cها"):
        assert queries_for(Concept(name), "") == [name]


def test_a_french_domain_is_seeded_from_its_usual_wikis_though_one_refuses(
    home, serve, tmp_path, monkeypatch
):
    guarded = serve({"/api.php": Answer("Enable JavaScript and cookies to continue", 403)})
    with mediawiki(tmp_path / "wiki", FRENCH, language="fr") as api:
        usual = replace(LANGUAGES["fr"], wikis=(f"{guarded.url}/api.php", api))
        monkeypatch.setattr("readladder.crawler.seeding.plan.LANGUAGES", {"fr": usual})
        plan = SeedPlan((Concept("électricité"), Concept("cœur")), contact="you@school.example")
        report = Seed("corps", plan, "fr").run(home)
    assert (report.kept, report.unrated, report.concepts_without_pages) == (2, 0, ())
    assert "turns programs away" in report.shortfalls[0].detail
    build = home.build("corps")
    levels = dict(zip((page.title for page in build.catalog), build.levels.level, strict=True))
    assert levels["Cœur"] + 1 < levels["Électrophysiologie"]
    assert not re.search("modifier|Catégorie|Récupérée", " ".join(x.text for x in build.catalog))

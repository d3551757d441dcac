import subprocess
import sys

import pytest

from tests.support.services.site import redirect, serving
from tests.support.texts import EASY, HARD, labelled_rows, write_folder, write_rows

SIMPLE, DIFFICULT = " ".join(EASY["en"]), " ".join(HARD["en"])
LEVELS = ("level", "language_level", "concept_level")


def rated(cli, text, *options):
    (row,) = cli("rate", "--json", *options, stdin=text.encode()).rows
    return row


@pytest.mark.parametrize("language", ["en", "sv"])
def test_levels_probability_and_formulas_agree_on_which_is_harder(language, cli):
    easy, hard = (rated(cli, " ".join(of[language]), "--language", language) for of in (EASY, HARD))
    assert easy["level"] == easy["language_level"] < 2.5 < 3.5 < hard["level"]
    assert easy["concept_level"] is None
    assert easy["easy_probability"] > 0.9 > 0.5 > hard["easy_probability"]
    assert easy["formulas"]["lix"] < 25 < 50 < hard["formulas"]["lix"]
    assert ("flesch" in easy["formulas"]) == (language == "en")


def test_a_file_a_url_and_standard_input_give_one_rating(cli, tmp_path):
    (tmp_path / "text.txt").write_text(DIFFICULT, "utf-16")
    html = f"<html><body><nav>Home</nav><article><p>{DIFFICULT}</p></article></body></html>"
    with serving({"/": redirect("/page"), "/page": html}) as site:
        ratings = [rated(cli, "", source) for source in ("text.txt", site.url)]
        assert "gone" in cli("rate", f"{site.url}/absent").refusal()
    ratings.append(rated(cli, DIFFICULT, "-"))
    assert len({(each["level"], each["easy_probability"]) for each in ratings}) == 1


def test_the_report_names_the_hardest_sentences(cli):
    text = " ".join([*EASY["en"][:5], HARD["en"][1], *EASY["en"][5:], "Red \x1b[31m is a colour."])
    out = cli("rate", stdin=text.encode()).out
    assert f"1. {HARD['en'][1]}" in out
    assert all(name in out for name in ("Language level", "Easy to read", "Flesch", "LIX", "OVIX"))
    assert "\x1b" not in out


@pytest.mark.parametrize("text", ["", " ", "404"])
def test_next_to_nothing_is_unrated(text, cli, tmp_path):
    (tmp_path / "text.txt").write_text(text)
    for rating in (rated(cli, text), rated(cli, "", "text.txt")):
        assert [rating[name] for name in (*LEVELS, "easy_probability")] == [None] * 4
        assert "too little prose" in rating["unrated_because"]


def test_swedish_without_the_option_is_rated_as_swedish(cli):
    text = " ".join(EASY["sv"]).encode()
    assert cli("rate", stdin=text).out == cli("rate", "--language", "sv", stdin=text).out
    assert "not in English" in cli("rate", "--language", "en", stdin=text).out


@pytest.mark.parametrize("language", ["en", "sv"])
def test_a_page_of_a_million_characters_between_two_others(language, cli, tmp_path):
    easy, hard = " ".join(EASY[language]), " ".join(HARD[language])
    folder = write_folder(tmp_path / "texts", [easy, f"{hard} " * 1700, hard])
    assert (folder / "1.txt").stat().st_size > 1_000_000
    first, long, last = cli("rate", folder, "--language", language, "--json").rows
    assert first["level"] < long["level"] == pytest.approx(last["level"], abs=0.5)


def test_mistakes_get_one_line(cli, configure, tmp_path):
    (tmp_path / "empty").mkdir()
    assert "no file or folder absent.txt" in cli("rate", "absent.txt").refusal()
    assert "holds no text" in cli("rate", "empty").refusal()
    assert "no domain" in cli("rate", "--domain", "absent").refusal()
    assert "not a language" in cli("rate", "--language", "xx").refusal()
    assert "not both" in cli("rate", "--domain", "a", "--model", "b").refusal()
    configure("reading", max_page_mb=1)
    assert "over 1 MB" in cli("rate", stdin=b"word " * 300_000).refusal()


def test_a_swedish_domain_from_add_to_the_slider(cli, tmp_path):
    rows = [*labelled_rows("sv"), {"id": "english", "text": SIMPLE}]
    for row in rows[:-1]:
        row["text"] += " Det gäller biblioteken."
    source = write_rows(tmp_path / "rows.jsonl", rows)
    assert cli("add", "nytt", source, "--language", "sv").code == 0
    for level, kind in ((1, "0"), (5, "1")):
        hits = cli("search", "nytt", "bibliotek", "--level", level, "--limit", 3, "--json").rows
        assert [hit["id"][0] for hit in hits] == [kind] * 3
    pages = {page["id"]: page for page in cli("pages", "nytt", "--json").rows}
    assert (pages["english"]["language"], pages["english"]["level"] < 2) == ("en", True)
    rating = rated(cli, rows[0]["text"], "--domain", "nytt")
    assert rating["language_level"] == pytest.approx(pages["0-0"]["language_level"], abs=0.01)
    assert "is for Swedish" in cli("rate", "--domain", "nytt", "--language", "en").refusal()


def test_neither_searching_nor_the_shipped_model_loads_spacy(cli, tmp_path):
    source = write_rows(tmp_path / "rows.jsonl", labelled_rows("sv", 3))
    assert cli("add", "nytt", source, "--language", "sv").code == 0
    program = """
import sys, readladder
domain = readladder.open("nytt")
assert domain.search("skolan", 2).hits and domain.rate(sys.argv[1]).level
assert not {"spacy", "thinc", "sklearn"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", program, " ".join(EASY["sv"])], check=True)

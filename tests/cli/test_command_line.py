import csv
import io
import subprocess
import sys
from pathlib import Path

import pytest
import typer

from readladder.cli.main import application
from tests.support.domains import seen, write_rows

DOCS = Path(__file__).parents[2] / "docs"
PAGE_FIELDS = {"id", "url", "title", "level", "language_level", "concept_level"}
COMMANDS = typer.main.get_command(application()).commands


@pytest.mark.parametrize("name", COMMANDS)
def test_each_command_has_help_and_a_line_in_the_manual(name, cli):
    assert cli(name, "--help").code == 0
    assert COMMANDS[name].help
    assert all(parameter.help for parameter in COMMANDS[name].params)
    assert f"`readladder {name}" in (DOCS / "commands.md").read_text()


def test_json_is_one_object_a_line(cli, maths):
    hits = cli("search", maths, "number", "--level", 2, "--limit", 3, "--json").rows
    assert len(hits) == 3
    assert all(hit.keys() >= PAGE_FIELDS | {"snippet"} for hit in hits)
    pages = cli("pages", maths, "--json").rows
    assert len(pages) == 40
    assert all(page.keys() >= PAGE_FIELDS for page in pages)
    assert cli("concepts", maths, "--json").rows[0].keys() >= {"concept", "level", "pages"}
    assert cli("status", "--json").rows[0]["pages"] == 40
    assert cli("why", maths, "p3", "--json").rows[0]["page"]["id"] == "p3"


def test_tables_are_for_people(cli, maths, rows):
    assert "pages match" in cli("search", maths, "prime", "number").out
    assert rows[0]["title"][:30] in cli("pages", maths).out
    assert "prime number" in cli("concepts", maths).out.lower()
    assert "Best page" in cli("concepts", maths, "prime number").out
    assert "Hardest concepts" in cli("why", maths, rows[4]["url"]).out
    assert "40 pages stored" in cli("status", maths).out
    assert "ready" in cli("status").out


def test_pages_above_a_level_come_easiest_first(cli, maths):
    levels = [page["level"] for page in cli("pages", maths, "--above", 4, "--json").rows]
    assert levels == sorted(levels)
    assert 0 < len(levels) < 40
    assert levels[0] > 4


def test_a_query_may_start_with_a_minus(cli, maths):
    everything = cli("search", maths, "number", "--json", "--limit", 40).rows
    fewer = cli("search", maths, "-prime number", "--json", "--limit", 40).rows
    assert 0 < len(fewer) < len(everything)


def test_an_exported_concept_list_loads_again(cli, maths, home, tmp_path):
    before = cli("concepts", maths, "--json").rows
    listed = tmp_path / "concepts.csv"
    listed.write_text(cli("concepts", maths, "--csv").out, encoding="utf-8")
    assert cli("rebuild", maths, "--concepts", listed).code == 0
    assert cli("concepts", maths, "--json").rows == before


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        ("add maths missing.jsonl", "missing.jsonl"),
        ("add maths good.jsonl missing.jsonl", "missing.jsonl"),
        ("add maths good.jsonl broken.jsonl", "line 2"),
        ("add maths good.jsonl --concepts empty.txt", "empty.txt"),
        ("add maths good.jsonl --concepts missing.txt", "missing.txt"),
        ("add maths good.jsonl --language sv", "rebuild maths --language CODE"),
        ("add other good.jsonl --language zh", "Chinese"),
        ("add other nothing", "nothing"),
        ("add ../x good.jsonl", "can't name a domain"),
        ("rebuild maths --concepts empty.txt", "empty.txt"),
        ("search physics force", "choose from maths"),
        ("search ../maths prime", "no domain"),
        ("search maths prime --level 9", "1 to 7"),
        ("search maths prime --level nan", "1 to 7"),
        ("search maths prime --level easy", "--level"),
        ("search maths prime --mode most", "near"),
        ("search maths prime --levle 2", "--levle"),
        ("pages maths --json --csv", "choose one"),
        ("pin maths p1 9", "1 to 7"),
        ("pin maths nowhere 3", "nowhere"),
        ("pin maths p1", "--undo"),
        ("remove physics", "no domain"),
        ("import good.jsonl", "not a whole readladder export"),
        ("status --config missing.toml", "missing.toml"),
        ("serach maths prime", "serach"),
    ],
)
def test_a_mistake_gets_one_line_and_changes_nothing(
    arguments, named, cli, maths, home, rows, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    good = write_rows(tmp_path / "good.jsonl", [{"id": "new", "text": rows[0]["text"][::-1]}])
    (tmp_path / "broken.jsonl").write_text(good.read_text() + '{"text": "unclosed\n')
    (tmp_path / "empty.txt").write_text("\n\n")
    (tmp_path / "nothing").mkdir()
    before = seen(home, maths)
    assert named in cli(*arguments.split()).refusal()
    assert seen(home, maths) == before
    assert [path.name for path in home.domains.iterdir()] == [maths]
    assert cli("check", maths).code == 0


def test_page_text_stays_text_in_a_terminal_and_a_spreadsheet(cli, rows, tmp_path):
    title = "=HYPERLINK(1)\x1b[2J\x9b31m\u202e [bold]prime[/]"
    row = {"id": "@id\x1b]0;x\x07", "title": title, "text": "\x1b[31m" + rows[0]["text"]}
    assert cli("add", "odd", write_rows(tmp_path / "odd.jsonl", [row])).code == 0
    for arguments in ("search odd prime", "pages odd", "pages odd --json", "pages odd --csv"):
        shown = cli(*arguments.split()).out
        assert "[bold]prime[/]" in shown
        assert not set(shown) & set("\x1b\x9b\x07\u202e")
    (cells,) = csv.DictReader(io.StringIO(cli("pages", "odd", "--csv").out.lstrip("\ufeff")))
    assert cells["title"].startswith("'=")
    assert cells["id"].startswith("'@")


def test_a_search_loads_no_heavy_library(maths):
    program = (
        "import sys; from readladder.cli.main import main;"
        "assert main(['search', 'maths', 'prime numbr', '--level', '3']) == 0;"
        "print(*{name.split('.')[0] for name in sys.modules}, file=sys.stderr)"
    )
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, check=True)
    heavy = {"scipy", "sklearn", "spacy", "whoosh", "wordfreq", "httpx", "lxml", "fastapi", "rich"}
    assert not heavy & set(done.stderr.decode().split())

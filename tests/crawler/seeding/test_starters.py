import pytest

from readladder.cli.main import main
from readladder.core.settings import ReadingSettings
from readladder.crawler.concept_lists.reader import read_concepts
from readladder.crawler.seeding import starters


@pytest.mark.parametrize(
    ("name", "concept", "alias"),
    [
        ("mathematics", "percentage", "per cent"),
        ("medicine", "heart attack", "myocardial infarction"),
    ],
)
def test_a_starter_loads_with_every_row_and_its_aliases(name, concept, alias):
    concepts = read_concepts(starters.path(name), ReadingSettings())
    assert len(concepts) == len(starters.path(name).read_text("utf-8").splitlines()) - 2
    assert alias in {each.name: each.aliases for each in concepts}[concept]


def test_a_starter_is_named_in_place_of_a_file_and_a_dry_run_makes_nothing(home, capsys):
    assert main(["seed", "maths", "Mathematics", "--dry-run"]) == 0
    assert capsys.readouterr().out.startswith("208 concepts: up to")
    assert home.names() == []


def test_an_english_starter_is_refused_for_a_swedish_domain(capsys):
    assert main(["seed", "matte", "mathematics", "--language", "sv", "--dry-run"]) == 1
    assert "in English" in capsys.readouterr().err

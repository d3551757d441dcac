import pytest
from typer.testing import CliRunner

from crawler.reading.concept_lists import read_concepts
from crawler.reading.settings import ReadingSettings
from readladder import starters
from readladder.cli.main import app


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


def test_a_starter_is_named_in_place_of_a_file_and_a_dry_run_makes_nothing(home):
    result = CliRunner().invoke(app, ["seed", "maths", "Mathematics", "--dry-run"])
    assert result.output.startswith("208 concepts: up to")
    assert home.names() == []


def test_an_english_starter_is_refused_for_a_swedish_domain():
    arguments = ["seed", "matte", "mathematics", "--language", "sv", "--dry-run"]
    assert "in English" in str(CliRunner().invoke(app, arguments).exception)

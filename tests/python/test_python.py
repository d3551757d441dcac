import re
import subprocess
import sys

import pytest

import readladder
from readladder.app.storage import writer
from readladder.cli.main import application
from readladder.core.tasks import Inline
from tests.conftest import ROOT
from tests.support.domains import write_rows, write_texts
from tests.support.fetching import article
from tests.support.zims import zim_file

PUBLIC = """
Answer
BadInput Busy Changes Concept ConceptChange ConceptDetail ConceptSummary Copy Correction Damaged
Definition Domain Estimate Explanation Factor FullPage FullSection GlossaryEntry Hit NotFound
Outcome OverLimit PageSection PageSummary PathStep Problem Rating ReadladderError Rebuilt Remedy
Restored Result Retired SeedReport Source SourcePage Status Transferred Unavailable Version
Versions add
correct default_config domains edit_concepts estimate_seeding evaluate evaluate_classifiers
evaluate_selections export_domain fetch_pipeline hide_picture import_domain open rate rebuild
refresh remove restore retire seed serve set_class_code set_pictures set_prerequisites
set_title train use_model
"""


@pytest.fixture(autouse=True)
def _no_workers(monkeypatch):
    monkeypatch.setattr(writer, "Workers", lambda *_: Inline())


def test_the_public_names():
    assert readladder.__all__ == PUBLIC.split()
    assert [getattr(readladder, name).__name__ for name in readladder.__all__] == PUBLIC.split()
    assert not hasattr(readladder, "nothing")


def test_importing_the_package_loads_no_library():
    program = "import sys, readladder; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == 0


def test_the_examples_in_the_docs_run_as_a_script_with_no_main_guard(tmp_path, rows):
    write_texts(tmp_path / "lessons", [row for row in rows if "prime" in row["text"]][:4])
    zim_file(tmp_path / "wikipedia.zim", {"Triangle": article("Triangle", "triangle")})
    examples = re.findall(r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text(), re.DOTALL)
    (tmp_path / "script.py").write_text("\n".join(examples))
    printed = subprocess.check_output([sys.executable, "script.py"], cwd=tmp_path, text=True)
    lines = printed.splitlines()
    assert (lines[0], lines[-1]) == ("1 []", "1 ('circle',)") and "prime" in printed
    assert readladder.domains() == ["maths", "maths-copy", "shapes"]
    copy = readladder.open("maths-copy")
    assert [each.action for each in copy.corrections()] == ["pin_concept", "hide"]


def test_a_program_adds_reads_corrects_and_refreshes(tmp_path, rows, monkeypatch):
    monkeypatch.chdir(tmp_path)
    lesson = tmp_path / "lesson.md"
    lesson.write_text(f"# Lesson\n\n{rows[0]['text']}\n\n## Zebras\n\nA zebra has stripes.")
    terms = ["zebra", readladder.Concept("Zebra", ("zebu",))]
    assert readladder.add("own", ["lesson.md", rows[1]], 3, concepts=terms).stored == 2
    domain = readladder.open("own")
    assert [(x.concept, x.aliases) for x in domain.concepts()] == [("zebra", ("zebu",))]
    (hit,) = domain.search("zebra").hits
    page = domain.page(hit.id)
    assert page == domain.page("lesson.md") == domain.page(hit.key)
    assert page.sections[hit.section_number].text == "Zebras\n\nA zebra has stripes."
    assert page.text.endswith(page.sections[-1].text) and page.level == hit.level
    assert domain.page(rows[1]["url"]).text == rows[1]["text"]
    assert domain.graph().number_of_nodes() == 3

    assert readladder.correct("own", block="b.example", pin_pages={hit.id: 6}) == {
        "b.example": 1, hit.id: 1,
    }  # fmt: skip
    assert [(each.id, each.level) for each in domain.pages()] == [(hit.id, 6)]
    with pytest.raises(readladder.NotFound):
        domain.page("p1")
    lesson.write_text(lesson.read_text() + " So has a tiger.")
    assert readladder.refresh("own").stored == 1
    assert domain.page(lesson).text.endswith("tiger.")
    assert domain.why(lesson).page.key == hit.key
    readladder.remove("own")
    assert readladder.domains() == []


@pytest.mark.parametrize("sources", [[], "missing.txt", {"title": "No text"}, [None], [b"x"]])
def test_a_bad_source_is_refused_and_makes_no_domain(sources):
    with pytest.raises(readladder.ReadladderError):
        readladder.add("own", sources)
    assert readladder.domains() == []


def test_a_program_searches_lists_and_rates(maths, rows):
    domain = readladder.open("Maths")
    easy, hard = (domain.search("prime number", level=level, limit=1) for level in (1, 7))
    assert easy.hits[0].level < hard.hits[0].level
    assert "prime" in easy.hits[0].snippet.lower()
    assert easy.total == sum(easy.histogram) + easy.unrated
    assert domain.concepts()[0].level < 3
    entry = domain.glossary(2)[0]
    assert entry.sentence in domain.page(entry.page.id).text
    assert domain.rate(rows[0]["text"]).language_level == domain.why("p0").page.language_level


def test_the_manual_gives_each_command_its_python():
    manual = (ROOT / "docs/python.md").read_text()
    assert not [x.name for x in application().registered_commands if f"`{x.name}`" not in manual]
    functions = [name for name in readladder.__all__ if name.islower()]
    methods = [name for name in vars(readladder.Domain) if name[0] != "_" and name != "build"]
    assert not [
        name for name in [*functions, *methods] if not re.search(rf"\b{name}`?(\(|\])", manual)
    ]


def test_a_program_looks_after_a_domain(maths):
    domain = readladder.open(maths)
    assert len(readladder.retire(maths, "a.example").retired) == len(domain.retired()) == 20
    assert len(readladder.restore(maths).pages) == 20
    assert readladder.edit_concepts(maths, add="zebra", remove="fraction").lost == ("fraction",)
    readladder.set_prerequisites(maths, "prime number", "triangle")
    assert "triangle" in [each.concept for each in domain.concept("prime number").learn_first]
    readladder.set_title(maths, "Sums")
    readladder.rebuild(maths)
    (source,) = domain.sources()
    assert (domain.status().title, len(domain.source_pages(source.name))) == ("Sums", 40)
    assert domain.check() == domain.copies() == domain.versions() == []
    assert readladder.estimate_seeding("mathematics", per_concept=2).requests > 200


def test_a_program_rates_trains_and_evaluates(maths, rows, tmp_path):
    levels = {page.id: page.level for page in readladder.open(maths).pages()}
    file = write_rows(tmp_path / "rows.jsonl", [{**x, "level": levels[x["id"]]} for x in rows])
    assert readladder.rate(file, domain=maths).keys() == levels.keys()
    (flesch,) = readladder.evaluate(file, methods="flesch", resamples=0)
    assert flesch.pairwise > 0.7
    assert readladder.evaluate_selections(file)
    two = [{**row, "level": 2 if levels[row["id"]] < 4 else 6} for row in rows]
    readladder.train(tmp_path / "model.json", write_rows(tmp_path / "two.jsonl", two))
    readladder.use_model(maths, tmp_path / "model.json")
    assert {page.id: page.level for page in readladder.open(maths).pages()} != levels


def test_an_error_has_its_remedy_as_data(maths):
    with pytest.raises(readladder.NotFound) as raised:
        readladder.open(maths).page("nothing")
    assert raised.value.problem == readladder.Problem(
        "There is no page 'nothing'", readladder.Remedy.NAME_PAGE, maths
    )


def test_a_mistake_raises_the_one_public_error(tmp_path):
    with pytest.raises(readladder.ReadladderError, match="no domain"):
        readladder.open("maths", data=tmp_path)

import pytest

from readladder.app.demo import SAMPLE
from readladder.app.domain.home import Home
from readladder.core.errors import BadInput, NotFound
from readladder.core.settings import IndexSettings, Settings
from readladder.core.tasks import Inline
from readladder.python.api import Domain
from tests.support.commands import add, export_domain, import_domain, rebuild, set_prerequisites


def test_what_the_operator_sets_and_removes_outlasts_rebuilds_and_exports(tmp_path):
    settings = Settings(index=IndexSettings(sentence_model="none"))
    home = Home(tmp_path / "data", settings, Inline())
    add(home, "maths", [SAMPLE / "pages"], SAMPLE / "concepts.txt")

    def firsts(name, domain="maths"):
        detail = Domain(home, domain).concept(name)
        assert all(each.page for each in detail.path)
        return [each.concept for each in detail.path]

    assert firsts("decimal") == ["fraction"]
    set_prerequisites(home, "maths", "Decimals", ["fractions"], False)
    set_prerequisites(home, "maths", "decimal", ["divisor"], True)
    rebuild(home, "maths")
    export_domain(home, "maths", tmp_path / "maths.readladder")
    import_domain(home, tmp_path / "maths.readladder", "copy")
    assert firsts("decimal") == firsts("decimal", "copy") == ["factor"]

    for name, first in ("factor", "decimal"), ("decimal", "decimals"):
        with pytest.raises(BadInput, match="before"):
            set_prerequisites(home, "maths", name, [first], True)
    with pytest.raises(NotFound):
        set_prerequisites(home, "maths", "decimal", ["zebra"], True)

    set_prerequisites(home, "maths", "decimal", ["factor", "fraction"], None)
    assert firsts("decimal") == ["fraction"]


def test_a_short_course_leads_from_what_a_definition_names_and_not_from_its_worksheet(tmp_path):
    lessons = {
        "1 Motion": "Velocity is the speed of a thing in a given direction. Cars have velocity.",
        "2 Speeding up": "Acceleration is the rate at which velocity changes. Bikes have little.",
        "3 Practice": "Tick each right one.\n\na) Acceleration is the speed at which a car stops.",
    }
    (tmp_path / "lessons").mkdir()
    for name, text in lessons.items():
        filler = " ".join(f"In {name} we watch car {n} go down the long road." for n in range(8))
        (tmp_path / "lessons" / f"{name}.txt").write_text(f"{filler}\n\n{text}")
    (tmp_path / "list.txt").write_text("velocity\nacceleration")
    settings = Settings(index=IndexSettings(sentence_model="none"))
    home = Home(tmp_path / "data", settings, Inline())
    add(home, "physics", [tmp_path / "lessons"], tmp_path / "list.txt")
    detail = Domain(home, "physics").concept("acceleration")
    assert [each.concept for each in detail.path] == ["velocity"]
    assert ["rate" in each.sentence for each in detail.definitions if each] == [True]

"""A change runs only the stages whose inputs it touched, and ends as a fresh build does."""

import shutil
from contextlib import suppress
from dataclasses import replace
from itertools import count

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from readladder.app.builds import building
from readladder.app.builds.ledger import read_ledger
from readladder.app.builds.stages import STAGES
from readladder.app.commands.concepts import EditConcepts, SetPrerequisites
from readladder.app.commands.correcting import BlockHost, HidePage, PinConcept, PinPage, PinSource
from readladder.app.storage.writer import writing
from readladder.core.concept import Concept
from readladder.core.errors import BadInput, NotFound
from tests.support.commands import add, correct, refresh, restore, retire
from tests.support.domains import seen

CONCEPTS = [*map(Concept, ("number", "fraction", "prime number", "triangle", "equation"))]


@pytest.fixture
def ran(monkeypatch):
    """The names of the stages that are run."""
    names = []

    def noting(stage):
        def make(*arguments):
            names.append(stage.name)
            stage.make(*arguments)

        return replace(stage, make=make)

    monkeypatch.setattr(building, "STAGES", [*map(noting, STAGES)])
    return names


def test_a_pin_runs_only_what_depends_on_levels(home, maths, ran):
    correct(home, maths, [PinPage("p0", 6)])
    assert "levels" in ran
    assert not {"catalog", "index", "concepts", "mentions", "measures", "lookups"} & set(ran)


def test_a_new_page_leaves_a_list_of_concepts_as_it_is(home, maths, ran):
    add(home, maths, [{"text": "A fraction is a part of a whole."}])
    assert "mentions" in ran and "concepts" not in ran


def test_a_refresh_that_finds_nothing_makes_no_build(home, maths, ran):
    served = home.domain(maths).current()
    assert refresh(home, maths).unchanged == 40
    assert (ran, home.domain(maths).current()) == ([], served)


def test_a_changed_rule_redoes_its_own_stage_and_no_other(home, maths, ran):
    at = [stage.name for stage in building.STAGES].index("mentions")
    building.STAGES[at] = replace(building.STAGES[at], version=building.STAGES[at].version + 1)
    refresh(home, maths)
    assert ran == ["mentions"]


def changes(home, rows):
    """Each takes a small number."""

    def level(n):
        return n % 7 + 1 if n % 3 else None

    def concept(n):
        return CONCEPTS[n % len(CONCEPTS)].name

    def other_method(n):
        levels = replace(home.settings.levels, method="ics")
        refresh(replace(home, settings=replace(home.settings, levels=levels)), "d")
        refresh(home, "d")

    return {
        "add": lambda n: add(home, "d", [rows[12 + n]]),
        "edit": lambda n: add(home, "d", [{**rows[n], "text": rows[n]["text"] + " A fraction."}]),
        "move": lambda n: add(home, "d", [{**rows[n], "source": "Book", "url": None}]),
        "copy": lambda n: add(home, "d", [{**rows[n], "id": f"copy{n}"}], level=level(n)),
        "pin": lambda n: correct(home, "d", [PinPage(f"p{n}", level(n))]),
        "pin concept": lambda n: correct(home, "d", [PinConcept(concept(n), level(n))]),
        "pin source": lambda n: correct(home, "d", [PinSource("a.example", level(n))]),
        "hide": lambda n: correct(home, "d", [HidePage(f"p{n % 3}", undo=n > 8)]),
        "block": lambda n: correct(home, "d", [BlockHost("b.example", undo=n > 5)]),
        "retire": lambda n: retire(home, "d", [rows[n]["url"]]),
        "restore": lambda n: restore(home, "d"),
        "concept": lambda n: EditConcepts("d", (Concept("sum", (f"total {n}",)),)).run(home),
        "order": lambda n: SetPrerequisites("d", concept(n), (concept(n + 1),)).run(home),
        "settings": other_method,
    }


def state(home):
    """Whoosh's segments and the order of the term vectors' batches follow the history."""
    stages = read_ledger(home.domain("d").current()).stages
    files = {f"{name}/{x}": y for name, made in stages.items() for x, y in made.files.items()}
    kept = {x: y for x, y in files.items() if not x.startswith("index/")}
    return kept, seen(home, "d")


def test_any_history_of_changes_ends_as_a_fresh_build_does(home_with, rows, tmp_path):
    starts, runs = [home_with(tmp_path / name) for name in ("listed", "extracted")], count()
    add(starts[0], "d", rows[:12], CONCEPTS)
    add(starts[1], "d", rows[:12])
    steps = st.tuples(st.sampled_from(sorted(changes(None, rows))), st.integers(0, 11))

    @settings(max_examples=12, suppress_health_check=[*HealthCheck])
    @given(st.sampled_from(starts), st.lists(steps, min_size=3, max_size=6))
    def holds(start, history):
        home = home_with(shutil.copytree(start.folder, tmp_path / str(next(runs))))
        for name, number in history:
            with suppress(NotFound, BadInput):
                changes(home, rows)[name](number)
        reached = state(home)
        with writing(home, "d") as writer:
            building.publish(writer, fresh=True)
        assert reached == state(home)

    holds()

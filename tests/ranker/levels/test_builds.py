import json
from pathlib import Path

import pytest

from readladder.app.domain.home import Home
from readladder.core.page import page_key
from readladder.core.tasks import Inline
from readladder.python.api import Domain
from readladder.ranker.models.english import model as english
from tests.support.commands import add
from tests.support.passages import PHYSICS, SOCIETY
from tests.support.texts import EASY, HARD, texts, write_folder

TEXTS = {f"physics-{level}": text for level, text in PHYSICS.items()} | {"stub": "404"}
MORE = {f"society-{level}": text for level, text in SOCIETY.items()}


@pytest.fixture
def build(data_folder, tmp_path):
    home = Home(data_folder, executor=Inline())
    concepts = tmp_path / "concepts.txt"
    concepts.write_text("magnet\nvelocity\ncapacitor\nfield\nquasiparticle\nsymmetry\n")

    def built(name, texts):
        source = tmp_path / "pages.jsonl"
        rows = ({"id": key, "title": "Notes", "text": text} for key, text in texts.items())
        source.write_text("\n".join(map(json.dumps, rows)))
        add(home, name, [source], concepts)
        return Domain(home, name)

    return built


def levels(domain):
    return {page.id: (page.level, page.concept_level) for page in domain.pages()}


def test_a_second_build_measures_only_new_pages_and_equals_a_fresh_one(build, monkeypatch):
    fresh = levels(build("fresh", dict(reversed((TEXTS | MORE).items()))))
    build("grown", TEXTS)
    measured, rows = [], english.feature_rows

    def noting(pages, without):
        measured.extend(page.id for page in pages)
        return rows(pages, without)

    monkeypatch.setattr(english, "feature_rows", noting)
    assert levels(build("grown", MORE)) == fresh
    assert sorted(measured) == sorted(MORE)


def test_a_new_model_measures_every_page_again(build, monkeypatch):
    before = levels(build("physics", TEXTS))["physics-3"][0]
    model = english.shipped()
    harder = english.EnglishModel(model.base + 1, model.terms, "")
    monkeypatch.setattr(english, "shipped", lambda: harder)
    assert levels(build("physics", MORE))["physics-3"][0] == pytest.approx(before + 1, abs=0.01)


def test_a_text_from_outside_gets_the_levels_of_the_same_page(build):
    domain = build("physics", TEXTS)
    rating = domain.rate(PHYSICS[5])
    expected = levels(domain)["physics-5"]
    assert (rating.level, rating.concept_level) == pytest.approx(expected, abs=1e-3)


def test_a_page_says_why_it_has_its_level_or_none(build):
    domain = build("physics", TEXTS)
    hard, stub = domain.why("physics-7"), domain.why("stub")
    assert hard.hardest_concepts[0].concept == "quasiparticle"
    assert hard.factors[0].feature == "advanced vocabulary"
    assert stub.page.level is None
    assert "too little prose" in stub.unrated_because


def test_a_pages_sections_have_levels_that_a_later_build_keeps(build, data_folder):
    parts = {"Magnets": PHYSICS[1] * 3, "Spins": PHYSICS[7] * 3, "Aside": SOCIETY[7], "End": "Bye."}
    text = "\n\n".join(f"# {heading}\n\n{body}" for heading, body in parts.items())

    def sections(domain):
        built = Home(data_folder).build(domain.name)
        number, bounds = built.page_number(page_key("long")), built.catalog.section_bounds
        found = built.levels.section_levels(bounds)[bounds[number] : bounds[number + 1]]
        return built.levels.level[number], found.tolist()

    page, first = sections(build("physics", {"long": text}))
    easy, hard, short, unrated = first
    assert easy + 1.5 < page < short < hard
    assert unrated == page
    domain = build("physics", TEXTS)
    assert sections(domain)[1] == pytest.approx(first, abs=1e-4)


def test_a_folder_is_company_and_its_pages_text_is_rated_as_that_page(data_folder, tmp_path):
    for name, bank in ("easy", EASY), ("hard", HARD):
        write_folder(tmp_path / name, texts(bank["en"], 12, 4))
    home = Home(data_folder, executor=Inline())
    add(home, "folders", [tmp_path / "easy", tmp_path / "hard"])
    domain = Domain(home, "folders")
    why = max((domain.why(page.id) for page in domain.pages()), key=lambda e: abs(e.by_company))
    assert abs(why.by_company) > 0.1
    assert why.page.level - why.by_company == pytest.approx(why.page.language_level, abs=0.1)
    assert why.level_range[0] < why.page.level < why.level_range[1]
    rating = domain.rate(Path(why.page.id).read_text())
    assert (rating.level, rating.by_company) == (why.page.level, why.by_company)
    assert rating.stored_as == why.page.id
    assert domain.rate(PHYSICS[3]).stored_as is None


def test_why_agrees_with_its_list_and_quotes_the_text(build):
    domain = build("physics", TEXTS)
    found = {key: domain.why(key) for key in TEXTS}
    for key, why in found.items():
        hardest = max((each.level or 0 for each in why.hardest_concepts), default=0)
        assert (why.page.concept_level or 0) <= hardest
        text = " ".join(TEXTS[key].split())
        assert all(quote in text for quote in (*why.hardest_words, why.long_sentence or ""))
    hard = found[f"physics-{max(PHYSICS)}"]
    assert hard.hardest_words
    assert len(hard.long_sentence.split()) >= 20

"""What the groups of a mixed class are given to read."""

import pytest

from tests.support.commands import add
from tests.support.serving import home_at, serving, text_at, tree
from tests.support.teacher import Teacher, pupil

TOLD = (
    "A sensor converts a physical quantity, such as temperature or illumination, into a voltage. "
    "The microcontroller samples the sensor periodically, and accumulates measurement number {}. "
)


def paragraphs(*numbers):
    return "\n\n".join(TOLD.format(number) * 2 for number in numbers)


FILES = {
    "sensors.md": f"""# Sensors

## What are sensors?

{paragraphs(1, 2)}

## Sensor quiz

Which sensor measures light? Which sensor measures heat?

## Sensor types

Sensors are either analog or digital.

### Analog sensors

{paragraphs(3, 4, 5)}

### Teaching notes

Borrow a sensor from the laboratory beforehand.

### Digital sensors

{paragraphs(*range(6, 12))}
""",
    "plan.md": "# Sensors in class\n\n"
    + "Students hold the sensor. The sensor is hot. The students see the sensor go red. " * 9,
    "es.md": "# Los sensores\n\n"
    + "Los sensores miden el mundo que nos rodea y envían esos datos a una computadora. " * 8,
    "easy.md": """# Things that stick

Hold a magnet near a pin. The pin jumps up and sticks to it. It does not pull on wood or glass.

## Two ends

Each one has two ends. We call them poles. Two north poles push each other away.

## At home

There is a magnet in your fridge door. It keeps the door shut. Some toy trains have them too.
""",
    "hard.md": """# Why do magnets persist?

Permanent magnets derive their remanence from the exchange interaction, which favours parallel
alignment of neighbouring electron spins. Minimisation of magnetostatic energy partitions the
specimen into domains. In hard magnets, magnetocrystalline anisotropy and microstructural pinning
impede wall displacement, yielding substantial coercivity and pronounced hysteresis.

## Teaching tips

Students believe that all metals are magnets. Have students test foil. Ask the students why.
""",
    "terms.md": f"""# Electricity

Voltage is a measure of the push that moves electricity from one place to another.
{"Considerable voltage accumulates wherever electrical charges are separated by insulation. " * 3}
""",
}


@pytest.fixture(scope="module")
def teacher(tmp_path_factory):
    folder = tmp_path_factory.mktemp("class")
    (files := folder / "files").mkdir()
    for name, text in FILES.items():
        (files / name).write_text(text)
    (concepts := folder / "concepts.txt").write_text("sensor\nvoltage\n")
    add(home := home_at(folder / "home"), "iot", [files], concepts)
    with serving(home) as client:
        yield Teacher(client, "iot")


def sheet(teacher, link, group=""):
    return tree(pupil(teacher.client, f"{link}/sheet?group={group}"))


def reading(page):
    return " ".join(each.text_content() for each in page.find_class("prose"))


@pytest.mark.parametrize("minutes", [1, 2, 3])
def test_a_reading_is_whole_explanations_of_about_the_length_asked_for(teacher, minutes):
    link = teacher.draft("mixed", topic="sensors", levels=[1, 2, 7], minutes=minutes)
    text = reading(sheet(teacher, link, 7))
    assert 2 / 3 <= len(text.split()) / (180 * minutes) <= 1.3
    assert not any(word in text for word in ("Which sensor", "Borrow", "Students", "miden"))
    assert text.strip().endswith(".")
    assert not text.strip().endswith("analog or digital.")


def test_a_group_with_nothing_easy_enough_gets_less_with_its_hard_words_beside_it(teacher):
    link = teacher.draft("mixed", topic="sensors", levels=[1, 2, 7], minutes=3)
    easy, hard, combined = (sheet(teacher, link, group) for group in (1, 7, ""))
    assert 60 < len(reading(easy).split()) < 0.65 * len(reading(hard).split())
    assert "measure of the push" in easy.find_class("beside")[0].text_content()
    assert not hard.find_class("beside")
    editor = text_at(teacher.client.get(f"{link}/edit"))
    assert "easy enough for level 1" in editor
    assert "beside it: voltage" in editor
    assert "easy enough for level 7" not in editor

    assert "level 1" in easy.find_class("group")[0].text_content()
    assert [each.text.split()[2] for each in combined.xpath("//h2[@class='group']")] == [
        "1,", "2,", "7,",
    ]  # fmt: skip
    teacher.post(f"{link}/glossary", out="voltage")
    assert "measure of the push" not in sheet(teacher, link, 1).text_content()


def test_short_pages_are_given_whole_and_each_to_the_group_that_can_read_it(teacher):
    link = teacher.draft("mixed", topic="magnets", levels=[1, 2, 7], minutes=1)
    easy, hard = sheet(teacher, link, 1), sheet(teacher, link, 7)
    assert all(part in reading(easy) for part in ("Hold a magnet", "two ends", "fridge door"))
    assert "remanence" not in reading(easy)
    assert "remanence" in reading(hard)
    assert not any(part in reading(hard) for part in ("fridge door", "Students"))
    assert "persist? No licence" in " ".join(hard.text_content().split())
    editor = text_at(teacher.client.get(f"{link}/edit"))
    assert "easy enough" not in editor
    assert "well short of the 180 that fill 1 minute" in editor
    assert "well below" not in editor
    link = teacher.draft("mixed", topic="magnets", levels=[1, 3, 7], minutes=1)
    assert "well below level 3" in text_at(teacher.client.get(f"{link}/edit"))


def test_a_text_that_is_moved_to_everyone_is_on_each_sheet_once(teacher):
    link = teacher.draft("mixed", topic="magnets", levels=[1, 2, 7], minutes=1)
    teacher.post(tree(teacher.client.get(f"{link}/edit")).xpath("//@formaction")[0], do="regroup")
    for group in (1, 2, 7, ""):
        assert reading(sheet(teacher, link, group)).count("fridge door") == 1
    for page in (link, f"{link}/sheet", f"{link}/sheet?group=1"):
        assert "nothing at this level" not in text_at(pupil(teacher.client, page))
    assert "Sheet for level 1" in text_at(pupil(teacher.client, link))


def test_a_topic_in_another_language_gets_readings_in_that_one(teacher):
    page = sheet(teacher, teacher.draft("mixed", topic="los sensores"))
    assert {each.get("lang") for each in page.find_class("prose")} == {"es"}


@pytest.mark.parametrize("minutes", ["0", "61", "2.5", "ten"])
def test_a_length_that_cannot_be_is_refused_and_stays_in_the_form(teacher, minutes):
    refused = teacher.post("/d/iot/lists/mixed", topic="sensors", minutes=minutes)
    assert "whole minutes" in text_at(refused, status=400)
    assert tree(refused, 400).xpath("//input[@name='minutes']/@value") == [minutes]


def test_an_editor_that_was_left_open_does_not_undo_a_newer_note(teacher):
    link = teacher.draft("mixed", topic="sensors")
    stale = tree(teacher.client.get(f"{link}/edit"))
    teacher.post(f"{link}/edit", title="Week 2", note="Newer")
    (form,) = stale.xpath("//form[.//textarea]")
    teacher.post(stale.xpath("//@formaction")[0], do="remove", **dict(form.form_values()))
    assert "Newer" in text_at(pupil(teacher.client, link))

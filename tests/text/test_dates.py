import pytest

from readladder.text.dates import day_in


@pytest.mark.parametrize(
    "text",
    [
        "2024-05-23", "2024/5/23", "2024-05-23T10:00:00Z", "23/05/2024", "5/23/2024", "23.5.2024",
        "23 May 2024", "May 23, 2024", "23-MAY-2024", "23 maj 2024",
    ],
)  # fmt: skip
def test_a_day_as_people_write_it(text):
    assert day_in(text) == "2024-05-23"


def test_dots_put_the_day_first():
    assert day_in("03.05.2024") == "2024-05-03"


@pytest.mark.parametrize("text", ["03/05/2024", "2024-02-30", "last spring 2024", "2024", ""])
def test_an_ambiguous_or_impossible_day_is_not_guessed(text):
    assert day_in(text) is None

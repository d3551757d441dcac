import pytest

import readladder


def test_the_public_names():
    assert readladder.__all__ == ["ReadladderError", "open"]


def test_a_program_searches_lists_and_rates(maths, rows):
    domain = readladder.open("Maths")
    easy, hard = (domain.search("prime number", level=level, limit=1) for level in (1, 7))
    assert easy.hits[0].level < hard.hits[0].level
    assert "prime" in easy.hits[0].snippet.lower()
    assert easy.total == sum(easy.histogram) + easy.unrated
    assert domain.concepts()[0].level < 3
    assert domain.rate(rows[0]["text"]).language_level == domain.why("p0").page.language_level


def test_a_mistake_raises_the_one_public_error(tmp_path):
    with pytest.raises(readladder.ReadladderError, match="no domain"):
        readladder.open("maths", data=tmp_path)

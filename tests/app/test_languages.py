"""Domains in any language, in several, and searched across them."""

import subprocess
import sys

import pytest

import readladder
from readladder.core.errors import BadInput, Unavailable
from readladder.core.settings.index import MULTILINGUAL
from readladder.indexer.meaning.model import find_model
from readladder.text.languages import LANGUAGES
from tests.support.builds import HEALTH, marked
from tests.support.languages import CLOUDS, cloud_row

CHINESE = {"id": "zh", "text": "云是天空中的小水滴。水滴变大以后就会下雨。然后太阳把水晒热。"}
MIXED = [*HEALTH, *map(cloud_row, ("en", "es", "ar")), CHINESE]


def made(rows, **options):
    readladder.add("it", rows, **options)
    return readladder.open("it")


def found(domain, query, **options):
    return [hit.id for hit in domain.search(query, **options).hits]


@pytest.mark.parametrize("code", LANGUAGES)
def test_add_search_rate_and_concepts_in_every_language(inline, code):
    name, inflected, text = CLOUDS[code]
    domain = made([cloud_row(code)], language=code, concepts=[name])
    [hit] = domain.search(inflected).hits
    assert (hit.language, name.lower() in marked(hit)[0].lower()) == (code, True)
    assert hit.level < 3.5
    rating = domain.rate(text)
    assert (rating.language, rating.stored_as) == (code, code)
    assert rating.level_range[0] < hit.level < rating.level_range[1]
    assert [(each.concept, each.pages) for each in domain.concepts()] == [(name, 1)]


def test_a_new_domain_takes_its_language_from_its_pages_and_keeps_it(inline):
    second = {"id": "more", "text": "El sol es una estrella que da luz y calor a la Tierra."}
    assert made([cloud_row("es"), cloud_row("en"), second]).status().language == "es"
    assert made(HEALTH).status().language == "es"
    readladder.rebuild("it", language="en")
    assert found(readladder.open("it"), "nubes") == ["es"]


def test_each_page_of_a_mixed_domain_is_read_in_its_own_language(inline):
    domain = made(MIXED)
    assert domain.status().languages == {"en": 6, "es": 1, "ar": 1, "zh": 1}
    for code in "en", "es", "ar":
        assert found(domain, CLOUDS[code][1]) == [code]
        assert domain.why(code).factors
    assert found(domain, '"gotas de agua"') == ["es"]
    assert found(domain, "nubes", language="en") == []
    assert found(domain, "red", language="en") == ["eye"]
    assert domain.search("pequenas gotaz").suggestion.endswith("gotas")
    assert "Chinese is written without spaces" in domain.why("zh").unrated_because
    widths = [domain.why(code).level_range[1] - domain.page(code).level for code in ("en", "ar")]
    assert widths[0] < widths[1]
    with pytest.raises(BadInput, match="not a language"):
        domain.search("red", language="xx")


BODY = [
    {"id": "heart", "title": "Ton cœur", "text": "Le cœur est un muscle. Le cœur pousse le sang."},
    {"id": "sugar", "title": "La glycémie", "text": "Trop de sucre dans le sang est le diabète."},
    {"id": "bones", "title": "Les os", "text": "Les os sont durs, et ils portent tout le corps."},
]


def test_short_pages_cover_a_word_that_they_have_once_however_it_is_asked_for(inline):
    domain = made(BODY, language="fr")
    for query, page in ("a quoi sert le coeur", "heart"), ("qu'est-ce que le diabete ?", "sugar"):
        result = domain.search(query)
        assert (result.coverage, result.hits[0].id, result.unknown_words) == ("good", page, ())
    for query in "a quoi sert le foie", "qu'est-ce que le cancer du sang ?":
        assert domain.search(query).coverage != "good"


def test_a_word_without_its_accents_finds_its_other_inflections(inline):
    rows = [{"id": "dams", "text": "Kentin suyunu veren barajların doluluk oranı çok düşük."}]
    domain = made(rows, language="tr")
    assert found(domain, "barajlari", respell=False) == found(domain, "barajları") == ["dams"]


def test_english_loads_nothing_of_other_languages(inline):
    made(HEALTH)
    script = """
import sys, readladder
from readladder.text import basic
assert readladder.open("it").search("virus").hits
assert not basic.table.cache_info().misses and not {"py3langid", "wordfreq"} & {*sys.modules}
"""
    subprocess.run([sys.executable, "-c", script], check=True)


def test_a_multilingual_domain_answers_in_other_languages(inline, meaning):
    try:
        find_model(MULTILINGUAL, fetch=True)
    except Unavailable as error:
        pytest.skip(str(error))
    english = "why do my eyes itch?"
    before = made(MIXED).search(english)
    readladder.rebuild("it", multilingual=True)
    domain = readladder.open("it")
    assert domain.search(english, language="en") == before
    for query in "¿Por qué no puedo dormir por la noche?", "Почему я не могу спать ночью?":
        result = domain.search(query)
        assert (result.hits[0].id, result.may_answer, result.unknown_words) == ("sleep", False, ())
        assert domain.answer(query) is None
    assert found(domain, "ما هي السحابة؟")[:3] == ["ar", "en", "es"]
    assert found(domain, "de donde viene la lluvia")[0] == "es"
    assert {*found(domain, "what is a cloud?")[:3]} == {"en", "es", "ar"}
    assert domain.search("¿Quién ganó el mundial de fútbol?").coverage != "good"
    readladder.rebuild("it", multilingual=False)
    assert "sleep" not in found(readladder.open("it"), "Почему я не могу спать ночью?")

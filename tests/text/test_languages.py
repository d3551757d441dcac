"""Words, sentences and files in the languages that have only a few lines of data."""

import pytest
import Stemmer
from hypothesis import given
from hypothesis import strategies as st
from wordfreq import available_languages

from readladder.core.errors import BadInput
from readladder.core.settings import ReadingSettings
from readladder.crawler.formats.documents import Document, read_document
from readladder.ranker.models.fingerprints import fingerprint
from readladder.text.identification import language_of
from readladder.text.languages import LANGUAGES, check_language
from readladder.text.sentences import sentences
from readladder.text.words import TAG, prose_words, stem, words
from tests.support.builds import build_of, ids, marked, page, search, terms
from tests.support.languages import CLOUDS


def test_every_language_with_a_stemmer_and_a_word_list_is_here():
    def is_stemmed(code):
        try:
            return bool(Stemmer.Stemmer({"nb": "no", "sh": "sr"}.get(code, code)))
        except KeyError:
            return False

    listed = {each.wordfreq or code for code, each in LANGUAGES.items()}
    assert listed == {*filter(is_stemmed, available_languages("small"))}
    assert CLOUDS.keys() == LANGUAGES.keys()


def test_a_script_without_spaces_is_refused_by_name():
    with pytest.raises(BadInput, match="Japanese is written without spaces"):
        check_language("ja")


@pytest.mark.parametrize(
    ("language", "query", "written"),
    [
        ("tr", "istanbul", "İSTANBUL’DA"),
        ("tr", "IŞIK", "ışık"),
        ("tr", "isik", "Işık"),
        ("ar", "مدرسة", "الْمَدْرَسَةُ"),
        ("ar", "انترنت", "والإنترنت"),
        ("ar", "2024", "٢٠٢٤"),
        ("fa", "كتاب", "کتاب‌ها"),
        ("hi", "किताब", "किताबें"),
        ("fr", "eau", "L’eau"),
        ("fr", "eleve", "l'élève"),
        ("pt", "informacao", "informações, informação"),
        ("de", "Strasse", "Straße"),
        ("de", "Kreislauf", "Wasserkreislauf"),
        ("de", "Wasserkreislauf", "Kreislauf, Wassers"),
        ("ru", "елка", "ёлки"),
    ],
)
def test_a_word_is_found_and_marked_as_its_readers_expect(tmp_path, language, query, written):
    build = build_of(tmp_path, [page("it", f"{written} – 1.")], language=language)
    assert marked(search(build, query).hits[0]) == written.split(", ")


@pytest.mark.parametrize(("language", "one", "other"), [("hi", "कम", "काम"), ("ta", "படம்", "பாடம்")])
def test_a_vowel_mark_tells_words_apart(tmp_path, language, one, other):
    assert prose_words(f"{one} {other}") == [one, other]
    build = build_of(tmp_path, [page("one", one), page("other", other)], language=language)
    assert ids(build, other) == ["other"]


def test_a_languages_own_letters_stay():
    assert terms("año", "es") != terms("ano", "es")


@given(st.text(), st.sampled_from([*LANGUAGES]))
def test_a_word_has_no_sign_that_an_index_keeps_for_itself(text, language):
    for word in filter(None, words(text, language)):
        assert not set(word + stem(word, language)) & {*" |~=", TAG}


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("de", "Am 3. Mai kam z. B. Dr. Braun.|„Gut.“|Er ging."),
        ("es", "Vino la Sra. Gil.|¿Quién es?|¡Ella!"),
        ("fr", "« Viens ici. »|Il vint."),
        ("ar", "ما هذا؟|هذا كتاب."),
        ("hi", "यह घर है।|वह पेड़ है।"),
    ],
)
def test_sentences_end_by_their_own_languages_rules(language, text):
    assert sentences(text.replace("|", " "), language) == text.split("|")


def test_a_list_of_latin_or_foreign_names_stays_in_the_domains_language():
    names = "Leonardo da Vinci, Michelangelo Buonarroti, Raffaello Sanzio, Sandro Botticelli"
    assert language_of(page("it", f"{names}, Tiziano Vecellio"), "en") == "en"


def test_texts_in_another_script_have_different_fingerprints():
    assert len({fingerprint(page("it", CLOUDS[code][2])) for code in ("ar", "fa", "hi")}) == 3


@pytest.mark.parametrize(("language", "kept"), [("es", "Källor"), ("sv", "Referencias")])
def test_only_a_files_own_language_says_what_its_back_matter_is(language, kept):
    cited = "- Gil, A. (2001). Nubes.\n- Berg, B. (1999). Moln."
    text = f"# T\n\n{CLOUDS[language][2] * 3}\n\n## Källor\n\n{cited}\n\n## Referencias\n\n{cited}"
    [read] = read_document(Document("a.md", text.encode()), ReadingSettings()).pages
    assert {"Källor", "Referencias"} & {block.text for block in read.blocks} == {kept}

from itertools import islice

import pytest
from hypothesis import given
from hypothesis import strategies as st

from readladder.core.concept import Concept
from readladder.core.page import Block, Kind, Page
from readladder.crawler.formats.jsonl import page_of, rows
from readladder.crawler.formats.plain import blocks_of
from readladder.indexer.concepts.keyphrases.abbreviations import surnames
from readladder.indexer.concepts.keyphrases.extraction import key_phrases, phrases_of
from readladder.indexer.concepts.keyphrases.sample import MAX_CHARACTERS, sample_of
from readladder.indexer.concepts.matcher import merged
from readladder.indexer.concepts.mentions import mentions_in
from readladder.indexer.concepts.review import reviewed
from readladder.indexer.concepts.scanning import scan

ENGLISH = [
    r"""The standard deviation of a sample is \(\sqrt{\frac{a}{b}}\). See the following example.
    We compute the standard deviation with a calculator. The rate of change is a derivative.
    Sipho draws the parabola. The parabola opens upward. A Fourier series is a sum of waves.""",
    r"""In the following example, the derivative of \(\displaystyle \frac{1}{x}\) is negative.
    By solving equations, we find the rate of change. Then Sipho finds the standard deviation.
    The parabola opens upward. Matrices appear in a Fourier series, and each matrix has a rank.""",
    r"""The rate of change of the parabola is \(\frac{dy}{dx}\). See the following example.
    By solving equations, Sipho gets a matrix. The derivatives of a Fourier series converge.""",
]
SWEDISH = [
    """Fotosyntesen är en process i växter. Klorofyll finns i en kloroplast. Växten behöver
    koldioxid. Klimatet är varmt. Man talar om förnybar energi. Det beror på klimatet.""",
    """I en kloroplast sker fotosyntes. Med förnybar energi minskar utsläppen av koldioxid.
    Forskarna berättar om ett varmt klimat. Utan klorofyll blir det ingen fotosyntes.""",
    """Forskarna berättar om förnybar energi och om koldioxid. Vi skriver om klimatet.""",
]


def pages_of(texts):
    return [Page(str(n), "", blocks_of(" ".join(text.split()))) for n, text in enumerate(texts)]


def names(pages, language="en", **options):
    return [concept.name for concept in key_phrases(pages, language, **options)]


def candidates(pages):
    found = phrases_of(pages, [scan(each, "en") for each in pages], "en").found
    return {each.name for each in found}


def test_english_phrases_are_whole_noun_phrases_with_no_tex_verbs_names_or_filler():
    found = {*names(pages_of(ENGLISH))}
    terms = {"standard deviation", "rate of change", "derivative", "parabola", "Fourier series"}
    assert terms <= candidates(pages_of(ENGLISH))
    assert {"derivative", "parabola", "Fourier series"} <= found <= terms | {"matrix"}


def test_swedish_phrases_are_indefinite_and_count_their_definite_forms():
    pages = pages_of(SWEDISH)
    concepts = key_phrases(pages, "sv")
    totals = mentions_in(pages, concepts, "sv").counts.sum(axis=0)
    counts = dict(zip((each.name for each in concepts), totals, strict=True))
    assert counts.keys() >= {
        "fotosyntes",
        "klorofyll",
        "kloroplast",
        "koldioxid",
        "förnybar energi",
    }
    assert counts["fotosyntes"] == 3
    assert not counts.keys() & {"berättar", "varmt", "förnybar", "fotosyntesen", "klimatet"}


@pytest.mark.parametrize(
    ("sentence", "kept", "left"),
    [
        ("The nuclei divide. Each nucleus is round. It is in the nuclei.", "nucleus", "nuclei"),
        ("A theorem is true. It is in the fundamental theorem of calculus.",
         "fundamental theorem of calculus", "theorem of calculus"),
        ("A report by the World Health Organization is on health.",
         "World Health Organization", "world health organization"),
        ("We found the placebo in ClinicalTrials.gov.", "placebo", "ClinicalTrials"),
        ("The area of ABC is that of the rhombus.", "rhombus", "ABC"),
        ("Mitosis can occur. This occurs in the cytoplasm.", "cytoplasm", "occurs"),
    ],
)  # fmt: skip
def test_a_phrase_is_named_as_an_index_would_list_it(sentence, kept, left):
    found = candidates(pages_of([sentence] * 3))
    assert kept in found
    assert left not in found


def test_names_of_several_words_are_whole_and_idioms_and_furniture_are_left_out():
    text = "Under the New Deal, the Ku Klux Klan lost {} in spite of a great deal of cotton."
    footer = Block(Kind.PARAGRAPH, "See the privacy policy. Ask for the newsletter.")
    pages = [Page(str(n), "", (*blocks_of(text.format(n)), footer)) for n in range(10)]
    found = candidates(pages)
    assert found >= {"New Deal", "Ku Klux Klan"}
    assert not found & {"Klux Klan", "spite", "privacy policy", "newsletter"}


def test_what_a_glossary_lists_is_a_concept_and_an_abbreviation_is_its_other_name():
    entries = "bit: the least that a computer can store", "DNS: Domain Name System. It finds hosts."
    glossary = Block(Kind.HEADING, "Glossary"), *(Block(Kind.ITEM, each, 1) for each in entries)
    says = "The Domain Name System is a service that turns names into numbers. Ask the DNS. " * 2
    pages = [Page("terms", "Nets", glossary), *pages_of([says])]
    found = key_phrases(pages, "en")
    assert {Concept("bit"), Concept("Domain Name System", ("DNS",))} <= {*found}
    assert "DNS" not in [each.name for each in found]


def test_a_storys_people_everyday_words_and_syllables_are_no_concepts():
    story = (
        "The man told Miss Lucas of the e-lec-tric-i-ty. Then Miss Lucas saw the man in the ship. "
    )
    found = candidates(pages_of([story * 4, "The man was on the ship. The ship had a man."]))
    assert not found & {"man", "ship", "Miss Lucas", "e-lec-tric-i-ty"}


def test_bold_type_makes_a_concept_of_a_phrase_that_would_not_be_one():
    text = "We then add the check sum to it, and send the check sum with the rest."

    def drawn(*terms):
        return names([Page("sums", "", (Block(Kind.PARAGRAPH, text, terms=terms),))])

    assert (drawn(), drawn("check sum")) == ([], ["check sum"])


def test_a_listed_name_with_and_without_its_article_is_one_concept():
    listed = [Concept("the photoelectric effect"), Concept("photoelectric effect")]
    assert merged(listed, "en") == [Concept("photoelectric effect", ("the photoelectric effect",))]


def test_a_review_holds_in_any_inflection_and_through_a_chain_of_merges():
    drawn = [*map(Concept, ["cells", "ant", "Boone", "Daniel Boone", "Dan"])]
    merges = {"Dan": "Boone", "Boone": "Daniel Boone", "cellule": "cell", "ant": "gone"}
    assert reviewed(drawn, ["Ants"], merges, "en") == [
        Concept("cells", ("cellule",)), Concept("Daniel Boone", ("Boone", "Dan")),
    ]  # fmt: skip


def test_the_limit_keeps_the_best():
    assert names(pages_of(ENGLISH), limit=2) == names(pages_of(ENGLISH))[:2]


def test_code_is_no_source_of_concepts():
    assert names([Page("code", "", (Block(Kind.CODE, "a tuple of a tuple. " * 9),))]) == []


@given(st.lists(st.text() | st.sampled_from([*ENGLISH, "\\(", "\x1c"]), max_size=4))
def test_any_text_gives_distinct_concepts_free_of_tex(texts):
    pages = [Page(str(n), text[:9], (Block(Kind.PARAGRAPH, text),)) for n, text in enumerate(texts)]
    for language in ("en", "sv"):
        concepts = key_phrases(pages, language)
        mentions = mentions_in(pages, concepts, language)
        assert mentions.distinct.all()
        assert all("\\" not in concept.name for concept in concepts)
        assert bool(mentions.counts.nnz) == bool(concepts)


def test_the_sample_is_bounded_however_long_and_many_the_pages():
    long = Page("long", "", (Block(Kind.PARAGRAPH, "a mitochondrion " * 100_000),))
    assert len(sample_of([long] * 100_000).tokens) < MAX_CHARACTERS / 8


@pytest.mark.parametrize("size", [10, 40])
def test_a_few_real_pages_give_the_books_own_terms(data, size):
    chosen = islice(rows(data / "domains" / "biology.jsonl"), 500, 500 + 13 * size, 13)
    best = names([page_of(row, "") for _, row in chosen])[:30]
    terms = set((data / "concepts" / "biology.txt").read_text().lower().splitlines())
    marked = [name for name in best if {name.lower(), name.lower().removesuffix("s")} & terms]
    assert len(marked) >= 12, best


def test_a_surname_is_short_for_its_one_full_name():
    text = "Daniel Boone saw new Spanish ships and Spanish men in Spanish Florida and New England."
    sample = sample_of(pages_of([f"{text} So did John Adams and Samuel Adams."]))
    counts = dict.fromkeys(["Boone", "Florida", "England", "Adams", "Daniel Boone"], 9)
    counts |= dict.fromkeys(["Spanish Florida", "New England", "John Adams", "Samuel Adams"], 9)
    assert surnames(counts, sample) == {"Boone": "Daniel Boone"}


def test_a_page_that_defines_its_bold_words_has_them_all_as_concepts_with_their_sentences():
    lines = {
        "clef": "A clef is a sign that fixes the pitch of the lines.",
        "minim": "minim – a note that lasts two beats",
        "quaver": "quaver – a note that lasts half a beat",
        "sharp": "A sharp raises a note by one semitone.",
    }
    blocks = (Block(Kind.PARAGRAPH, text, terms=(term,)) for term, text in lines.items())
    page = Page("signs", "Lesson 4", tuple(blocks))
    assert {*lines} <= {*names([page])}
    assert {*lines} <= {each.term for each in scan(page, "en").found if each.end}


def test_a_lessons_labels_are_no_concepts_even_under_its_glossary():
    blocks = [
        Block(Kind.HEADING, "Key words", 2),
        Block(Kind.PARAGRAPH, "Tributary: a smaller river that joins a larger one"),
        Block(Kind.PARAGRAPH, "Remember: rivers do not start at the sea.", terms=("Remember",)),
    ]
    assert [x.name for x in key_phrases([Page("1", "Rivers", blocks)], "en")] == ["tributary"]


def test_an_elided_article_is_no_part_of_a_term():
    text = "L'estomac est une poche qui mélange ce que tu manges. La pomme sort de l’estomac."
    [page] = pages_of([text])
    assert "estomac" in [each.term for each in scan(page, "fr").found if each.end]
    assert "estomac" in [each.name for each in key_phrases([page], "fr")]

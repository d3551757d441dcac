from itertools import islice

import pytest
from hypothesis import given
from hypothesis import strategies as st

from readladder.core.page import Block, Kind, Page
from readladder.crawler.formats.jsonl import page_of, rows
from readladder.crawler.formats.plain import blocks_of
from readladder.indexer.concepts.keyphrases.extraction import key_phrases
from readladder.indexer.concepts.keyphrases.sample import MAX_CHARACTERS, sample_of
from readladder.indexer.concepts.mentions import mentions_in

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


def test_english_phrases_are_whole_noun_phrases_with_no_tex_verbs_names_or_filler():
    assert set(names(pages_of(ENGLISH))) == {
        "standard deviation", "rate of change", "derivative", "parabola", "Fourier series",
        "matrix",
    }  # fmt: skip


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
    assert counts["klimat"] == 4
    assert not counts.keys() & {"berättar", "varmt", "förnybar", "fotosyntesen", "klimatet"}


@pytest.mark.parametrize(
    ("sentence", "kept", "left"),
    [
        ("The nuclei divide. Each nucleus is round. It is in the nuclei.", "nucleus", "nuclei"),
        ("A theorem is true. It is in the fundamental theorem of calculus.",
         "fundamental theorem of calculus", "theorem of calculus"),
        ("A report by the World Health Organization is on health.",
         "World Health Organization", "world health organization"),
        ("We found the trial in ClinicalTrials.gov.", "trial", "ClinicalTrials"),
        ("The area of ABC is that of the rhombus.", "rhombus", "ABC"),
        ("Mitosis can occur. This occurs in the cytoplasm.", "cytoplasm", "occurs"),
    ],
)  # fmt: skip
def test_a_phrase_is_named_as_an_index_would_list_it(sentence, kept, left):
    found = names(pages_of([sentence] * 3))
    assert kept in found
    assert left not in found


def test_names_of_several_words_are_whole_and_idioms_and_furniture_are_left_out():
    text = "Under the New Deal, the Ku Klux Klan lost {} in spite of a great deal of cotton."
    footer = Block(Kind.PARAGRAPH, "See the privacy policy. Ask for the newsletter.")
    pages = [Page(str(n), "", (*blocks_of(text.format(n)), footer)) for n in range(10)]
    assert set(names(pages)) == {"New Deal", "Ku Klux Klan"}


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

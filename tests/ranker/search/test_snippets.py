import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from readladder.core.page import Block, Kind, Page
from readladder.indexer.index.interface import Clause
from readladder.indexer.index.term_vectors import TermVectors
from readladder.indexer.lookups.vocabulary import Vocabulary, word_counts
from readladder.ranker.search.highlight import Highlighter
from readladder.ranker.search.snippets import snippet
from readladder.text.words import stem, tokens
from tests.support.builds import build_of, marked, page, search, terms

FILLER = "This is a line of the text that is of no use to a reader. "


@pytest.fixture
def hit_for(tmp_path):
    def hit(query, text, **fields):
        pages = [text if isinstance(text, Page) else page("it", text, **fields)]
        return search(build_of(tmp_path, pages), query).hits[0]

    return hit


def test_the_best_passage_may_be_far_down_a_long_page(hit_for):
    best = "Every eigenvalue belongs to some matrix."
    text = (
        f"A matrix! Matrix, matrix. {FILLER * 3000}An eigenvalue. {FILLER * 9}{best} {FILLER * 9}"
    )
    hit = hit_for("matrix eigenvalue", text)
    assert hit.snippet.startswith(best)
    assert marked(hit) == ["eigenvalue", "matrix"]
    assert 200 < len(hit.snippet) <= 240


def test_words_together_beat_the_same_words_apart(hit_for):
    text = f"Change the rate of it. {FILLER * 20}Speed is a rate of change. {FILLER * 20}"
    hit = hit_for('"rate of change"', text)
    assert hit.snippet.startswith("Speed is")
    assert marked(hit) == ["rate", "of", "change"]


def test_common_words_are_marked_only_beside_their_neighbours_in_the_query(hit_for):
    assert marked(hit_for("is vitamin a", f"A dose of vitamin A helps. {FILLER * 30}")) == [
        "vitamin",
        "A",
    ]


def test_a_cut_in_mid_sentence_is_shown_and_falls_between_words(hit_for):
    hit = hit_for("needle", "hay stack " * 100 + "needle " + "hay stack " * 100)
    first, *shown, last = hit.snippet.split()
    assert (first, last, set(shown)) == ("…", "…", {"hay", "stack", "needle"})
    assert marked(hit) == ["needle"]


def test_formulas_are_legible_and_their_commands_are_not_words(hit_for):
    text = rf"Not \(z\) nor \(\text{{area}}\). {FILLER * 9}So \(\pi r^2\) is the area, \(a \le b\)."
    hit = hit_for("area", text)
    assert hit.snippet == "So π r² is the area, a ≤ b."
    assert marked(hit) == ["area"]


def test_a_match_in_the_title_alone_shows_the_opening(hit_for):
    hit = hit_for("angles", "Two rays meet.", title="Angles", heading="Angles")
    assert (hit.snippet, hit.marks) == ("Two rays meet.", ())


def test_headings_and_items_are_set_apart(hit_for):
    blocks = [(Kind.HEADING, "Kinds"), (Kind.ITEM, "acute"), (Kind.ITEM, "obtuse.")]
    hit = hit_for("acute", Page("it", "", tuple(Block(*each) for each in blocks)))
    assert (hit.section, hit.snippet) == ("Kinds", "acute; obtuse.")


@pytest.mark.parametrize(
    ("query", "written"),
    [("mouse", "Mice"), ("godel", "GÖDEL’s"), ("gauss", "Gauß"), ("happiness", "happy")],
)
def test_a_word_is_marked_however_it_is_written(hit_for, query, written):
    assert marked(hit_for(query, f"{FILLER * 9}İt says ({written}) here.")) == [written]


PIECES = ["ring", "Rings", "spring", "é", "E", "2.5", "5", "l'ring", "œ", " ", " ", " ", ". ", "-"]
PIECES += ["\xad", "\u0301", "’", "\n", "x" * 70]


def sought_in(text, query):
    batches = [TermVectors.of([page("it", text)], [0], "en")]
    vocabulary = Vocabulary.of(word_counts(batches), batches, "en")
    return Highlighter.of([Clause({(each,): 1}, 1) for each in terms(query, "en")], vocabulary)


@settings(max_examples=300)
@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_searching_by_openings_finds_what_reading_every_word_does(text):
    highlighter = sought_in(text, "ring e 5 oe")
    read = [(start, end, stem(word, "en")) for word, start, end in tokens(text, "en")]
    assert highlighter.matches(text) == [place for place in read if place[2] in highlighter.weights]


@settings(max_examples=200)
@given(
    st.lists(st.sampled_from([*PIECES, r"\(a=b\)", r"\(", "\0", " ring "]), max_size=80),
    st.integers(40, 240),
)
def test_a_snippet_keeps_its_length_and_its_marks_fall_on_the_words(pieces, length):
    text = "".join(pieces)
    shown, marks = snippet([Block(Kind.PARAGRAPH, text)], sought_in(text, "ring"), length)
    assert len(shown) <= length
    assert not {"\0", "\1", "\n"}.intersection(shown)
    assert all(terms(shown[start:end], "en") == ["ring"] for start, end in marks)


def test_a_formula_does_not_run_into_a_number_and_a_list_ends_cleanly(hit_for):
    items = (Block(Kind.ITEM, r"Pour 2\(\frac13\) cups"), Block(Kind.ITEM, "Stir"))
    shown = hit_for("cups", Page("it", "Baking", items)).snippet
    assert "21/3" not in shown
    assert shown.endswith("1/3 cups; Stir")


def test_a_sentence_keeps_its_label(hit_for):
    hit = hit_for("butter", f"{FILLER * 9}\nMyth: Butter heals a burn.\n{FILLER * 9}")
    assert hit.snippet.startswith("Myth: Butter")

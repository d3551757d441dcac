import pytest

from readladder.core.page import Block, Cell, Kind
from readladder.core.settings import ClassifierSettings
from readladder.ranker.models.interface import load_model
from readladder.text.layout import running_text
from readladder.text.sentences import sentences
from tests.support.layouts import layouts
from tests.support.passages import PHYSICS, SOCIETY
from tests.support.texts import EASY, HARD, prose

TEXTS = [("en", text) for text in (*PHYSICS.values(), *SOCIETY.values())]
TEXTS += [("sv", " ".join(each["sv"])) for each in (EASY, HARD)]


@pytest.mark.parametrize(("language", "text"), TEXTS, ids=lambda text: text[:12])
def test_the_same_words_have_the_same_level_in_any_layout(language, text):
    pages = layouts(sentences(text, language))
    levels = load_model(language, None, ClassifierSettings()).measure([*pages.values()])[:, 0]
    assert dict(zip(pages, levels, strict=True)) == pytest.approx(
        dict.fromkeys(pages, levels[0]), abs=0.15
    )


def test_a_rhyme_without_punctuation_is_not_taken_for_headings():
    rhyme = "The cat sat by the door\nThe dog lay on the floor\nThe hen ran up the hill\n"
    assert len(prose(rhyme * 2 + "And they are all there still").sentences) == 7


def test_labels_and_figures_in_cells_are_not_sentences():
    rows = ("What the drug is called", "Dose"), ("Aspirin", "75 mg"), ("Cod liver oil", "5 ml")
    cells = [
        Block(Kind.CELL, text, cell=Cell(0, row, column, header=not row))
        for row, texts in enumerate(rows)
        for column, text in enumerate(texts)
    ]
    note = Block(Kind.CELL, "Take them with food.", cell=Cell(0, 3, 0))
    assert running_text([*cells, note]) == [note.text]


def test_lines_that_were_run_together_are_parted():
    lines = ["Wash your hands before you eat", "Use warm water and plenty of soap"] * 3
    assert running_text([Block(Kind.PARAGRAPH, " ".join(lines))]) == lines


def test_lines_in_small_letters_are_one_sentence_only_if_it_ends():
    lines = ["wash your hands before you eat", "use warm water", "dry them on a clean towel"]
    assert running_text([Block(Kind.PARAGRAPH, line) for line in lines]) == lines
    lines = ["wash your hands before", "you eat with warm water", "and plenty of soap."]
    assert running_text([Block(Kind.PARAGRAPH, line) for line in lines]) == [" ".join(lines)]


def test_a_displayed_formula_does_not_end_its_sentence():
    parts = "The area is", r"\(\pi r^2\)", "if the shape is round."
    blocks = [*map(Block, (Kind.PARAGRAPH, Kind.FORMULA, Kind.PARAGRAPH), parts)]
    assert running_text(blocks) == [" ".join(parts)]

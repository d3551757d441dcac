"""Files that other programs wrote, read in place."""

import pytest

from readladder.text.tex.formulas import plain
from tests.support.documents import read


@pytest.mark.parametrize(
    ("file", "kept", "absent"),
    [
        ("../cases/word-symbol-font/dose.docx", ["50 µg", "≥ 38", "25 µg"], []),
        ("../cases/word-hidden-style/worksheet.docx", ["Question two"], ["axolotl", "narwhal"]),
        ("../cases/word-smartart/cycle.docx", ["Evaporation"], []),
        ("../cases/word-strict/tablets.docx", ["glass of water"], []),
        ("../cases/strikethrough/dose.docx", ["Give 5 ml"], []),
        ("../cases/pdf-superscripts/sup.pdf", ["7 × 10⁹", "2⁵ is 32", "anaemia¹²", "CO₂"], []),
        ("../cases/pdf-real-hyphens/hyph.pdf", ["side-effects", "treatment", "2-3 weeks"], []),
        ("../cases/pdf-two-line-footer/two-line-footer.pdf", ["must come back"], ["Review date"]),
        ("../cases/pdf-columns-by-row/rows.pdf", ["one queen"], []),
        ("../cases/pdf-placeholder-title/rocks.pdf", ["Rocks"], ["PowerPoint"]),
        ("../cases/line-break-lists/slides.pdf", ["you eat\n\nUse warm"], []),
        ("formats/real/journal-table.pdf", ["0.0335", "[…]"], ["0.9393"]),
        ("formats/real/filled-form.pdf", ["Alice", "Bob"], []),
        ("formats/real/multicolumn.pdf", ["Mauris ut leo. Cras viverra metus rhoncus sem."], []),
        ("formats/real/tictactoe.pdf", ["import pygame\nimport sys"], []),
        ("formats/real/tictactoe.pdf", ["Tictactoe"], []),
        ("formats/real/google-doc.pdf", ["Jakarta"], ["273.879"]),
        ("formats/real/operator-precedence.pptx", ["Operator precedence\n"], []),
        ("formats/real/wasteland.epub", ["the Hofgarten,\n"], ["Hofgarten,10"]),
        ("formats/epub/epub_purvis_poetry.epub", ["Past Joys"], ["Standard Ebooks"]),
        ("formats/odt/text_document_01.odt", ["X² + Y₂ = Z"], []),
        ("formats/pptx/powerpoint_sample.pptx", ["A merged with B", "List item4"], ["notes"]),
    ],
)
def test_a_real_file(data, file, kept, absent):
    pages = read((data / file).read_bytes(), f"/{file}").pages
    text = "\n".join(f"{page.title}\n{plain(page.text)}" for page in pages)
    assert [phrase for phrase in kept + absent if phrase in text] == kept

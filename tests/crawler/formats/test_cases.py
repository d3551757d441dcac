"""Files that were once misread, read in place."""

import pytest

from readladder.text.tex.formulas import plain
from tests.support.documents import read


@pytest.mark.parametrize(
    ("files", "kept", "absent"),
    [
        ("word-symbol-font/*", "50 µg|≥ 38|25 µg", ""),
        ("pdf-superscripts/*", "10⁹|2⁵|anaemia¹²", ""),
        ("strikethrough/*", "Give 5 ml", "10 ml"),
        ("tables-and-steps/lesson.html", "2 1/3", "21/3"),
        ("word-hidden-style/*", "", "axolotl|narwhal"),
        ("named-sections/leaflet.html", "ambulance", ""),
        ("named-sections/leaflet2.md", "grapefruit", ""),
        ("named-sections/cpp.md", "reseated", ""),
        ("hidden-panels/asthma.html", "ambulance", ""),
        ("hidden-panels/tabs.html", "antihistamine", ""),
        ("captions/*", "stomata", ""),
        ("word-smartart/*", "Evaporation", ""),
        ("pdf-real-hyphens/*", "side-effects|treatment", ""),
        ("pdf-two-line-footer/*", "must come back", ""),
        ("pdf-columns-by-row/*", "one queen", ""),
        ("pdf-placeholder-title/*", "", "powerpoint"),
        ("word-strict/*", "tablets", ""),
        ("stray-byte/*", "Sjögren", ""),
        ("pdf-hidden-layer/*.pdf", "ninety one", "thirteen"),
        ("slide-text-under-cover/*.pptx", "fossil", "quokka"),
        ("pdf-fraction-before-letter/*.pdf", "(1/2)x + 3|(b/a)x", ""),
        ("pdf-tex-symbols/*.pdf", "triangle […] the|know that […].", "4abc|6=|k bc|⁰"),
        ("pdf-fraction-at-page-foot/*.pdf", "7/10|4/9|11/15", ""),
        ("pdf-typed-annotation/*.pdf", "Pour 50 ml|use 5 ml of acid", ""),
        ("word-blanks-vanish/*.docx", "take in ____ and|is ____ times|7 + ____ = 10", ""),
        ("word-blanks-vanish/*.pdf", "not an ____ because|at ____ degrees", ""),
        ("pdf-code-listing/*.pdf", "range(10):\n    if n % 2 == 0:\n        total =", ""),
    ],
)
def test_a_case(data, files, kept, absent):
    paths = list((data.parent / "cases").glob(files))
    if not paths:
        pytest.skip("the cases are not beside the data")
    for path in paths:
        (page,) = read(path.read_bytes(), str(path)).pages
        text = plain(f"{page.title} {page.text}")
        assert [each for each in kept.split("|") if each not in text] == []
        assert [each for each in absent.split("|") if each and each in text.lower()] == []

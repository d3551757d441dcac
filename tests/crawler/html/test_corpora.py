"""Real pages, read in place."""

import re

import pytest

from readladder.text.tex.formulas import FORMULA, plain
from tests.support.documents import read


@pytest.mark.filterwarnings("ignore:SOCKS support")
def test_articles_come_out_at_least_as_well_as_from_trafilatura(data):
    from tests.support.extraction import EXTRACTORS, accuracy, articles

    pages, true = map(list, zip(*articles(data), strict=True))
    ours, theirs = (
        accuracy([EXTRACTORS[name](page) for page in pages], true)[2]
        for name in ("readladder", "trafilatura, no comments")
    )
    assert ours >= theirs


def test_textbook_pages_are_whole_with_no_navigation_and_no_tex_in_their_words(data):
    for path in (data / "pages" / "textbook").glob("*.html"):
        source = path.read_text(encoding="utf-8")
        pages = read(source, str(path)).pages
        if re.fullmatch(r"chap\d", path.stem):  # only a chapter's table of contents
            assert not pages
            continue
        (page,) = pages
        words = FORMULA.sub(
            " ", "\n".join(text for kind, text, *_ in page.blocks if kind != "code")
        )
        assert not re.search(r"\\[a-z]{2}|🔗|\bPrev\b|Keyboard Controls|Colophon", words), path.name
        assert not re.search(r"\b(amp|[a-z]vec|newcommand)\b", plain(page.text)), path.name
        headings = len(re.findall(r'<h[2-6] class="heading', source.partition("<main")[2]))
        assert sum(kind == "heading" for kind, *_ in page.blocks) >= headings, path.name
        assert page.source == "Understanding Linear Algebra"

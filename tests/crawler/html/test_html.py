import gc
import re
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from readladder.core.page import Block, Kind
from readladder.core.settings import ReadingSettings
from readladder.crawler.outcome import Reason
from readladder.text.tex.formulas import FORMULA, plain
from tests.support.documents import (
    MENU,
    PROSE,
    SENTENCES,
    URL,
    html,
    in_site,
    kinds_and_texts,
    page,
    read,
    texts,
)

SETTINGS = pytest.mark.parametrize("setting", [html, in_site])
HARD = "".join(f'<li><a href="/c/{n}">Sheaf cohomology {n}</a></li>' for n in range(60))
COMMENT = "<p>Actually the isoperimetric inequality follows from Wirtinger's, as I showed.</p>"


@SETTINGS
def test_headings_paragraphs_items_cells_and_code_stay_apart(setting):
    body = (
        f"<h1>Circles</h1>{PROSE}<h2>Parts</h2><ul><li>arc</li><li>chord<ul><li>long</li></ul></ul>"
        "<table><tr><th>r</th><td>2</td></tr></table><pre>if r:\n    <b>go</b>()</pre>"
        "<div>One <em>short</em><br>line.<br><br>Another.</div>"
    )
    assert [block[:2] for block in page(setting(body)).blocks] == [
        *((Kind.PARAGRAPH, sentence) for sentence in SENTENCES),
        (Kind.HEADING, "Parts"),
        *((Kind.ITEM, text) for text in ("arc", "chord", "long")),
        *((Kind.CELL, text) for text in ("r", "2")),
        (Kind.CODE, "if r:\n    go()"),
        *((Kind.PARAGRAPH, text) for text in ("One short line.", "Another.")),
    ]


@SETTINGS
def test_a_list_in_a_cell_is_kept_as_cells(setting):
    table = "<table><tr><td><ul><li>secant line</li><li>sector</li></ul></td></tr></table>"
    blocks = page(setting(PROSE + table)).blocks
    assert kinds_and_texts(blocks[-2:]) == ((Kind.CELL, "secant line"), (Kind.CELL, "sector"))


def test_a_table_that_lays_out_the_page_holds_paragraphs():
    found = page(html(f"<table><tr><td><ul>{MENU}</ul></td><td>{PROSE * 2}</td></tr></table>"))
    assert kinds_and_texts(found.blocks) == tuple(
        (Kind.PARAGRAPH, sentence) for sentence in SENTENCES * 2
    )


@SETTINGS
@pytest.mark.parametrize(
    ("markup", "shown"),
    [
        ("<math><msup><mi>r</mi><mn>2</mn></msup></math>", "r²"),
        ("<math><mfrac><mi>a</mi><msqrt><mi>b</mi></msqrt></mfrac></math>", "a/√b"),
        ('<math alttext="r squared"><msup><mi>r</mi><mn>2</mn></msup></math>', "r²"),
        (
            '<span class="mwe-math-element"><span style="display: none;"><math alttext='
            r'"{\displaystyle k}"><mi>k</mi></math></span><img alt="{\displaystyle k}"></span>',
            "k",
        ),
        (r'<math hidden alttext="{\displaystyle k}"></math><img alt="{\displaystyle k}">', "k"),
        ('<span hidden><math alttext="k"><mi>k</mi></math></span> <img alt="k">', "k"),
        (r'<img class="latex" alt="\pi r^2">', "π r²"),
        (r"\(\frac{a}{b}\)", "a/b"),
        (r"$\frac{a}{b}$", "a/b"),
        (
            '<span class="MathJax_Preview">r2</span><span class="MathJax">r2<math><mi>r</mi></math>'
            '</span><script type="math/tex">r^2</script>',
            "r²",
        ),
        (
            '<span class="katex"><span><math><semantics><mi>r</mi><annotation encoding="application'
            '/x-tex">r^2</annotation></semantics></math></span><span>r2</span></span>',
            "r²",
        ),
    ],
)
def test_a_formula_stands_once_in_its_sentence(setting, markup, shown):
    sentence = texts(setting(f"{PROSE}<p>The area is {markup} times pi.</p>"))[-1]
    assert FORMULA.sub("#", sentence) == "The area is # times pi."
    assert plain(sentence).replace("  ", " ") == f"The area is {shown} times pi."


def test_a_displayed_formula_is_a_block_and_macros_are_expanded():
    body = (
        r"<div hidden>\(\newcommand{\len}[1]{|#1|}\)</div><p>Its length is</p>"
        r"<div>\begin{equation*}\len{v}\text{,}\end{equation*}</div><p>never less.</p>"
    )
    assert page(html(body)).blocks == (
        Block(Kind.PARAGRAPH, "Its length is"),
        Block(Kind.FORMULA, r"\(|v|\),"),
        Block(Kind.PARAGRAPH, "never less."),
    )


def test_prices_and_exponents_keep_their_meaning():
    body = "<p>From $5 to $10 for 10<sup>2</sup> g of H<sub>2</sub>O on the 1<sup>st</sup>.</p>"
    assert texts(html(body)) == ["From $5 to $10 for 10² g of H₂O on the 1st."]


@SETTINGS
@pytest.mark.parametrize(
    "after",
    [
        f"<h2>Related concepts</h2><ul>{HARD}</ul>",
        f"<h2>Where to go from here</h2><ul>{HARD}</ul>",
        f"<ul>{HARD}</ul>",
        "<p>Related concepts: " + ", ".join(['<a href="/c">étale topos</a>'] * 60) + "</p>",
        "<h2>See also</h2><ul><li>Conic section, a wider family</li></ul>",
        f"<h2>References</h2><ol><li>Artin (1991). {'Algebra and more. ' * 12}</li></ol>",
        '<ol class="references"><li>Algebra, second edition</li></ol>',
        f'<div id="comments">{COMMENT * 30}</div>',
        f'<section class="comments"><h2>Discussion</h2>{COMMENT}</section>',
        f"<h2>3 comments</h2>{COMMENT * 3}",
        f"<h2>Comments</h2>{COMMENT}",
        f"<nav>{COMMENT}</nav><footer>{COMMENT}</footer><div hidden>{COMMENT}</div>",
    ],
    ids=range(12),
)
def test_what_surrounds_the_text_stays_out(setting, after):
    assert texts(setting(f"<h1>Circles</h1>{PROSE}{after}")) == SENTENCES


@SETTINGS
@pytest.mark.parametrize(
    "section",
    [
        "<h2>Sources</h2><ul><li>Carrots</li><li>Liver</li></ul>",
        "<p>Read more</p><p>It is fun.</p><p>Cats sleep a lot.</p>",
        "<h2>Related rates</h2><ul><li>Differentiate both sides</li></ul>",
        f"<h2>References</h2><p>{'A reference is another name for an object. ' * 5}</p>",
        "<h2>Comments</h2><p>They start with a hash.</p><pre><span class=comment># so</span></pre>",
        '<section id="navigation"><h2>Navigation</h2><p>Sailors steer by stars.</p></section>',
    ],
    ids=range(6),
)
def test_a_subject_that_is_named_like_back_matter_is_kept(setting, section):
    expected = [text.strip() for text in re.split("<[^>]*>", section) if text]
    assert texts(setting(PROSE + section))[len(SENTENCES) :] == expected


def test_short_sections_beside_a_long_one_are_kept():
    summary = f"<div><h2>Summary</h2><p>{SENTENCES[0]}</p></div>"
    assert "Summary" in texts(in_site(f"<div>{PROSE * 5}</div>{summary}"))


def test_a_page_of_short_sentences_outweighs_a_long_imprint():
    easy = [f"We can count to {n} now." for n in range(20)]
    story = "".join(f"<p>{sentence}</p>" for sentence in easy)
    imprint = "<div><p>Published by the county board of education, which holds all rights</p></div>"
    assert texts(html(f"<ul>{MENU}</ul><div>{story}</div><div>{imprint}</div>"))[:20] == easy


def test_a_wrapper_with_a_misleading_name_is_kept():
    assert texts(html(f'<div class="sidebar"><h1>Circles</h1>{PROSE}</div>')) == SENTENCES
    assert texts(html(f'<div style="display:none">{PROSE}</div>')) == SENTENCES


def test_footnote_marks_leave_the_sentence_whole():
    body = '<p>It is round.<sup class="reference"><a href="#n">[1]</a></sup> It rolls.</p>'
    assert texts(html(body)) == ["It is round. It rolls."]


def test_tags_that_are_left_out_or_come_early_lose_no_text():
    assert texts(f"<title>Circles</title><main>{PROSE}</main>") == SENTENCES
    assert texts(html("") + PROSE) == SENTENCES


@pytest.mark.parametrize(
    ("title", "head", "heading", "expected"),
    [
        ("Circle - Wikipedia", "", "Circle", "Circle"),
        ("Maths Hut | Circles", "", "Circles", "Circles"),
        ("Circles | Hut", '<meta property="og:site_name" content="Hut">', "Hut", "Circles"),
        ("Circles and arcs", "", "Circles", "Circles and arcs"),
        ("", "", "Circles", "Circles"),
        ("Untitled Document", "", "Circles", "Circles"),
        ("Red \x1b[31m &lt;b&gt;", "", "", "Red <b>"),
    ],
)
def test_title(title, head, heading, expected):
    assert page(html(f"<h1>{heading}</h1>{PROSE}", title, head)).title == expected


def test_source_date_and_licence():
    head = (
        '<meta property="og:site_name" content="Model-written sample">'
        '<meta property="article:published_time" content="2024-02-29T10:00:00Z">'
        '<link rel="license" href="https://creativecommons.org/licenses/by-sa/4.0/">'
    )
    found = page(html(PROSE, head=head))
    assert (found.source, found.date) == ("Model-written sample", "2024-02-29")
    assert found.licence == "CC BY-SA 4.0"
    credit = '<p>In 2001-02-03, by <a href="https://creativecommons.org/licenses/by/2.0">Jo</a></p>'
    found = page(html(PROSE + credit))
    assert (found.source, found.date, found.licence) == ("school.example", None, None)


def test_links_are_absolute_distinct_and_followable():
    links = (
        '<nav><a href="arcs#top">a</a><a href="arcs">b</a></nav><a href="mailto:x@y.example">c</a>'
        '<a href="/ad" rel="nofollow">d</a><a href="//[bad">e</a><a href="#here">f</a>'
    )
    assert read(html(links + PROSE)).links == ("https://school.example/maths/arcs",)
    assert read(html(links, head='<base href="/b/">')).links == ("https://school.example/b/arcs",)
    assert read(html(links + PROSE, head='<meta name="robots" content="nofollow">')).links == ()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_saved_page_is_read_in_any_encoding_whatever_its_tag_says(encoding):
    data = html("<p>Så här är π’s cirkel.</p>".replace("π", "pi"), head='<meta charset="utf-8">')
    assert texts(data.encode(encoding), "/saved.HTML") == ["Så här är pi’s cirkel."]


def test_a_served_page_is_read_in_the_encoding_that_its_server_names():
    data = html("<p>Круг и линия.</p>").encode("koi8-r")
    assert texts(data, content_type="text/html; charset=KOI8-R") == ["Круг и линия."]


def test_nesting_and_size_have_limits():
    assert texts(in_site("<font><div>" * 700 + PROSE))[:6] == SENTENCES
    deep = read(html("<div>" * 100_000 + PROSE)).outcome
    assert (deep.reason, "2,048 deep" in deep.detail) == (Reason.TOO_LARGE, True)
    assert "500,000 tags" in read(html("<br>" * 500_001)).outcome.detail
    large = read(html(PROSE * 3000), settings=ReadingSettings(max_page_mb=1)).outcome
    assert (large.reason, "reading.max_page_mb" in large.detail) == (Reason.TOO_LARGE, True)


def _with_teasers(number):
    """A page that leaves enough doubt for trafilatura to be asked."""
    return html(f"<ul>{MENU}</ul><p>Page {number} of many, each with a text of its own.</p>{PROSE}")


def test_the_same_page_five_times_gives_five_equal_results():
    assert len({read(_with_teasers(0)) for _ in range(5)}) == 1


def test_memory_levels_off():
    def growth(numbers):
        gc.collect()
        before = sys.getallocatedblocks()
        for number in numbers:
            assert read(_with_teasers(number), f"{URL}/{number}").pages
        gc.collect()
        return sys.getallocatedblocks() - before

    growth(range(1200))  # trafilatura, which teasers call in, has caches of 1,024 pages.
    # A leak costs a block a page or more, in every round. Other threads' work costs some in a few.
    assert min(growth(range(first, first + 200)) for first in (1200, 1400, 1600)) < 100


PIECES = [
    *(f"<{end}{tag}>" for end in ("", "/") for tag in
      ("p", "td", "li", "h1", "pre", "math", "mover", "msup", "sup", "nav", "a href=x", "title",
       "table", "tr", "th rowspan=0", "ol reversed", "dd", "s", "sub", "summary", "figure",
       "select", "button role=tab aria-controls=t", "div id=t", "span class=frac",
       "font face=symbol")),
    *("<style>p,{display:none}a>{top:.2em}</style>", "<input>", "<img alt=&#1;x>", "\\[", "• "),
    *("<br>", "<img class=tex alt='\\'>", "<script type=math/tex>", "<div hidden>"),
    *("\\(", "\\)", "$", "\\def\\a{\\a\\a}", "\\a", "&#1;", "\x0c", "\x1b", "word ", "See also"),
    MENU, PROSE,
]  # fmt: skip


@given(st.lists(st.sampled_from(PIECES), max_size=40))
def test_any_tag_soup_ends_in_clean_blocks_or_a_reason(pieces):
    reading = read("".join(pieces), "/soup.html")
    assert bool(reading.pages) == (reading.outcome.reason is Reason.STORED)
    for found in reading.pages:
        assert found.title
        assert all(
            text.strip() and not re.search("[\0-\x08\x1b]", text) for _, text, *_ in found.blocks
        )

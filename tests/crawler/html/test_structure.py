"""A page says what its author wrote, however that is marked."""

import re

import pytest
from hypothesis import given, settings

from readladder.core.page import Block, Cell, Kind, Picture
from readladder.crawler.html.fragment import read_fragment
from readladder.crawler.outcome import Reason
from readladder.text.decoding import decode
from readladder.text.tex.formulas import plain
from tests.support.documents import PROSE, SENTENCES, html, in_site, page, read, texts
from tests.support.generated import DOCUMENTS, as_html, as_markdown, found, visible

WARNING = "If ten puffs do not help, call an ambulance."
STEPS = [f"Wash your {part} with warm water and soap" for part in ("hands", "face", "feet", "hair")]


def blocks(markup):
    return [each.block for each in read_fragment(markup)]


def after_prose(markup, setting=in_site):
    return [plain(text) for text in texts(setting(PROSE + markup))[len(SENTENCES) :]]


@settings(max_examples=60)
@given(DOCUMENTS)
def test_generated_documents_keep_every_visible_word_and_number_in_order(document):
    assert found(page(html(as_html(document))).blocks) == visible(document)
    assert found(page(as_markdown(document), "/a.md").blocks) == visible(document)


@pytest.mark.parametrize(
    ("markup", "shown"),
    [
        ("<i>b</i><sup><i>n</i></sup>", "bⁿ"),
        ("2<sup>2<sup>n</sup></sup>", "2^(2ⁿ)"),
        ("x<sup>1/2</sup>", "x^(1/2)"),
        ("e<sup>st</sup> on the 21<sup>st</sup>", "eˢᵗ on the 21st"),
        ("T<sub>body</sub>", "T_(body)"),
        ('10<span style="vertical-align: super">9</span>', "10⁹"),
        ('10<span style="position:relative; top:-.5em; font-size:75%">9</span>', "10⁹"),
        ('<style>p .i { vertical-align: sub }</style>H<span class="i">2</span>O', "H₂O"),
        ('<span style="text-decoration:overline">z</span>', "z̄"),
        ('√<span style="border-top:1px solid">x + 1</span>', "√(x + 1)"),
        ('<span><span class="num">20</span><span class="den">5</span></span>', "20/5"),
        ('3<span><span class="num">1</span>⁄<span class="den">2</span></span>', "3 1/2"),
        ('<span><span class="num">a + b</span><span class="den">2</span></span>c', "((a + b)/2)c"),
        ('<span><b style="display:block">1</b><b style="border-top:solid">4</b></span>', "1/4"),
        ('<font face="Symbol">m<sup>2</sup><font face="Arial">g</font></font>', "µ²g"),
        ('50 <font face="Symbol">m</font>g', "50 µg"),
        ('<style>.c::after { content: "°C" }</style><span class="c">38</span>', "38°C"),
        ('<span aria-hidden="true">≥</span><span class="sr-only">at least</span> 38', "≥ 38"),
        ('<img src="ge.gif" alt="≥"> 38', "≥ 38"),
        ("<s>10 ml</s> 5 ml", "5 ml"),
        ('<style>.old { text-decoration: line-through }</style><b class="old">10</b> 5', "5"),
        ('<style>#a { display: none }</style><b id="a">10</b> 5', "5"),
        ("<style>b { display: none } p b { display: inline }</style><b>10</b>", "10"),
        ("<style>@media print { b { display: none } }</style><b>10</b>", "10"),
        ("<style>p { color: red; b { display: none } }</style><b>10</b> 5", "5"),
        ("<style>b { p > & { @media screen { display: none } } }</style><b>10</b> 5", "5"),
        (
            "<style>b { display: none; i & { top: 0 } }</style><b>1</b>5",
            "5",
        ),
        ("<style>b { @media (width < 9em) { display: none } }</style><b>10</b>", "10"),
        ('<style>@import "a.css"; i { content: "}" } b { display: none }</style><b>1</b>5', "5"),
        ("<style>@scope (p) { b { display: none } }</style><b>10</b> 5", "5"),
        ("<style>@media (min-width: 1px) { b { display: none } }</style><b>10</b> 5", "5"),
        ('<abbr title="a pore">stoma</abbr>', "stoma (a pore)"),
        ('<u>stoma<span class="tooltiptext">a pore</span></u>', "stoma (a pore)"),
        (
            "<math><mmultiscripts><mi>C</mi><mprescripts/><none/><mn>14</mn></mmultiscripts></math>",
            "¹⁴C",
        ),
        ('<math><menclose notation="top"><mi>z</mi></menclose></math>', "z̅"),
        ("<button>Start</button>", "Start"),
        ("<select><option>red<option>blue</select>", "(red / blue)"),
        ('stoma<span role="tooltip" hidden>a pore</span>', "stoma (a pore)"),
        (
            "<style>u i { display: none } u:hover i { display: block }</style>"
            "<u>stoma<i>a pore</i></u>",
            "stoma (a pore)",
        ),
        ('<span class="k">Dose</span><span class="v">5 ml</span>', "Dose 5 ml"),
        ('<span style="display:flex"><b>1</b><b>2</b></span>', "1 2"),
        ("<b>un</b><i>broken</i>", "unbroken"),
        ('<span class="badge">12</span><span class="badge">5</span>', "12 5"),
        ('<b style="margin-right:1em">12</b><b>5</b>', "12 5"),
        ('<span class="text-decoration-line-through">10</span> 5', "5"),
        ('<span class="nhsuk-u-visually-hidden">Note: </span>5', "5"),
        ('5<span style="color:#fff">0</span><span style="color:transparent">0</span>', "5"),
        ('<b style="background:navy"><span style="color:#fff">5</span></b>', "5"),
        (
            'A <span style="font-family:Wingdings">à</span> 5 <b style="font:9pt Symbol">m</b>g',
            "A → 5 µg",
        ),
        ('x<span style="position:relative;top:-3.0pt">2</span>', "x²"),
        ('10<small style="vertical-align:top">8</small>', "10⁸"),
        ("10<sup>1</sup><sup>.</sup><sup>5</sup> and 37<sup>o</sup>C", "10^(1.5) and 37°C"),
        ('5 m<sup><a href="#units">2</a></sup>', "5 m²"),
        ('38<sup><a href="#fn2">2</a></sup> or 12<a class="footnote" href="#a">1</a>', "38 or 12"),
    ],
)
def test_what_a_sentence_shows(markup, shown):
    assert after_prose(f"<p>We see {markup} in this line.</p>") == [f"We see {shown} in this line."]


@pytest.mark.parametrize("setting", [html, in_site])
@pytest.mark.parametrize(
    "panel",
    [
        '<h2><button aria-controls="p">Help</button></h2><div id="p" hidden><p>{}</p></div>',
        '<button role="tab" aria-controls="p">Help</button><div id="p" hidden><p>{}</p></div>',
        '<button class="accordion">Help</button><div style="display:none"><p>{}</p></div>',
        "<style>.p {{ display: none }} .p.open {{ display: block }}</style>"
        '<h2>Help</h2><div class="p"><p>{}</p></div>',
        "<style>.p {{ display: none; &.open {{ display: block }} }}</style>"
        '<h2>Help</h2><div class="p"><p>{}</p></div>',
        '<style>.p:not(.show) {{ display: none }}</style><h2>Help</h2><p class="p">{}</p>',
        r"<style>.p {{ display: none }} @media (width > 9em) {{ .w\:b {{ display: block }} }}"
        '</style><h2>Help</h2><p class="p w:b">{}</p>',
        '<style>.wow {{ visibility: hidden }}</style><h2>Help</h2><p class="wow">{}</p>',
        "<style>.p {{ display: none }} .turned .p {{ display: block }}</style><h2>Help</h2>"
        """<div onclick="this.classList.toggle('turned')"><p class="p">{}</div>""",
        "<h2>Help</h2><p hidden>{}</p><button>Show</button>",
        '<a data-toggle="collapse" href="#p">Help</a><div id="p" hidden>{}</div>',
        '<h2>Help</h2><p id="p" hidden>{}</p><script>$("#p").toggle()</script>',
        '<div id=tabs><ul><li><a href="#p">Help</a></ul><div id=p aria-hidden=true>{}</div></div>',
        "<details><summary>Help</summary>{}</details>",
        "<aside><h2>Help</h2><p>{}</p></aside>",
        '<div class="sidebar"><h2>Help</h2><p>{}</p></div>',
    ],
    ids=range(16),
)
def test_what_a_reader_can_open_is_kept_with_its_heading(setting, panel):
    assert after_prose(panel.format(WARNING), setting) == ["Help", WARNING]


@pytest.mark.parametrize(
    "labels",
    [
        '<ul class="nav nav-tabs"><li><a href="#a">Adults</a><li><a href="#b">Children</a></ul>',
        '<div class="tabbed-labels"><label>Adults</label><label>Children</label></div>',
    ],
)
def test_a_tab_heads_its_own_panel(labels):
    panels = '<div><div id="a"><p>Take two.</p></div><div id="b"><p>Take one.</p></div></div>'
    assert after_prose(labels + panels) == ["Adults", "Take two.", "Children", "Take one."]


@pytest.mark.parametrize("name", ['class="author-note"', 'class="noprint"', 'role="doc-endnotes"'])
def test_a_name_alone_drops_no_sentence(name):
    assert after_prose(f"<div {name}><p>{WARNING}</p></div>") == [WARNING]


@pytest.mark.parametrize(
    ("markup", "shown"),
    [
        (
            '<section id="comments"><h2>Comments</h2><p>Use a hash.</section>',
            "Comments|Use a hash.",
        ),
        (
            "<h2>Notes</h2><p>It works in most cases (Li, 2020).",
            "Notes|It works in most cases (Li, 2020).",
        ),
        (
            "<p>Call if you have:<ul>" + "<li><a href=/a>pain</a>" * 4,
            "Call if you have:" + "|pain" * 4,
        ),
        ('<pre><code><span class="linenos">1</span>5 + x</code></pre>', "5 + x"),
        ("<svg><text>Aorta</text><text>0</text><text>Valve</text></svg>", "Aorta; Valve"),
        ('<div role="table"><div role="row"><span role="cell">1</span><span role="cell">2', "1|2"),
        ('<table><tr><th>Safe<td><i class="fa"></i><b class="sr-only">Yes</b>', "Safe|Yes"),
        ("<style>code { display: block }</style><pre><code>a\nb</code></pre>", "a\nb"),
        ('<h2>Paths<a href="#paths">#</a></h2><p>Go. <a href="#back">↩︎</a>', "Paths|Go."),
        ("<p>Go.</p><s><p>Give 10 ml.</p></s>", "Go.|[…]"),
        ('<p>Go.<div><p><a href="#cmnt_ref1">[a]</a>Is this right?</div>', "Go."),
    ],
    ids=range(11),
)
def test_what_real_programs_write(markup, shown):
    assert "|".join(after_prose(markup, html)) == shown


def test_a_list_has_the_numerals_of_its_counter():
    sheet = '<style>.k > li:before { content: "" counter(n, lower-latin) ". " }</style>'
    assert blocks(f'{sheet}<ol class="k"><li>x</ol>')[0].marker == "a."


@pytest.mark.parametrize(
    "text",
    ["x^2+y^2=z^2", "2**3 + 4**2", "(a+b)*(c+d)*(e)", "If x<y and y>z", "a List<String> here"],
)
def test_markdown_leaves_typed_mathematics_alone(text):
    assert texts(text, "/a.md") == [text]


def test_markdown_keeps_lettered_steps_apart():
    found = page("1. Wash\n   a. Use soap.\n   b. Rinse.", "/a.md")
    assert [each.text for each in found.blocks] == ["Wash", "Use soap.", "Rinse."]


def test_only_a_web_page_has_links_to_the_next_one():
    assert texts(f"{WARNING}\n\n[Call 999 now](https://a.example)", "/a.md")[-1] == "Call 999 now"


def test_noindex_does_not_bar_a_saved_copy():
    assert texts(html(PROSE, head="<meta name=robots content=noindex>"), "/a.html") == SENTENCES


def test_plain_text_keeps_columns_and_signs():
    found = page("Give this much.\n\nAge\tDay\tNight\n2\t\t5 ml\n\n12\n+ 3", "/a.txt").blocks
    assert found[-3] == Block(Kind.CELL, "5 ml", cell=Cell(0, 1, 2))
    assert found[-1].text == "+ 3"
    spaced = page("Age     Day    Night\n---\n2 yrs          5 ml\n4 yrs   7 ml", "/a.txt").blocks
    assert page("Age     Day\r2 yrs   5 ml", "/a.txt").blocks[-1].cell == Cell(0, 1, 1)
    assert spaced[4] == Block(Kind.CELL, "5 ml", cell=Cell(0, 1, 2))


def test_headings_have_depth_and_anchor():
    markup = '<h2 id="a">A</h2><section id="b"><h3>B</h3></section><h4><a name="c"></a>C</h4>'
    assert [block[1:4] for block in blocks(markup)] == [("A", 2, "a"), ("B", 3, "b"), ("C", 4, "c")]


def test_lists_have_their_numbers_and_depth():
    markup = (
        '<ol start="3"><li><p>a</p><p>more</p><ol type="i" reversed><li>b<li>c</ol>'
        '<li hidden>x<li>d<li value="9">e<ul><li>f</ul><li data-marker="9b)">g</ol>'
    )
    assert [(each.text, each.depth, each.marker) for each in blocks(markup)] == [
        *(("a", 1, "3."), ("more", 1, ""), ("b", 2, "ii."), ("c", 2, "i."), ("d", 1, "4.")),
        *(("e", 1, "9."), ("f", 2, ""), ("g", 1, "9b)")),
    ]


def test_cells_keep_their_places_beside_spans_and_empty_or_struck_cells():
    markup = (
        '<table><caption>Doses</caption><tr><th>Age<th colspan="2">Dose<tr><td rowspan="2">2<td>'
        '<td>5 ml<tr><td style="text-decoration:line-through">9<td>6 ml</table>'
    )
    assert [(each.text, each.cell) for each in blocks(markup)] == [
        ("Doses", None),
        ("Age", Cell(0, 0, 0, header=True)),
        ("Dose", Cell(0, 0, 1, columns=2, header=True)),
        ("2", Cell(0, 1, 0, rows=2)),
        ("5 ml", Cell(0, 1, 2)),
        ("[…]", Cell(0, 2, 1)),
        ("6 ml", Cell(0, 2, 2)),
    ]


def test_a_figure_has_its_description_and_its_caption():
    figures = (
        '<figure><img src="leaf.png" alt="A leaf"><figcaption>Stomata open by day.</figcaption>'
        '</figure><figure><img alt="A root hair"></figure><img alt="IMG_01.jpg">'
    )
    assert page(in_site(PROSE + figures)).blocks[len(SENTENCES) :] == (
        Block(Kind.PICTURE, "A leaf", picture=Picture("leaf.png")),
        Block(Kind.CAPTION, "Stomata open by day."),
        Block(Kind.PICTURE, "A root hair", picture=Picture("")),
    )


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("/a.html", html("<br>".join(f"• {step}" for step in STEPS))),
        ("/a.html", html("<br>".join(STEPS))),
        ("/a.md", "\n".join(f"• {step}" for step in STEPS)),
        ("/a.md", "\n".join(STEPS)),
        ("/a.txt", "\n".join(STEPS)),
    ],
    ids=range(5),
)
def test_lines_that_were_typed_as_a_list_stay_apart(name, text):
    assert texts(text, name) == STEPS


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("/a.html", html(f"<pre>{WARNING}</pre>")),
        ("/a.html", html(f'<table><tr><td><img alt=""><td>{WARNING}</table>')),
        ("/a.md", f"Act fast.\n\n    {WARNING}"),
        ("/a.md", f'Act fast.\n\n!!! warning "Danger"\n\n    {WARNING}'),
    ],
    ids=range(4),
)
def test_prose_is_prose_wherever_it_is_set(name, text):
    assert page(text, name).blocks[-1] == Block(Kind.PARAGRAPH, WARNING)


@pytest.mark.parametrize(
    "heading",
    ["No response to treatment", "2 Responses to stimuli", "References", "Comments", "See also"],
)
def test_no_section_is_dropped_for_its_heading(heading):
    assert after_prose(f"<h2>{heading}</h2><ul><li>{WARNING}</ul>") == [heading, WARNING]
    assert texts(f"{SENTENCES[0]}\n\n## {heading}\n\n{WARNING}", "/a.md")[1:] == [heading, WARNING]


def test_only_web_pages_have_readers_comments():
    assert texts(f"{WARNING}\n\n## 3 comments\n\nI liked it.", "/a.md")[-1] == "I liked it."


def test_no_heading_stays_behind_its_references():
    cited = '<h2>References</h2><h3>Books</h3><ol class="references"><li>Algebra</ol>'
    assert after_prose(cited) == []
    assert after_prose('<h2>References / External links</h2><ul><li><a href="/a">A</a></ul>') == []


def test_markdown_keeps_deep_outlines_products_and_footnotes():
    outline = "".join(f"{'  ' * depth}- rank {depth}\n" for depth in range(30))
    found = page(f"{outline}\nSo 2*3*4 is x^2^.[^1]\n\n[^1]: Roughly", "/a.md").blocks
    assert [block.depth for block in found[:30]] == list(range(1, 31))
    assert [block.text for block in found[30:]] == ["So 2*3*4 is x².¹", "¹ Roughly"]
    too_deep = "".join(f"{'  ' * depth}- rank\n" for depth in range(70))
    assert read(too_deep, "/a.md").outcome.reason is Reason.TOO_LARGE


def test_a_stray_byte_costs_one_character():
    assert decode("Sjögren’s ".encode() + b"caf\xe9") == "Sjögren’s caf\ufffd"
    assert decode("Sjögren’s café".encode("cp1252")) == "Sjögren’s café"


@pytest.mark.parametrize(
    ("name", "said"),
    [("Floor_division", "20/5 = 4"), ("Exponentiation", "written as bⁿ"), ("Complex_number", "z̄")],
)
def test_wikipedia(data, name, said):
    path = data / "pages" / "wikipedia" / f"{name}.html"
    text = page(path.read_bytes(), str(path)).text
    assert said in text
    assert not re.search("^(References|Notes|External links)$", text, re.MULTILINE)


def test_phrases_that_are_set_off_and_a_wikis_links_are_kept_as_terms():
    wiki, other = (
        '<a href="/wiki/Cell_wall" title="Cell wall">cell wall</a>',
        '<a href="/x">x y</a>',
    )
    markup = f"<p>A <b>stoma</b> is in the {wiki}, as <em>Hooke</em> saw: {other}.</p>"
    line, label = blocks(f"{markup}<p><strong>Things to do</strong></p>")
    assert (line.terms, label.terms) == (("stoma", "cell wall", "Hooke"), ())
    assert Block.unpacked(line.packed()) == line

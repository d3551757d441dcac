import csv
import io

import lxml.html
import pytest
from hypothesis import given
from hypothesis import strategies as st

from readladder.core.page import Block, Kind, page_key
from readladder.indexer.catalog.sections import sections_of
from readladder.webui.render.addresses import web_address
from readladder.webui.render.article import parts_of
from readladder.webui.render.markup import highlighted
from readladder.webui.render.mathml import typeset
from tests.support.serving import sign_in, text_at, tree
from tests.support.web import TRAP

PAGE = f"/d/traps/pages/{page_key('trap')}"


def assert_inert(page):
    assert all(each.get("src", "").startswith("/static/") for each in page.iter("script"))
    assert page.xpath("//img/@src") == ["/static/icon.svg"]
    assert not page.xpath("//@*[starts-with(name(), 'on') or name() = 'style'] | //style")
    assert all(link.startswith(("/", "#", "?", "https://")) for link in page.xpath("//@href"))


@pytest.mark.parametrize(
    "path", ["/d/traps", PAGE, f"{PAGE}/why", f"{PAGE}/easier", "/d/traps/concepts", "/d/nowhere"]
)
def test_markup_in_pages_and_queries_is_shown_as_typed(client, path):
    sign_in(client)
    response = client.get(path, params={"q": f"trap {TRAP}"}, follow_redirects=True)
    assert_inert(lxml.html.fromstring(response.text))
    assert "script-src 'self';" in response.headers["content-security-policy"]


def test_a_title_survives_whole_and_only_web_addresses_become_links(client):
    response = client.get(PAGE)
    assert text_at(response, "//h1") == f"Trap {TRAP}"
    assert not tree(response).xpath("//article/footer//a")
    assert tree(response).xpath("//math/mrow/mfrac")


def test_a_pasted_text_stays_in_its_box(client):
    text = f"</textarea>{TRAP} is what the old man said to us. " * 12
    page = tree(client.post("/d/traps/rate", data={"text": text}))
    assert_inert(page)
    assert page.xpath("//textarea/text()") == [text.strip()]


def test_no_cell_of_the_download_is_a_formula(client):
    download = client.get("/d/traps/concepts.csv")
    cells = [cell for row in csv.reader(io.StringIO(download.text)) for cell in row]
    assert "'=1+1" in cells
    assert not [cell for cell in cells if cell.startswith(("=", "+", "@"))]


def test_a_line_break_in_a_query_makes_no_header(client):
    key = client.get("/api/domains/demo/search?q=prime&level=7").json()["hits"][0]["key"]
    response = client.get(f"/d/demo/pages/{key}/easier", params={"q": "prime\r\nPrime: 1"})
    assert "%0D%0A" in response.headers["location"]
    assert "prime" not in response.headers


def test_where_a_file_lies_on_the_server_is_never_shown(client):
    replies = [client.get("/api/domains/traps/search?q=trap"), client.get("/d/traps?q=trap")]
    for hit in replies[0].json()["hits"]:
        for root in ("/d/traps", "/api/domains/traps"):
            replies += [client.get(f"{root}/pages/{hit['key']}{end}") for end in ("", "/why")]
    replies.append(client.get("/api/domains/traps/concept?name=trap"))
    assert "unit 1/pit #2.txt" in [hit["id"] for hit in replies[0].json()["hits"]]
    assert not [reply.url for reply in replies if "/private-folder" in reply.text]


@pytest.mark.parametrize(
    "url", ["javascript:alert(1)", "data:text/html,x", "//a.example", "file:///a", "\x01http://a"]
)
def test_other_addresses_are_no_links(url):
    assert web_address(url) is None


TEX = st.lists(
    st.sampled_from(
        [
            *"{}^_&<>\"' x2", r"\frac", r"\text{", r"\href{", r"\color{", r"\style{", r"\hspace{",
            r"\left(", r"\right)", r"\begin{matrix}", r"\end{matrix}", r"\\", "<script>", "&#60;",
            r"\def\a{\a\a}\a", "{" * 400,
        ]
    ),
    max_size=12,
).map("".join)  # fmt: skip


@given(TEX)
def test_any_tex_gives_mathematics_or_plain_text(tex):
    root = lxml.html.fragment_fromstring(f"<span>{typeset(tex)}</span>")
    assert all(each.tag in ("span", "wbr") or each.tag.startswith("m") for each in root.iter())
    assert not root.xpath("//@href | //@style | //@*[starts-with(name(), 'on')]")


def test_a_wide_formula_can_break_at_its_relations_and_letter_styles_are_kept():
    assert typeset("a = b").count("<math") == 1
    assert typeset(r"(a+b)^2 = (a+b)(a+b) = a^2 + 2ab + b^2").count("<wbr>") == 2
    assert "ℝ" in typeset(r"x \in \mathbb R")
    assert "<mtable>" in typeset(
        r"\begin{alignedat}{2} x & = \color{gray}{1} \\ y & = 2 \end{alignedat}"
    )


def test_a_formula_that_cannot_be_typeset_is_still_legible():
    assert typeset(r"\unknown \alpha^2").startswith('<span class="formula">')
    assert "α²" in typeset(r"\unknown \alpha^2")


@given(st.text('ab<&{}"', min_size=1), st.lists(st.integers(0, 12), max_size=6))
def test_highlighting_changes_no_character(text, bounds):
    bounds = sorted(bounds)
    html = highlighted(text, zip(bounds[::2], bounds[1::2], strict=False))
    assert lxml.html.fragment_fromstring(f"<p>{html}</p>").text_content() == text


@given(st.lists(st.text("a", max_size=9)), st.integers(1, 20))
def test_a_long_page_is_parted_without_loss(texts, size):
    blocks = [Block(Kind.PARAGRAPH, text) for text in texts]
    parts = parts_of(blocks, sections_of(blocks), size)
    assert [block for part in parts for each in part for block in each.blocks] == blocks

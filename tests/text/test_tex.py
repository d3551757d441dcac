import pytest
from hypothesis import given
from hypothesis import strategies as st

from readladder.crawler.formats.plain import blocks_of
from readladder.text.tex import FORMULA, formula, legible
from readladder.text.tex_macros import expanded, macros_in

TEX = st.lists(
    st.sampled_from([*"{}^_[]()$&x2 \n\\", r"\frac", r"\sqrt", r"\begin", r"\left", r"\a", "#1"]),
    max_size=40,
).map("".join)


@pytest.mark.parametrize(
    ("tex", "shown"),
    [
        (r"{\displaystyle \frac{a+b}{2}}", "(a+b)/2"),
        (r"\alpha \le x_1^{2}", "α ≤ x₁²"),
        (r"\sqrt[3]{x} \in \mathbb{R}", "³√x ∈ ℝ"),
        (r"\begin{pmatrix}1 & 2\\3 & 4\end{pmatrix}", "(1 2; 3 4)"),
    ],
)
def test_legible(tex, shown):
    assert legible(tex) == shown


@given(TEX)
def test_any_tex_is_one_formula_and_reads_without_commands(tex):
    marked = formula(tex)
    assert not marked or FORMULA.fullmatch(marked)
    assert "\\" not in legible(tex)


def test_deep_nesting_does_not_overflow():
    assert legible("{" * 5000 + "x" + "}" * 5000) == "x"


def test_macros_in_each_spelling():
    macros = macros_in(r"\newcommand{\v}[1]{\vec #1}\def\p#1#2{(#1,#2)}\DeclareMathOperator\rk{rk}")
    assert legible(expanded(r"\rk\p{\v{x}}y", macros)) == "rk(x⃗,y)"


@given(TEX, TEX)
def test_a_macro_cannot_grow_without_end(body, tex):
    macros = macros_in(rf"\newcommand{{\a}}[1]{{{body}}}")
    assert len(expanded(tex, macros)) <= 7 * (13 * len(tex) + 200)


@given(st.text() | TEX)
def test_any_text_gives_tidy_blocks(text):
    assert all(
        block.text and block.text == " ".join(block.text.split()) for block in blocks_of(text)
    )

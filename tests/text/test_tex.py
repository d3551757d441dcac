import pytest
from hypothesis import given
from hypothesis import strategies as st

from readladder.crawler.formats.plain import blocks_of
from readladder.text.tex.formulas import FORMULA, formula, legible, plain
from readladder.text.tex.macros import expanded, macros_in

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
        (r"2\frac{1}{3} + 2{\tfrac {1}{4}}", "2 1/3 + 2 1/4"),
        (r"\frac{1}{2}x \ne \frac{1}{2x}", "(1/2)x ≠ 1/(2x)"),
        (r"6 \div {1 \over 2}", "6 ÷ (1/2)"),
        (r"2\sqrt[3]{8} + \sqrt{2}x + \sqrt{2x}", "2(³√8) + (√2)x + √(2x)"),
        (r"a \not= b \not\in \log _{2}c", "a ≠ b ∉ log₂c"),
        (r"0.\overline{36}", "0.3̅6̅"),
        (r"\ce{2H2 + O2 -> 2H2O + Na+}", "2H₂ + O₂ → 2H₂O + Na⁺"),
        (r"1\\[2pt]2\kern3pt 3", "1; 2 3"),
    ],
)
def test_legible(tex, shown):
    assert legible(tex) == shown


def test_a_formula_does_not_run_into_the_text_beside_it():
    assert plain(r"2\(\frac13\), \(\frac12\)x, y\({}_A\)i, \(n\)th") == "2 1/3, (1/2)x, y_A i, nth"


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

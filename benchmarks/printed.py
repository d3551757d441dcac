"""PDFs that are made from formulas and tables whose truth is known.

    python -m benchmarks.printed [--seed N]

They have random numbers, and are printed by Chromium, and by pdfTeX where it is installed. Each is
then read right, shown as a picture, or changed.
"""

import argparse
import random
import re
import shutil
import subprocess
import unicodedata
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from latex2mathml.converter import convert

from readladder.core.page import GAP
from readladder.core.settings import ReadingSettings
from readladder.crawler.formats.documents import Document, read_document
from readladder.text.scripts import tex_of
from readladder.text.tex.formulas import legible
from tests.support.documents import SENTENCES
from tests.support.pictures import by_browser

SETTINGS = ReadingSettings()
FORMS = r"""
A+B=C | A-B=-C | A.B\times 10^{-C} | x^{A}+y^{B} | a_{A}+b_{B} | x_{A}^{B} | A^{B^{C}} | e^{-Ax}
\frac{A}{B} | \frac{A}{B}x+C | \frac{x+A}{B} | \frac{A}{x-B} | -\frac{A}{B} | x^{\frac{A}{B}}
\frac{\frac{A}{B}}{C} | \frac{x^{A}}{B} | \frac{A}{B}\div\frac{C}{A} | \sqrt{A} | \sqrt{x+A}+B
\sqrt[3]{A} | \frac{\sqrt{A}}{B} | x\neq A | x\leq -A | x\geq A | x\approx A.B | A\pm B | x\notin S
f'(A) | |x-A|<B | \sum_{k=1}^{A}k | \int_{A}^{B}x | \lim_{x\to A}x | \binom{A}{B} | A^{\circ}
\begin{pmatrix}A&-B\\C&A\end{pmatrix} | \alpha+A\pi | A\cdot B | \overline{x}=A | A\% | A\frac{B}{C}
\frac{A}{B}+\frac{C}{A}=\frac{B}{C} | \frac{A}{Bx} | \frac{dy}{dx}=Ax | (x+A)^{B} | x^{A+B}
x^{-A}y | A^{x}B | \log_{A}B | \sin^{2}x+A | H_{2}O+ASO_{2} | {}^{A}N | x_{n+1}=Ax_{n}
\frac{-b\pm\sqrt{b^{2}-Aac}}{Ba} | \vec{v}=A | \hat{p}=0.A | 0.\overline{A} | 0.\dot{3}+A | A:B | A!
\left(\frac{A}{B}\right)^{2} | \frac{A}{B}\pi r^{3} | \frac{A.B}{C} | \frac{A\times B}{C}
A/\frac{B}{C} | x\in[A,B] | x\to\infty | a\equiv A | S\subseteq T | S\not\subset T
\angle PQR=A^{\circ} | \triangle PQR | l\perp m | l\parallel m | p\Rightarrow q | p\Leftrightarrow q
x\mapsto Ax | \Delta t=A\mu s | A\,\Omega | e^{x^{2}} | \sqrt{A}x | A\sqrt{B} | \sqrt{\frac{A}{B}}
\frac{1}{1+\frac{A}{x}} | \frac{A}{B}(x+C) | -x^{A} | 10^{A.B} | \lfloor x/A\rfloor
\frac{a-b}{A}-C | \frac{A}{B}^{2} | \overline{PQ}=A | \tilde{x}+A | m\,s^{-1} | \frac{A}{-B}
\frac{\pi}{A} | \sqrt{x}+\sqrt{A}y | \sqrt{a^{2}+b^{2}}=A | A\sqrt[3]{x}y | \frac{A}{\sqrt{B}}x
\frac{x_{1}+x_{2}}{A} | \frac{A}{B}-\frac{B}{C} | -A\frac{1}{B} | \frac{A}{B}\%
\frac{A}{B}^{\circ} | x^{2}\frac{A}{B} | Mg^{2+}+AF^{-} | SO_{4}^{2-} | {}_{6}^{A}N
A.B\times 10^{C}m | v_{0}t+\frac{1}{2}at^{2} | E_{k}=Amv^{2} | A^{1/B} | x^{(A)} | a^{m+n}b
2^{n-1}A | f''(x)=A | f^{-1}(A) | \bar{y}=A | \ddot{x}=-Ax | \overrightarrow{PQ}=A | \overline{x+y}
\underline{x}+A | \prod_{i}x_{i} | \max_{x}Ax | A<x\le B | x\mp A | S\cap T=\emptyset
\neg p\wedge q | A\mid B | x\propto y^{A} | x\sim A | \partial f/\partial x | \{A,B\}
\left|\frac{A}{B}\right| | A\div B=C | (-A)^{2} | A-(-B) | \frac{A\frac{1}{2}}{B}
\frac{(x-A)^{2}}{B} | \frac{AB}{C}x^{2} | \cos(Ax)^{2} | P(X=A) | e^{i\pi/A}
"""
# Without a font for mathematics, a browser sets powers higher. A positioned one is drawn last.
_STYLES = {
    "Chromium": "",
    "Chromium, a text font": "math { font-family: sans-serif }",
    "Chromium, close lines": "math { font-family: serif } p { margin: 0 }",
    "Chromium, powers moved": "msup > :last-child { position: relative; top: -0.3em }",
}
_FORMULAS, _ROWS = 300, 20
_QUESTION = re.compile(r"Question (\d+) says that ?(.{0,90}?) ?holds")


def _formulas(dice: random.Random) -> list[str]:
    forms = re.split(r" \| |\n", FORMS.strip())
    return [
        re.sub("[ABC]", lambda _: str(dice.randint(2, 99)), forms[n % len(forms)])
        for n in range(_FORMULAS)
    ]


def _question(number: int, formula: str) -> str:
    """It runs on over a second line, which differs from the others as a running foot would not."""
    words = random.Random(number).sample(" ".join(SENTENCES).lower().replace(".", "").split(), 14)
    return f"Question {number} says that {formula} holds, and {' '.join(words)}."


def _by_tex(body: str, preamble: str) -> bytes:
    with TemporaryDirectory() as folder:
        opening = rf"\documentclass{{article}}\usepackage{{amsmath}}{preamble}\begin{{document}}"
        Path(folder, "a.tex").write_text(rf"{opening}{body}\end{{document}}")
        subprocess.run(["pdflatex", "-interaction=batchmode", "a"], cwd=folder, capture_output=True)
        return Path(folder, "a.pdf").read_bytes()


def _prints(formulas: list[str], rows: list[list[str]]) -> Iterator[tuple[str, bytes]]:
    cells = ("".join(f"<td>{e.replace('-', '−')}" for e in row) for row in rows)
    table = f"<table border cellpadding=4><tr>{'<tr>'.join(cells)}</table>"
    questions = "".join(f"<p>{_question(n, convert(e))}" for n, e in enumerate(formulas))
    for name, style in _STYLES.items():
        yield name, by_browser(f"<style>{style}</style>{table}{questions}")
    if shutil.which("pdflatex"):
        lines = r"\\".join("&".join(f"${each}$" for each in row) for row in rows)
        table = rf"\begin{{tabular}}{{rrrr}}{lines}\end{{tabular}}\par\bigskip "
        for name, style, preamble in [
            ("pdfTeX", "", ""),
            ("pdfTeX, display style", r"\displaystyle ", ""),
            ("pdfTeX, unnamed signs", "", r"\pdfgentounicode=0"),
        ]:
            texts = (_question(n, f"${style}{e}$") for n, e in enumerate(formulas))
            yield name, _by_tex(table + r"\par\medskip ".join(texts), preamble)


def _upright(text: str) -> str:
    return "".join(unicodedata.normalize("NFKC", e) if e > "\uffff" else e for e in text)


def _same(text: str) -> str:
    """Without the differences that change no meaning: spaces, and a sign's variants."""
    return text.replace("″", "′′").translate(
        str.maketrans("−⋅∣'⩽⩾∘∆µ⟂\u0305", "-·|′≤≥°Δμ⊥\u0304", " \n")
    )


def _verdict(truth: str, found: str) -> str:
    """Whatever stands beside a picture must be the truth's own start or end."""
    truth, found = _same(legible(truth)), _same(legible(tex_of(found)))
    if GAP not in found:
        return "right" if found in (truth, f"({truth})") else "changed"
    pattern = ".+".join(map(re.escape, re.split(rf"(?:{re.escape(GAP)})+", found)))
    return "shown" if re.fullmatch(pattern, truth) else "changed"


def measure_prints(dice: random.Random) -> None:
    formulas = _formulas(dice)
    rows = [[f"{dice.uniform(-99, 99):.2f}" for _ in range(4)] for _ in range(_ROWS)]
    print(f"{'':24}right  shown  changed  cells right")
    for name, data in _prints(formulas, rows):
        blocks = [
            b for e in read_document(Document("/a.pdf", data), SETTINGS).pages for b in e.blocks
        ]
        text = " ".join(block.text for block in blocks if not (block.picture or block.cell))
        numbered = dict(_QUESTION.findall(_upright(text)))
        found = [numbered.get(str(n), "") for n in range(len(formulas))]
        verdicts = [_verdict(*pair) for pair in zip(formulas, found, strict=True)]
        cells = {block.cell[1:3]: _same(block.text) for block in blocks if block.cell}
        right = sum(cells.get((y, x)) == e for y, row in enumerate(rows) for x, e in enumerate(row))
        counts = Counter(verdicts)
        print(
            f"{name:24}{counts['right']:5}{counts['shown']:7}{counts['changed']:9}"
            f"{right:7} of {4 * _ROWS}"
        )
        changed = [
            (a, b) for a, b, e in zip(formulas, found, verdicts, strict=True) if e == "changed"
        ]
        for truth, got in changed[:12]:
            print(f"    {truth}  was read as  {got[:80]}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    measure_prints(random.Random(parser.parse_args().seed))


if __name__ == "__main__":
    main()

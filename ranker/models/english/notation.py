"""The notation in a text, counted alike whether it is typed in Unicode or set in TeX."""

import re
from collections import Counter

from readladder.text.prose import Prose
from readladder.text.sentences import CITATION
from readladder.text.tex import symbols
from readladder.text.tex.formulas import FORMULA

# Arithmetic's signs, π and μ (as in μg) are left out: children and patients read those.
_ADVANCED = re.compile("[α-λν-ορ-ωΑ-Ωϕϵ∀-∏∑∘∞∧-∮≅≃≡⊂-⊗↦ℂℝℤℕℚ]")
_TEX_WORDS = re.compile(r"\\(?:text\w*|mbox|mathrm|operatorname|begin|end|label)\s*\{[^{}]*\}")
_TEX_TOKEN = re.compile(r"\\mathbb\W*[A-Z]|\\[A-Za-z]+|[^\W\d_]|[^\x00-\x7f]")
_COMMANDS = {f"\\{name}": sign for name, sign in (symbols.SYMBOLS | symbols.OPERATORS).items()}
_WORDS = frozenset("aAI")


def notation(prose: Prose, written: Counter[str]) -> tuple[Counter[str], Counter[str]]:
    """The uses of each variable and of each advanced symbol. `written` counts the prose's words.

    A formula counts each of its signs once, so a page of working is no harder than its result.
    """
    text = " ".join(prose.sentences)
    signs = Counter({word: uses for word, uses in written.items() if len(word) == 1})
    advanced = Counter[str]()
    if prose.formulas:
        for tex in FORMULA.findall(CITATION.sub("", text)):
            found = sorted({_sign(token) for token in _TEX_TOKEN.findall(_TEX_WORDS.sub("", tex))})
            signs.update(sign for sign in found if sign.isalpha())
            advanced.update(filter(_ADVANCED.fullmatch, found))
        text = FORMULA.sub(" ", text)
    if not text.isascii():
        advanced.update(_ADVANCED.findall(text))
    return Counter({sign: uses for sign, uses in signs.items() if sign not in _WORDS}), advanced


def _sign(token: str) -> str:
    if token.startswith("\\mathbb"):
        return token[-1].translate(symbols.DOUBLE_STRUCK)
    return _COMMANDS.get(token, token)

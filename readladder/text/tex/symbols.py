"""TeX's symbols and alphabets in Unicode."""

import unicodedata
from string import ascii_letters


def _table(pairs: str) -> dict[str, str]:
    words = pairs.split()
    return dict(zip(words[::2], words[1::2], strict=True))


# Set with a space on either side.
OPERATORS = _table("""
    times × cdot · div ÷ pm ± mp ∓ ast ∗ star ⋆ circ ∘ bullet • oplus ⊕ otimes ⊗ odot ⊙ cup ∪ cap ∩
    setminus ∖ wedge ∧ land ∧ vee ∨ lor ∨ ltimes ⋉ rtimes ⋊ sqcup ⊔ bmod mod mod mod
    le ≤ leq ≤ leqslant ≤ ge ≥ geq ≥ geqslant ≥ lt < gt > ne ≠ neq ≠ ll ≪ gg ≫ approx ≈ sim ∼
    simeq ≃ cong ≅ equiv ≡ propto ∝ doteq ≐ coloneqq ≔ prec ≺ succ ≻ preceq ⪯ succeq ⪰
    in ∈ notin ∉ ni ∋ subset ⊂ subseteq ⊆ subsetneq ⊊ supset ⊃ supseteq ⊇ mid | nmid ∤
    parallel ∥ perp ⊥ vdash ⊢ models ⊨ triangleleft ◁ trianglelefteq ⊴
    to → rightarrow → longrightarrow → xrightarrow → leftarrow ← gets ← longleftarrow ←
    leftrightarrow ↔ Rightarrow ⇒ Longrightarrow ⇒ implies ⇒ Leftarrow ⇐ Leftrightarrow ⇔
    Longleftrightarrow ⇔ iff ⇔ mapsto ↦ longmapsto ↦ hookrightarrow ↪ twoheadrightarrow ↠
    rightleftharpoons ⇌ therefore ∴ because ∵
""")

SYMBOLS = _table("""
    alpha α beta β gamma γ delta δ epsilon ε varepsilon ε zeta ζ eta η theta θ vartheta ϑ iota ι
    kappa κ lambda λ mu μ nu ν xi ξ pi π varpi ϖ rho ρ varrho ϱ sigma σ varsigma ς tau τ upsilon υ
    phi φ varphi φ chi χ psi ψ omega ω Gamma Γ Delta Δ Theta Θ Lambda Λ Xi Ξ Pi Π Sigma Σ
    Upsilon Υ Phi Φ Psi Ψ Omega Ω
    infty ∞ partial ∂ nabla ∇ forall ∀ exists ∃ nexists ∄ neg ¬ lnot ¬ emptyset ∅ varnothing ∅
    aleph ℵ hbar ℏ ell ℓ Re ℜ Im ℑ wp ℘ angle ∠ triangle △ square □ Box □ degree ° prime ′
    dagger † top ⊤ bot ⊥ uparrow ↑ downarrow ↓ checkmark ✓ imath i jmath j
    sum ∑ prod ∏ coprod ∐ int ∫ iint ∬ iiint ∭ oint ∮ bigcup ⋃ bigcap ⋂ bigoplus ⨁ bigotimes ⨂
    ldots … dots … dotsc … dotsb ⋯ cdots ⋯ vdots ⋮ ddots ⋱ colon : backslash ∖
    langle ⟨ rangle ⟩ lfloor ⌊ rfloor ⌋ lceil ⌈ rceil ⌉ lbrace { rbrace } lbrack [ rbrack ]
    vert | lvert | rvert | Vert ‖ lVert ‖ rVert ‖ | ‖ { { } } % % $ $ # # & & _ _
    sharp ♯ flat ♭ natural ♮ R ℝ N ℕ Z ℤ Q ℚ C ℂ
""")

LETTERS = {name for name, symbol in SYMBOLS.items() if symbol.isalpha()}

# Combining characters, which follow the letter that they mark.
ACCENTS = _table("""
    hat \u0302 widehat \u0302 tilde \u0303 widetilde \u0303 bar \u0304 overline \u0305 dot \u0307
    ddot \u0308 check \u030c vec \u20d7 overrightarrow \u20d7
    cancel \u0336 bcancel \u0336 xcancel \u0336 sout \u0336
""")

SUPERSCRIPTS = dict(
    zip(
        "0123456789+-−–=()abcdefghijklmnoprstuvwxyzT′∘*",
        "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻᵀ′°*",
        strict=True,
    )
)
SUBSCRIPTS = dict(
    zip("0123456789+-−–=()aehijklmnoprstuvx", "₀₁₂₃₄₅₆₇₈₉₊₋₋₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ", strict=True)
)


def _double_struck(letter: str) -> str:
    case = "CAPITAL" if letter.isupper() else "SMALL"
    block = "" if letter in "CHNPQRZ" else "MATHEMATICAL "  # These seven were in Unicode first.
    return unicodedata.lookup(f"{block}DOUBLE-STRUCK {case} {letter}")


DOUBLE_STRUCK = {ord(letter): _double_struck(letter) for letter in ascii_letters}

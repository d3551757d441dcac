"""The Symbol font, whose Greek letters and signs stand at the codes of Latin text."""

# In the order of Adobe's Symbol encoding, from the codes 0x20 and 0xA0.
_LOW = (
    " !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_"
    "‾αβχδεφγηιϕκλµνοπθρστυϖωξψζ{|}∼"
)
_HIGH = (
    " ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓"
    "◊⟨®©™∑⎛⎜⎝⎡⎢⎣⎧⎨⎩⎪ ⟩∫⌠⎮⌡⎞⎟⎠⎤⎥⎦⎫⎬⎭"
)
_SHOWN = dict(enumerate(_LOW, 0x20)) | dict(enumerate(_HIGH, 0xA0))
_SHOWN |= {0xF000 + code: shown for code, shown in _SHOWN.items()}  # where Word keeps them


def from_symbol_font(text: str) -> str:
    """What the text shows when it is set in Symbol: "m" is µ."""
    return text.translate(_SHOWN)

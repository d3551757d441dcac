"""Fonts that draw symbols in the places of letters: "m" in Symbol is the µ of µg."""

import re

# In the order of Adobe's Symbol encoding, from the codes 0x20 and 0xA0.
_LOW = (
    " !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_"
    "‾αβχδεφγηιϕκλµνοπθρστυϖωξψζ{|}∼"
)
_HIGH = (
    " ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓"
    "◊⟨®©™∑⎛⎜⎝⎡⎢⎣⎧⎨⎩⎪ ⟩∫⌠⎮⌡⎞⎟⎠⎤⎥⎦⎫⎬⎭"
)
_PRIVATE = 0xF000  # Windows also gives each of their characters a code from here on.
# The ones that say something. The rest are ornaments, mostly used as bullets.
_WINGDINGS = {
    **dict.fromkeys(range(0x21, 0x100), "•"),
    **dict(zip(b' "(*CDFJKLNo', " ✂☎✉👍👎☞☺😐☹☠☐", strict=True)),
    **dict(zip(b"pqr\xa8\xab\xfb\xfc\xfd\xfe", "☐☐☐☐★✗✓☒☑", strict=True)),
    **dict(enumerate("⓪①②③④⑤⑥⑦⑧⑨⑩⓿❶❷❸❹❺❻❼❽❾❿", 0x80)),
    **dict(enumerate("←→↑↓↖↗↙↘←→↑↓↖↗↙↘⇦⇨⇧⇩⬄⇳", 0xDF)),
}
_WINGDINGS_2 = {
    **dict.fromkeys(range(0x21, 0x100), "•"),
    **dict(zip(b" OPQRST\xa3", " ✗✓☒☑☒☒☐", strict=True)),
}
# LibreOffice draws both fonts with one of its own. These codes are far commoner as Wingdings.
_OPEN_SYMBOL = {code: _WINGDINGS[code] for code in b"JKL\xa7\xa8\xd8\xe0\xe8\xfb\xfc\xfd\xfe"}
_SYMBOL = dict(enumerate(_LOW, 0x20)) | dict(enumerate(_HIGH, 0xA0))
_FONTS = {
    name: table | {_PRIVATE + code: symbol for code, symbol in table.items()}
    for name, table in {
        "wingdings": _WINGDINGS,
        "wingdings2": _WINGDINGS_2,
        "opensymbol": _SYMBOL | _OPEN_SYMBOL,
        "symbol": _SYMBOL,
    }.items()
}
# A PDF puts a tag before a font's name, and a style after it.
_NAME = re.compile(r"(?:[a-z]{6}\+)?(symbol|wingdings2?|opensymbol)(?:mt)?(?:[-,].*)?")


def in_unicode(text: str, font: str) -> str:
    """The characters that a reader sees when the text is set in this font."""
    name = _NAME.fullmatch(font.lower().replace(" ", "").strip("\"'"))
    return text.translate(_FONTS[name[1]]) if name else text


def is_symbol_font(font: str) -> bool:
    return in_unicode("m", font) != "m"

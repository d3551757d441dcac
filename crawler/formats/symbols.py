"""Fonts that draw symbols in the places of letters: "m" in Symbol is the µ of µg."""

import re

from readladder.text.symbol_font import from_symbol_font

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
_DINGBATS = {
    name: table | {_PRIVATE + code: symbol for code, symbol in table.items()}
    for name, table in {
        "wingdings": _WINGDINGS,
        "wingdings2": _WINGDINGS_2,
        "opensymbol": _OPEN_SYMBOL,
        "symbol": {},
    }.items()
}
# A PDF puts a tag before a font's name, and a style after it.
_NAME = re.compile(r"(?:[a-z]{6}\+)?(symbol|wingdings2?|opensymbol)(?:mt)?(?:[-,].*)?")


def in_unicode(text: str, font: str) -> str:
    """The characters that a reader sees when the text is set in this font."""
    name = _NAME.fullmatch(font.lower().replace(" ", "").strip("\"'"))
    if not name:
        return text
    text = text.translate(_DINGBATS[name[1]])
    return from_symbol_font(text) if name[1].endswith("symbol") else text

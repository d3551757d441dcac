"""Fields whose result Word draws from their code and doesn't store."""

import re
from dataclasses import dataclass, field

from readladder.crawler.formats.office.markup import integer
from readladder.crawler.formats.word.styles import W, properties_in
from readladder.crawler.html.tree import Element
from readladder.text.scripts import barred, fraction, rooted, shifted
from readladder.text.symbol_font import in_unicode

_SYMBOL = re.compile(r'SYMBOL +(\d{1,4}|0x[\da-f]{1,3})\b(?:.*\\f +"([^"]*))?', re.IGNORECASE)
_SWITCH = re.compile(r"\\([frsx])((?: ?\\[a-z]{2} ?\d*)*) ?\(([^()]*)\)", re.IGNORECASE)
_LONGEST = 300  # characters


@dataclass
class OpenFields:
    """The fields that have begun and not ended. Each has a code, and then perhaps a result."""

    in_result: list[bool] = field(default_factory=list)
    begun: Element = None  # the mark that began the last one
    code: str = ""  # of that one

    @property
    def in_code(self) -> bool:
        return not all(self.in_result)

    def meet(self, mark: Element) -> str:
        """Open or close a field. One that ends with no result may show something all the same."""
        kind = mark.get(f"{W}fldCharType")
        if kind == "begin":
            self.in_result.append(False)
            self.begun, self.code = mark, ""
            return ""
        drawn = kind == "end" and self.in_result[-1:] == [False] and all(self.in_result[:-1])
        self.in_result[-1:] = [] if kind == "end" else [True]
        return drawn_field(self.code, self.begun) if drawn else ""

    def end_paragraph(self) -> None:
        """A code that is never closed must not hide the rest."""
        self.in_result = [True] * len(self.in_result)


def drawn_field(code: str, begin: Element) -> str:
    """What a symbol, an equation or a choice shows, and "" for any other field."""
    if entries := [each.get(f"{W}val", "") for each in begin.iter(f"{W}listEntry")]:
        chosen = integer(properties_in(begin.find(f".//{W}ddList")).get("result"))
        return str(entries[chosen % len(entries)])
    code = code.strip()[:_LONGEST]
    if symbol := _SYMBOL.match(code):
        number = int(symbol[1], 16 if "x" in symbol[1].lower() else 10)
        return in_unicode(chr(number), symbol[2] or "")
    if code[:3].upper() != "EQ ":
        return ""
    return " […] " if "\\" in _SWITCH.sub("", code) else _SWITCH.sub(_switch, code[3:]).strip()


def _switch(match: re.Match[str]) -> str:
    kind, options = match[1].lower(), match[2].lower()
    *first, last = match[3].split(";" if ";" in match[3] else ",")
    if kind == "f":
        return fraction("".join(first), last, alone=False)
    if kind == "r":
        return f"{shifted(''.join(first), raised=True)}√{rooted(last)}"
    if kind == "s":
        return shifted(match[3], raised="do" not in options)
    return barred(match[3]) if options.strip() == r"\to" else match[3]

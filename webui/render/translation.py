"""The language of the readers' pages: which one a reader gets, and its words, numbers and dates."""

import re
from dataclasses import dataclass
from datetime import date
from functools import cache, lru_cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path

import babel
from babel.dates import format_date
from babel.lists import format_list
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from babel.numbers import format_decimal
from babel.units import format_unit
from fastapi import Request

from readladder.core.messages import Message
from readladder.text.languages import direction_of, names
from readladder.text.quantities import WORDS_A_MINUTE

CATALOGUES = Path(__file__).parent.with_name("locales")
OWN_NAMES = {
    "en": "English", "sv": "Svenska", "es": "Español", "fr": "Français", "de": "Deutsch",
    "pt": "Português", "ar": "العربية",
}  # fmt: skip
CHOICE = "ui"  # the name of the parameter, and of the cookie that keeps it

_ACCEPTED = re.compile(r"(?:^|,)\s*([a-z]+)[\w-]*\s*(?:;\s*q=([01](?:\.\d*)?))?")
_remembered = lru_cache(4096)  # Babel takes longer over a number than a template does over a hit.


@dataclass(frozen=True)
class Locale:
    code: str = "en"

    @property
    def direction(self) -> str:
        return direction_of(self.code)

    @property
    def translations(self) -> NullTranslations:
        return _translations(self.code)

    def said(self, text: str | None) -> str:
        """Text that Python made. What the catalogue doesn't have stays as it is."""
        if not isinstance(text, Message):
            return self.translations.gettext(text) if text else ""
        values = {
            name: self.thousands(each) if isinstance(each, int) else each
            for name, each in text.values.items()
        }
        if "language" in values and self.code != "en":
            codes = {name: code for code, name in names().items()}
            values["language"] = babel.Locale(self.code).languages[codes[values["language"]]]
        return self.translations.gettext(text.template) % values

    @_remembered
    def thousands(self, number: int) -> str:
        return format_decimal(number, locale=self.code)

    def enumerated(self, items: list[object]) -> str:
        return format_list([*map(str, items)], locale=self.code)

    def decimal(self, number: float) -> str:
        return format_decimal(round(number, 1), "0.0", self.code)

    @_remembered
    def day(self, iso: str) -> str:
        try:
            day = date.fromisoformat(iso[:10])
        except ValueError:
            return iso
        return format_date(day, "long", "en_GB" if self.code == "en" else self.code)

    def reading_time(self, words: int) -> str:
        return self._minutes(max(1, round(words / WORDS_A_MINUTE)))

    @_remembered
    def _minutes(self, minutes: int) -> str:
        if minutes < 90:
            return format_unit(minutes, "duration-minute", locale=self.code)
        return format_unit(round(minutes / 60), "duration-hour", locale=self.code)


ENGLISH = Locale()


def locale_of(request: Request) -> Locale:
    """The language in the address, else the reader's last choice, else their browser's."""
    for chosen in request.query_params.get(CHOICE), request.cookies.get(CHOICE):
        if chosen in OWN_NAMES:
            return Locale(chosen)
    return _preferred(request.headers.get("accept-language", "")[:200])


@lru_cache(256)
def _preferred(header: str) -> Locale:
    weights = [(code, float(weight or 1)) for code, weight in _ACCEPTED.findall(header.lower())]
    offered = (each for each in weights if each[0] in OWN_NAMES and each[1])
    return Locale(max(offered, key=lambda each: each[1], default=("en", 1))[0])


@cache
def _translations(code: str) -> NullTranslations:
    """A catalogue is compiled when it is first needed, so there is no build step to forget."""
    if code == "en":
        return NullTranslations()
    with (CATALOGUES / f"{code}.po").open("rb") as source:
        write_mo(compiled := BytesIO(), read_po(source), use_fuzzy=False)
    return GNUTranslations(BytesIO(compiled.getvalue()))

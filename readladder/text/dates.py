"""A page's date."""

import re
from contextlib import suppress
from datetime import date

from readladder.text.languages import REFINED

_YEAR_FIRST = re.compile(r"\s*(\d{4})[-/.](\d\d?)[-/.](\d\d?)")
_YEAR_LAST = re.compile(r"\s*(\w{1,9})([-/., ]{1,3})(\w{1,9})[-/., ]{1,3}(\d{4})\b")
_MONTHS = {
    month: number
    for language in REFINED.values()
    for number, month in enumerate(language.months.split(), 1)
}


def day_in(text: str) -> str | None:
    """The day in ISO 8601, if the text can mean only one. 03/05/2024 could be either of two."""
    days = set()
    for year, month, day in _readings(text):
        with suppress(ValueError):
            days.add(date(int(year), _MONTHS.get(month[:3].lower()) or int(month), int(day)))
    return days.pop().isoformat() if len(days) == 1 else None


def _readings(text: str) -> list[tuple[str, ...]]:
    if match := _YEAR_FIRST.match(text):
        return [match.groups()]
    if not (match := _YEAR_LAST.match(text)):
        return []
    first, mark, second, year = match.groups()
    day_first: list[tuple[str, ...]] = [(year, second, first)]
    return day_first if mark == "." else [*day_first, (year, first, second)]

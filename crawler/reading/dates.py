"""A page's date."""

import re
from datetime import date

_YEAR_FIRST = re.compile(r"\s*(\d{4})[-/.](\d\d?)[-/.](\d\d?)")


def day_in(text: str) -> str | None:
    """The day in ISO 8601, if it is written year first. 03/05/2024 could be either of two."""
    try:
        match = _YEAR_FIRST.match(text)
        return date(*map(int, match.groups())).isoformat() if match else None
    except ValueError:
        return None

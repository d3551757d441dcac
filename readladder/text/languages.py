"""The languages that a domain can have."""

from readladder.core.errors import BadInput
from readladder.text.english import ENGLISH
from readladder.text.swedish import SWEDISH

LANGUAGES = {language.code: language for language in (ENGLISH, SWEDISH)}


def check_language(code: str | None) -> None:
    if code not in (None, *LANGUAGES):
        raise BadInput(f"{code!r} is not a language here: use {' or '.join(LANGUAGES)}.")


def cue(name: str) -> str:
    """A regular expression for the field of `Cues` with this name, in any of the languages."""
    return f"(?:{'|'.join(getattr(language.cues, name) for language in LANGUAGES.values())})"

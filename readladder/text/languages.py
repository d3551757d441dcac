"""The languages that a page can be read in. Each is filled in only when it is first asked for."""

from collections.abc import Iterator, Mapping

from readladder.core.errors import BadInput
from readladder.text.basic import NEVER, basic_language, table
from readladder.text.english import ENGLISH
from readladder.text.language import Language
from readladder.text.swedish import SWEDISH

REFINED = {language.code: language for language in (ENGLISH, SWEDISH)}
"""Those with hand-written rules, a classifier and a parser."""

WITHOUT_SPACES = {
    "bo": "Tibetan", "dz": "Dzongkha", "ja": "Japanese", "km": "Khmer", "lo": "Lao",
    "my": "Burmese", "th": "Thai", "wuu": "Wu Chinese", "yue": "Cantonese", "zh": "Chinese",
}  # fmt: skip
_RIGHT_TO_LEFT = frozenset({"ar", "fa", "he", "ps", "sdh", "ug", "ur", "uzs"})


class _Languages(Mapping[str, Language]):
    def __getitem__(self, code: str) -> Language:
        return REFINED.get(code) or basic_language(code)

    def __contains__(self, code: object) -> bool:
        return code in REFINED or code in table()

    def __iter__(self) -> Iterator[str]:
        return iter([*REFINED, *table()])

    def __len__(self) -> int:
        return len(REFINED) + len(table())


LANGUAGES: Mapping[str, Language] = _Languages()


def check_language(code: str | None) -> None:
    if code in WITHOUT_SPACES:
        raise BadInput(f"{unread(code)}: use a language that has them.")
    if code is not None and code not in LANGUAGES:
        choice = ", ".join(sorted(LANGUAGES))
        raise BadInput(f"{code[:20]!r} is not a language here: use one of {choice}.")


def unread(code: str) -> str | None:
    """Why readladder can't read a language, or None if it can."""
    if code in WITHOUT_SPACES:
        return f"{WITHOUT_SPACES[code]} is written without spaces, which readladder needs"
    return None if code in LANGUAGES else f"the text's language ({code}) is not one that is rated"


def name_of(code: str) -> str:
    """A language's English name. A page may be in one that has only a code here."""
    return LANGUAGES[code].name if code in LANGUAGES else WITHOUT_SPACES.get(code, code)


def names() -> dict[str, str]:
    """Each language's English name: English first, and then by the alphabet."""
    return {
        code: name_of(code) for code in sorted(LANGUAGES, key=lambda x: (x != "en", name_of(x)))
    }


def own_name_of(code: str) -> str:
    return LANGUAGES[code].own_name if code in LANGUAGES else name_of(code)


def direction_of(code: str) -> str:
    """The value of HTML's `dir`."""
    return "rtl" if code in _RIGHT_TO_LEFT else "ltr"


def cue(name: str, language: str | None = None) -> str:
    """A regular expression for the field of `Cues` with this name.

    Without a language it has those of English and Swedish. That is for text which is too short to
    tell, and for what a program wrote, such as "Untitled": its language needn't be the file's.
    """
    if language and language not in LANGUAGES:
        return NEVER
    among = [LANGUAGES[language]] if language else REFINED.values()
    return f"(?:{'|'.join(getattr(each.cues, name) for each in among)})"

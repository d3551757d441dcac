"""The query language: "a phrase", -word, -"a phrase", site:host and -site:host.

Anything else is just words, so no string is an error.
"""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from readladder.core.hosts import host_of
from readladder.text.languages import LANGUAGES
from readladder.text.words import GAP, words

_QUOTES = '"“”„«»'
_ASKS = frozenset("?¿؟")
_QUOTE = re.compile(f"[{_QUOTES}]")
# One word in capitals is an acronym. Several in a row are shouting.
_CAPITALS = re.compile(r"(?<![A-Z]{2} )\b[A-Z]{2,}\b(?! [A-Z]{2})")
_OPERATOR = re.compile(
    rf"""
      (?P<not_phrase>(?<!\S)-)? [{_QUOTES}] (?P<phrase>[^{_QUOTES}]*) [{_QUOTES}]
    | (?<!\S) (?P<not_site>-)? site: (?P<site>[^\s{_QUOTES}]+)
    # -5, -b/2a and -x = 1 are mathematics
    | (?<!\S) - (?P<not_word> [^\W\d_] (?: [^\W_][^\s{_QUOTES}]* | (?! \S | \s+[=+*/<>±] ) ) )
    """,
    re.VERBOSE | re.IGNORECASE,
)

Words = tuple[str, ...]  # folded


class Query(NamedTuple):
    words: list[str]  # what is looked for, quoted or not, with a GAP where words are not neighbours
    phrases: tuple[Words, ...] = ()
    excluded: tuple[Words, ...] = ()
    sites: tuple[str, ...] = ()
    excluded_sites: tuple[str, ...] = ()
    text: str = ""  # what is looked for, as it was typed
    stressed: frozenset[str] = frozenset()  # words that can't be mere grammar, as in WHO or "will"
    raw: str = ""  # all that was typed
    wanted: str = ""  # the same with its sites and exclusions blanked out
    is_question: bool = False
    # Where it is asked of pages in another language
    asker: str = ""  # its own
    fillers: frozenset[str] = frozenset()  # its own language's stop words
    untranslated: frozenset[str] = frozenset()  # words that would mean something else there

    @property
    def is_foreign(self) -> bool:
        return bool(self.asker)

    @property
    def is_filtered(self) -> bool:
        return bool(self.phrases or self.excluded or self.sites or self.excluded_sites)

    @property
    def is_quotation(self) -> bool:
        """Whether it is one quoted phrase, and nothing more is looked for."""
        return self.phrases == (tuple(filter(None, self.words)),)


def parse(text: str, language: str) -> Query:
    wanted: list[str] = []
    phrases: list[Words] = []
    excluded: list[Words] = []
    sites: list[str] = []
    excluded_sites: list[str] = []
    done, blanked = 0, text
    for found in _OPERATOR.finditer(text):
        wanted += [*words(text[done : found.start()], language), GAP]
        done = found.end()
        if found["phrase"] is None or found["not_phrase"]:
            blanked = blanked[: found.start()].ljust(done) + blanked[done:]
        if found["site"]:
            (excluded_sites if found["not_site"] else sites).append(_host(found["site"]))
        elif found["not_word"] or found["not_phrase"]:
            excluded += _runs(words(found["not_word"] or found["phrase"], language))
        else:
            quoted = words(found["phrase"], language)
            phrases += _runs(quoted)
            wanted += [*quoted, GAP]
    wanted += words(text[done:], language)
    typed = " ".join(_QUOTE.sub(" ", blanked).split())
    capitals = [] if typed.isupper() else _CAPITALS.findall(typed)
    stressed = {*map(str.lower, capitals), *(phrase[0] for phrase in phrases if len(phrase) == 1)}
    return Query(
        wanted, tuple(phrases), tuple(excluded), tuple(sites), tuple(excluded_sites),
        typed, frozenset(stressed), text, blanked, _is_question(wanted, typed, language),
    )  # fmt: skip


def has_filters(text: str) -> bool:
    """Whether it has a quoted phrase, an exclusion or a site."""
    return bool(_OPERATOR.search(text))


def _is_question(run: list[str], text: str, language: str) -> bool:
    """Whether it has a question mark, or one of its sentences opens as a question does."""
    openers = (word for before, word in pairwise([GAP, *run]) if not before)
    return not _ASKS.isdisjoint(text) or not LANGUAGES[language].question_words.isdisjoint(openers)


def _runs(words: list[str]) -> Iterator[Words]:
    return (tuple(run) for is_word, run in groupby(words, bool) if is_word)


def _host(site: str) -> str:
    """People paste whole addresses, and write .edu or *.edu for edu."""
    host = host_of(site if "://" in site else f"//{site}")
    return host.lstrip("*.").removeprefix("www.") or site

"""What a heading, a paragraph or a query does with its terms: introduce, assume or ask for them."""

import re
from collections.abc import Iterator

from readladder.text.definitions.patterns import patterns_of
from readladder.text.languages import LANGUAGES
from readladder.text.sentences import sentences

_LONGEST = 420  # characters of a heading


def is_exposition(text: str, language: str) -> bool:
    """Whether a paragraph only tells: it sets no task, points to nothing and argues nothing."""
    patterns = patterns_of(language)
    if patterns.argues.search(text) or patterns.follows_on.match(text) or misleads(text, language):
        return False
    if patterns.shows.search(text):
        return False
    return not any(is_task(sentence, language) for sentence in sentences(text, language))


def suits_any_reader(text: str, language: str) -> bool:
    """False for a text that speaks to the teacher, and for one on sex or self-harm."""
    patterns = patterns_of(language)
    return not (patterns.pupils.search(text) or patterns.delicate.search(text))


def asked_about(query: str, language: str) -> list[str]:
    """The term in a query such as "What is a gill?", as typed and without its article."""
    cues = LANGUAGES[language].cues.defining
    found = re.fullmatch(cues.asks, " ".join(query.lower().replace("’", "'").split()).strip("?.! "))
    terms = [*filter(None, found.groups())] if found else []
    return [*terms, *(re.sub(f"^(?:{cues.article}) ", "", term) for term in terms)]


def asks_for_number(query: str, language: str) -> bool:
    """Whether the query asks for a date or an amount."""
    return bool(re.match(LANGUAGES[language].cues.defining.asks_number, query, re.IGNORECASE))


def headlined(heading: str, language: str) -> Iterator[str]:
    """The terms that a title or a heading is made of, as they are written."""
    record = LANGUAGES[language]
    introduces = patterns_of(language).introduces
    for part in re.split(r": | [–—-] ", heading[:_LONGEST]):
        bare = introduces.sub("", part.lstrip("0123456789. "))
        for name in dict.fromkeys([bare, *re.split(f",? (?:{record.cues.conjunction}) |, ", bare)]):
            yield re.sub(f"(?i)^(?:{record.cues.defining.article}) ", "", name)


def is_task(text: str, language: str) -> bool:
    """Whether a block asks the reader something, or tells them to do something."""
    return text.endswith("?") or bool(patterns_of(language).task.match(text))


def is_glossary(heading: str, language: str) -> bool:
    return bool(patterns_of(language).glossary_heading.search(heading))


def misleads(text: str, language: str) -> bool:
    """Whether a text says that what comes with it may be false, as "True or false?" does."""
    return bool(patterns_of(language).misleads.search(text))


def is_summary(heading: str, language: str) -> bool:
    """Whether the heading is that of a section which goes over its terms again."""
    return bool(patterns_of(language).summary_heading.search(heading))

"""The seam for search providers, and what they have in common."""

import json
import re
from typing import Any, Protocol

from readladder.core.concept import Concept
from readladder.crawler.fetch.client import Client
from readladder.crawler.fetch.replies import Failure, Reply
from readladder.crawler.urls import normalise
from readladder.text.characters import MARKS

MAX_ALIASES = 2  # of a concept, that are searched for

# Words, with the marks that stand inside or after them in terms: Bayes' rule, C++, t-test, 2.5.
_WORD = re.compile(rf"\w(?:[\w{MARKS}'’+#]|[-./](?=\w))*")
_OPERATORS = ("AND", "OR", "NOT", "NEAR")


class Inconclusive(Failure):
    """Nothing was found, but a part of the provider was out of action."""


class Provider(Protocol):
    @property
    def name(self) -> str:
        """Its address without secrets, under which its answers are stored."""

    async def search(self, client: Client, query: str, wanted: int) -> list[str]:
        """At most `wanted` URLs, best first. Raises Failure, and is never empty for a failure."""

    async def article(self, client: Client, title: str) -> str | None:
        """The URL of the page with just this title, if there is one. Raises Failure."""


def queries_for(concept: Concept, hint: str) -> list[str]:
    """What to ask in turn, until there are results enough.

    The name goes with the hint and then without, since an easy page about fractions needn't say
    "mathematics". Its aliases follow.
    """
    name, *aliases = map(plain_words, concept.names[: 1 + MAX_ALIASES])
    hint = plain_words(hint)
    hinted = f"{name} {hint}" if name and hint.casefold() not in name.casefold() else ""
    return list(dict.fromkeys(filter(None, [hinted, name, *aliases])))


def plain_words(text: str) -> str:
    """The text without anything that a search engine would take for an operator."""
    return " ".join(word.lower() if word in _OPERATORS else word for word in _WORD.findall(text))


def provider_name(url: str) -> str:
    return normalise(url).partition("?")[0]


def json_object(reply: Reply) -> dict[str, Any]:
    """The reply's JSON object; empty if it holds anything else."""
    try:
        value = json.loads(reply.body)
    except (ValueError, RecursionError):
        return {}
    return value if isinstance(value, dict) else {}

"""Who is asking, and the one family of sites that insists on knowing."""

import re
from importlib.metadata import version
from urllib.parse import quote

from readladder.core.errors import BadInput
from readladder.core.hosts import within
from readladder.crawler.robots_tags import AGENT

MAX_CONTACT = 200

_WIKIMEDIA = (
    "mediawiki.org", "wikibooks.org", "wikidata.org", "wikimedia.org", "wikinews.org",
    "wikipedia.org", "wikiquote.org", "wikisource.org", "wikiversity.org", "wikivoyage.org",
    "wiktionary.org",
)  # fmt: skip
# What Wikimedia's servers look for in a User-Agent (operations-puppet, contact_info.lua).
_RECOGNISED = re.compile(
    r"[\w.+-]@[\w-]*[A-Za-z][\w-]*\.[A-Za-z]{2}|https?://[\w/.%-]"
    r"|\[\[[Uu]ser:[\w .-]+\]\]|\(\w+:[\w-]+; [Uu]ser:[\w .-]+\)"
)


def is_wikimedia(host: str) -> bool:
    return within(host, _WIKIMEDIA)


def is_recognised(contact: str) -> bool:
    """Whether Wikimedia finds an email address, a URL or a wiki user's name in it, once sent."""
    return bool(_RECOGNISED.search(user_agent(contact)))


def tidy_contact(contact: str) -> str:
    contact = " ".join(contact.split())
    if len(contact) > MAX_CONTACT:
        raise BadInput(
            f"The contact is over {MAX_CONTACT} characters: give one email address or web page."
        )
    return contact


def user_agent(contact: str) -> str:
    """The contact is escaped, so that it can end neither the header nor its own brackets."""
    product = f"{AGENT}/{version(AGENT)}"
    comment = quote(tidy_contact(contact), safe=" !#$%&'*+,/:;<=>?@[]", errors="replace")
    return f"{product} ({comment})" if comment else product

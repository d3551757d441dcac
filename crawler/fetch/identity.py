"""Who is asking, and the one family of sites that insists on knowing."""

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


def is_wikimedia(host: str) -> bool:
    return within(host, _WIKIMEDIA)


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

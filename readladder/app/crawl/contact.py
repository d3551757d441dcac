"""The operator's contact, which is asked for once and kept beside the domains."""

from readladder.app.domain.home import Home
from readladder.core.files import write_atomically
from readladder.crawler.fetch.identity import tidy_contact


def remembered(home: Home) -> str:
    """The contact in the settings, or else the one last given; "" if there is neither."""
    file = home.folder / "contact.txt"
    given = file.read_text("utf-8-sig", errors="replace") if file.exists() else ""
    return tidy_contact(home.settings.crawl.contact or given)


def remember(home: Home, contact: str) -> None:
    home.folder.mkdir(parents=True, exist_ok=True)
    write_atomically(home.folder / "contact.txt", tidy_contact(contact))

"""The operator's contact, which is asked for once and kept beside the domains."""

from readladder.app.storage.data_folder import DataFolder
from readladder.core.errors import BadInput, Remedy
from readladder.core.files import write_atomically
from readladder.crawler.fetch.identity import is_recognised, tidy_contact
from readladder.crawler.seeding.plan import SeedPlan, asks_wikimedia

FORMS = "an email address, a web address that starts with https://, or [[User:Name]]"


def remembered(home: DataFolder) -> str:
    """The contact in the settings, or else the one last given; "" if there is neither."""
    return tidy_contact(home.settings.crawl.contact or _last_given(home))


def remember(home: DataFolder, contact: str) -> None:
    home.folder.mkdir(parents=True, exist_ok=True)
    write_atomically(home.folder / "contact.txt", tidy_contact(contact))


def check_contact(home: DataFolder, plan: SeedPlan, begun: bool) -> str | None:
    """Raises BadInput unless the plan has the contact that it needs. Returns a warning, if any.

    A contact that is already in use is questioned only where Wikimedia is asked, and even there
    a seeding that has begun with it goes on.
    """
    contact = tidy_contact(plan.contact) or remembered(home)
    is_new = contact not in (remembered(home), _last_given(home))
    if is_recognised(contact) or not (is_new or asks_wikimedia(plan)):
        return None
    if not contact:
        raise BadInput("Wikimedia's wikis need your email address or web page", Remedy.GIVE_CONTACT)
    if is_new:
        raise BadInput(f"No site can reach you by the contact {contact!r}: give {FORMS}.")
    in_settings = contact == tidy_contact(home.settings.crawl.contact)
    cure = f"set crawl.contact to {FORMS}" if in_settings else f"give {FORMS} as the contact"
    fault = f"Wikimedia doesn't recognise the contact {contact!r}, and allows ten requests a minute"
    if begun:
        return f"{fault}. To go faster, {cure}."
    raise BadInput(f"{fault}: {cure}.")


def _last_given(home: DataFolder) -> str:
    file = home.folder / "contact.txt"
    return " ".join(file.read_text("utf-8-sig", errors="replace").split()) if file.exists() else ""

"""Host names, as blocking, allow-listing and `site:` compare them."""

from collections.abc import Iterable
from urllib.parse import urlsplit


def host_of(url: str | None) -> str:
    """The URL's host in lower case, or "" if it has none."""
    try:
        return (urlsplit(url or "").hostname or "").rstrip(".")
    except ValueError:
        return ""


def within(host: str, sites: Iterable[str]) -> bool:
    """Whether the host is one of the sites, or lies below one."""
    return any(host == site or host.endswith(f".{site}") for site in sites)

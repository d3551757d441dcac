"""One spelling for each URL, so that a page is fetched and stored once."""

import re
import string
from collections.abc import Iterable
from urllib.parse import quote, unquote, urljoin, urlsplit

from readladder.core.hosts import host_of

MAX_LENGTH = 8000  # what RFC 9110 asks every server to accept

_DEFAULT_PORTS = {"http": 80, "https": 443}
_UNRESERVED = frozenset(string.ascii_letters + string.digits + "-._~")
_ESCAPE = re.compile(r"%([0-9A-Fa-f]{2})?")
_HOST = re.compile(r"[a-z0-9_.-]+|\[[0-9a-f:.]+\]")
_TRACKER = re.compile(r"(utm_\w*|gclid|dclid|fbclid|msclkid|yclid|igshid|mc_[ce]id)(=|$)", re.I)
_SESSION = re.compile(r";jsessionid=[^/]*", re.I)
_USER = re.compile(r"^((?:[a-z][\w+.-]*:)?//)(?:[^/?#]*|[^/?#:\[]*:(?!\d*(?:[/?#]|$)).*)@", re.I)
_BARE_USER = re.compile(r"^(?!mailto:)[^\s/:@]+:[^\s/@]+@(?=[\w.-]+[:/])", re.I)
_PASSWORD = re.compile(r"(?<=[?&])(?:pass(?:word|wd)?|pwd)=[^&#]*&?", re.I)
_LOCAL = re.compile(r"(?:[a-z-]+:)?file:|[a-z]:[\\/]|\.{0,2}\\|(?:~|\.\.?)?/(?!/)", re.I)


def is_url(text: str) -> bool:
    """Whether the text is meant as a web address, well formed or not."""
    return text.lstrip().lower().startswith(("http://", "https://"))


def is_fetchable(url: str) -> bool:
    try:
        _normalised(url)
    except ValueError:
        return False
    return True


def normalise(url: str) -> str:
    """The URL after RFC 3986, section 6, without credentials, fragment or tracking parameters.

    What is not a well-formed http or https URL comes back with nothing but its credentials gone.
    """
    try:
        return _normalised(url)
    except ValueError:
        return _without_credentials(url.strip())


def public_url(url: str) -> str | None:
    """An address as written, without its password; None if it is a path on someone's computer."""
    url = url.strip()
    return None if _LOCAL.match(url) else without_password(_BARE_USER.sub("", url)) or None


def without_password(text: str) -> str:
    """Any text; only one that is a URL can change."""
    if "//" not in text:
        return text
    text = _USER.sub(r"\1", text)
    return _PASSWORD.sub("", text).rstrip("?&") if _PASSWORD.search(text) else text


def origin_of(url: str) -> str:
    """The scheme, host and port of a normalised URL."""
    return "/".join(url.split("/", 3)[:3])


def site_of(text: str) -> str:
    """The host that someone means by a name or by a pasted address."""
    text = text.strip().removeprefix("*").removeprefix(".")
    return host_of(normalise(text if "://" in text else f"http://{text}"))


def credentials_by_origin(urls: Iterable[str]) -> dict[str, tuple[str, str]]:
    """The user names and passwords in the URLs, each with the one origin that may be sent it."""
    return {
        origin_of(normalise(url)): (unquote(parts.username), unquote(parts.password or ""))
        for url in filter(is_fetchable, urls)
        if (parts := urlsplit(url.strip())).username is not None
    }


def _normalised(url: str) -> str:
    parts = urlsplit(url.strip())
    host = (parts.hostname or "").rstrip(".")
    host = f"[{host}]" if ":" in host else host.encode("idna").decode()
    if parts.scheme not in _DEFAULT_PORTS or not _HOST.fullmatch(host):
        raise ValueError("not a web address")
    port = "" if parts.port in (None, _DEFAULT_PORTS[parts.scheme]) else f":{parts.port}"
    path = _without_dots(_SESSION.sub("", _escaped(parts.path)))
    pairs = _escaped(parts.query).split("&")
    query = "&".join(pair for pair in pairs if pair and not _TRACKER.match(pair))
    normalised = f"{parts.scheme}://{host}{port}{path}{'?' if query else ''}{query}"
    if len(normalised) > MAX_LENGTH:
        raise ValueError("too long")
    return normalised


def _escaped(text: str) -> str:
    def respelt(escape: re.Match[str]) -> str:
        if not escape[1]:
            return "%25"
        character = chr(int(escape[1], 16))
        return character if character in _UNRESERVED else escape[0].upper()

    return quote(_ESCAPE.sub(respelt, text), safe="%/?:@!$&'()*+,;=")


def _without_dots(path: str) -> str:
    kept: list[str] = []
    segments = path.split("/")[1:]
    for segment in segments:
        if segment == "..":
            del kept[-1:]
        elif segment != ".":
            kept.append(segment)
    if segments and segments[-1] in (".", ".."):
        kept.append("")
    return "/" + "/".join(kept)


def _without_credentials(text: str) -> str:
    # An unescaped "/" or "#" in a password is one way to be malformed, so cut at the last "@".
    head, at, rest = text.rpartition("@")
    scheme, slashes, _ = head.partition("://")
    return f"{scheme}://{rest}" if at and slashes else rest


def joined(base: str, link: str) -> str:
    """The address that a link on this page leads to, or "" if it is malformed."""
    try:
        return link if is_url(link) else urljoin(base, link)
    except ValueError:
        return ""

"""A picture's link: to a place in its page's own file, to a file beside that, or to a site."""

import posixpath
import re
from urllib.parse import parse_qsl, unquote, urlencode

from readladder.crawler.pictures.image import Crop
from readladder.crawler.urls import is_fetchable, is_url, joined, normalise

_SCHEME = re.compile(r"[a-z][\w+.-]*:|//", re.IGNORECASE)


def held_link(**fields: object) -> str:
    """The link to a picture that the page's own file holds. Its format says what the fields are."""
    written = {
        name: ",".join(f"{each:.6g}" for each in value) if isinstance(value, tuple) else value
        for name, value in fields.items()
    }
    return "#" + urlencode(written, safe="/,")


def member_link(name: str, crop: Crop) -> str:
    """The link to a picture among the parts of an office file or an e-book."""
    fields = {"crop": crop[:-1], "covers": crop.covers} if crop != Crop() else {}
    return held_link(file=name, **fields)


def is_held(link: str) -> bool:
    return link.startswith("#")


def fields_of(link: str) -> dict[str, str]:
    return dict(parse_qsl(link[1:], keep_blank_values=True))


def numbers_in(link: str, name: str) -> tuple[float, ...]:
    return tuple(map(float, filter(None, fields_of(link).get(name, "").split(","))))


def crop_of(link: str) -> Crop:
    return Crop._make([*(numbers_in(link, "crop") or Crop()[:-1]), numbers_in(link, "covers")])


def web_address(link: str, page: str) -> str | None:
    """Where a link on the page at this URL leads, if that can be fetched."""
    address = joined(page, link)
    return normalise(address) if is_url(page) and is_fetchable(address) else None


def local_name(link: str, page: str) -> str | None:
    """The path that a link on the page at this path leads to, unless it leaves their folder."""
    path = unquote(re.split("[?#]", link)[0]).replace("\\", "/")
    name = posixpath.normpath(posixpath.join(posixpath.dirname(page), path)).lstrip("/")
    leaves = _SCHEME.match(link) or name.partition("/")[0] == ".."
    return None if leaves or not path else name

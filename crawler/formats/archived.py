"""A web page's copy in an offline archive, made to stand alone with its credit in its head."""

import re
from html import escape, unescape
from typing import TYPE_CHECKING
from urllib.parse import unquote

from readladder.crawler.urls import is_fetchable, normalise

if TYPE_CHECKING:
    from lxml.html import HtmlElement

SCHEME = "zim:"

_CANONICAL = re.compile(rb'<!doctype html><html><head><link rel="canonical" href="([^"]+)">')
_REVISION = re.compile(r"[?&]oldid=\d+$")
_LICENCE = './/a[contains(@href, "creativecommons.org/")]'
_LONGEST_CREDIT = 600  # characters


def standalone(data: bytes, url: str | None, site: str, licence: str) -> bytes:
    """The page with its original's address, its site and its licence as tags in its head.

    What the page says of itself comes before what its archive says. The credit at its foot is
    taken out of the text.
    """
    import lxml.html  # Every document asks for `original_url`, which needs no parser.

    root = lxml.html.document_fromstring(data, lxml.html.HTMLParser(encoding="utf-8"))
    addresses, licence_url = root.xpath('//link[@rel="canonical"]/@href'), ""
    if (credit := _credit(root)) is not None:
        source, terms = credit.xpath(".//a/@href")[0], credit.xpath(_LICENCE)[-1]
        addresses.append(_REVISION.sub("", source))
        licence_url = terms.get("href", "")
        credit.drop_tree()
    url = next(filter(is_fetchable, addresses), url)
    tags = f'<link rel="canonical" href="{escape(normalise(url))}">' if url else ""
    tags += f'<meta property="og:site_name" content="{escape(site)}">'
    if licence_url:
        tags += f'<link rel="license" href="{escape(licence_url)}">'
    elif licence:
        tags += f'<a rel="license" hidden>{escape(licence)}</a>'
    head, body = (
        "".join(lxml.html.tostring(tag, encoding="unicode") for tag in root.xpath(path))
        for path in ("/html/head/*", "/html/*[not(self::head)]")
    )
    return f"<!doctype html><html><head>{tags}{head}</head>{body}</html>".encode()


def original_url(location: str, data: bytes) -> str | None:
    """The address that `standalone` noted, if the document is out of an archive."""
    found = _CANONICAL.match(data) if location.startswith(SCHEME) else None
    return unescape(found[1].decode()) if found else None


def _credit(root: "HtmlElement") -> "HtmlElement | None":
    """Kiwix ends a wiki's article with a line that links to the original, then to its licence."""
    for link in root.xpath(_LICENCE)[-1:]:
        box: HtmlElement = link.getparent()
        first = unquote(box.xpath("string(.//a/@href)"))
        after = box.xpath("following::text()[not(parent::script or parent::style)]")
        is_last = not "".join(after).strip()
        is_line = box.tag == "div" and len(box.text_content()) <= _LONGEST_CREDIT
        if is_last and is_line and ("/wiki/" in first or "oldid=" in first):
            return box
    return None

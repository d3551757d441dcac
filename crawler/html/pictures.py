"""Which of a page's images are its pictures, where each is, and what describes it."""

import re
from base64 import b64encode
from itertools import islice

from lxml import etree

from readladder.core.page import Picture, Role
from readladder.crawler.html.tree import Element, overwrite, settable
from readladder.crawler.urls import joined
from readladder.text.characters import tidy

_FILE = re.compile(r"\S+\.(?:png|jpe?g|gif|svg|webp|avif|tiff?)(?:\?\S*)?", re.IGNORECASE)
_NO_DESCRIPTION = re.compile(
    rf"{_FILE.pattern}|https?:\S+|(?:image|picture|photo|icon|logo|alt text)[ \d]*", re.IGNORECASE
)
_EMBLEM = re.compile(r"(?<![a-z])(?:logo|icon|avatar|emoji|spacer)s?(?![a-z])", re.IGNORECASE)
_CANDIDATE = re.compile(r"([^\s,]\S*)\s+(\d+(?:\.\d+)?)[wx]\s*(?:,|$)")
_PIXELS = re.compile(r"\s*(\d{1,5})(?:\.\d+)?(?:px)?\s*")
_ICON = 32  # CSS pixels, at most
_LONGEST_LINK = 2000
_MOST_DRAWINGS = 500


def picture_of(image: Element) -> Picture | None:
    """None for an icon or a tracking pixel. One with a description and no address is missing."""
    link = image.get("src", "").strip()
    if is_small(image) or not (link or description_of(image)):
        return None
    link = link if link.startswith("data:") else tidy(link)[:_LONGEST_LINK]
    role = Role.INSET if image.get("data-inset") else Role.FIGURE
    return Picture(link, _pixels(image, "width"), role, _credit(image)[:_LONGEST_LINK])


def description_of(image: Element) -> str:
    text = tidy(image.get("alt", ""))
    return "" if _NO_DESCRIPTION.fullmatch(text) else text


def is_small(image: Element) -> bool:
    stated = [side for name in ("width", "height") if (side := _pixels(image, name))]
    return bool(stated) and (max(stated) <= _ICON or min(stated) == 1)


def find_sources(root: Element, base: str) -> None:
    """Give each image the `src` that a browser would end up with, once its scripts have run."""
    for image in root.iter("img"):
        lazy = (value for key, value in image.items() if key.startswith("data-") and "src" in key)
        stated = [*lazy, image.get("data-original", ""), image.get("src", "")]
        offered = (image.get("data-srcset"), image.get("srcset"))
        sized = _CANDIDATE.findall(next(filter(None, offered), "")[: 5 * _LONGEST_LINK])
        link = next(
            (each.strip() for each in stated if each and not _CANDIDATE.search(each[:500])), ""
        )
        if sized and (not link or link.startswith("data:")):
            link = max(sized, key=lambda each: float(each[1]))[0]
        image.set("src", settable(joined(base, link) if base and link else link))


def remove_buttons(root: Element, has_site: bool) -> None:
    """Take out a site's emblems, and the images that only lead to its other pages."""
    for image in list(root.iter("img")):
        name = image.get("src", "")[-_LONGEST_LINK:].rpartition("/")[2]
        named = _EMBLEM.search(f"{image.get('class', '')} {image.get('id', '')} {name[:200]}")
        named = named or image.get("alt", "").lower().endswith("logo")
        link = _link_around(image)
        leads_away = has_site and link and not _FILE.fullmatch(link) and "File:" not in link
        if _figure_of(image) is None and leads_away:
            overwrite(image, " ")
        elif _figure_of(image) is None and named:
            image.attrib.update({"width": "1", "height": "1"})  # It may still stand for a word.


def write_drawings(root: Element) -> None:
    """An inline SVG becomes an image, which its title or its labels describe."""
    for drawing in root.xpath("//svg[not(ancestor::svg)]")[:_MOST_DRAWINGS]:
        labels = (" ".join(each.itertext()).strip() for each in drawing.iter("text"))
        alt = "; ".join(label for label in labels if re.search(r"[^\W\d]{2}", label))
        links = [v for e in drawing.iter("image") for k, v in e.items() if k.endswith("href")]
        sized = _pixels(drawing, "width") > 2 * _ICON and drawing.get("aria-hidden") != "true"
        if not (alt or links or sized or _figure_of(drawing) is not None):
            continue
        if len(drawing) == len(links) == 1:  # An e-book wraps a plate so.
            source = links[0]
        else:
            markup = etree.tostring(drawing, encoding="utf-8", with_tail=False)
            source = f"data:image/svg+xml;base64,{b64encode(markup).decode()}"
        alt = drawing.get("aria-label") or drawing.findtext("title") or alt
        # The element stays, since styles that hide it were matched with it.
        kept = {k: v for k, v in drawing.items() if k in ("width", "class", "style", "hidden")}
        overwrite(drawing)
        drawing.tag = "img"
        for name, value in (kept | {"alt": alt, "src": source}).items():
            drawing.set(name, settable(value))


def _pixels(image: Element, side: str) -> int:
    styled = re.search(rf"(?<![\w-]){side}:([^;]*)", image.get("style", ""))
    found = _PIXELS.fullmatch(styled[1] if styled else image.get(side, ""))
    return int(found[1]) if found else 0


def _link_around(image: Element) -> str:
    links = (each.get("href", "") for each in islice(image.iterancestors(), 4) if each.tag == "a")
    return tidy(next(links, ""))


def _figure_of(image: Element) -> Element | None:
    return next((each for each in islice(image.iterancestors(), 5) if each.tag == "figure"), None)


def _credit(image: Element) -> str:
    """A wiki links a picture to the page with its author and licence. Others link in a caption."""
    link = _link_around(image)
    enlarges = _FILE.fullmatch(link) and ":" not in link.rpartition("/")[2]
    if link.count("/") and not enlarges:
        return link
    figure = _figure_of(image)
    links = (
        [] if figure is None else figure.xpath("figcaption//a[starts-with(@href, 'http')]/@href")
    )
    return tidy(links[-1]) if links else ""

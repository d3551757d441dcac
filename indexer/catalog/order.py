"""The order in which a source has its pages: a document's parts, and numbered files or rows."""

import re
from collections import defaultdict
from collections.abc import Mapping
from pathlib import PurePosixPath

import numpy as np

from readladder.core.arrays import Array
from readladder.indexer.catalog.pages import Catalog

_NUMBER = re.compile(r"(\d{1,18})")
_NUMBERED = re.compile(r"\d+(?:\.\d+)*\b")
_CHAPTER = re.compile(r"\d{1,3}(?!\d)")  # not a year


def source_order(catalog: Catalog, parts: Mapping[str, int]) -> Array:
    """Two rows: each page's *course*, which is its book, site or folder, and its place in that.

    `parts` has, by id, the place of each page that is a part of a document. Other pages go by the
    numbers in their titles or else their ids, which may be no order at all.
    """
    courses = defaultdict(list)
    for number in range(len(catalog)):
        head = catalog.head(number)
        part, numbered = parts.get(head.id, 0), _NUMBERED.match(head.title)
        whole = head.id.rpartition("#")[0] if part else ""
        course = whole or head.source or str(PurePosixPath(head.path or "").parent)
        place = part, _natural(numbered[0] if numbered else ""), _natural(head.path or head.id)
        courses[course].append((place, number))
    order = np.zeros((2, len(catalog)), np.int32)
    for code, course in enumerate(sorted(courses)):
        pages = [number for _, number in sorted(courses[course])]
        order[0, pages], order[1, pages] = code, np.arange(len(pages))
    return order


def in_books(catalog: Catalog, parts: Mapping[str, int], courses: Array, taught: Array) -> Array:
    """Each page's course if that is read in order, and otherwise -1.

    It is if it is `taught` in order, or if most of its pages are a document's parts or numbered.
    """
    heads = map(catalog.head, range(len(catalog)))
    ordered = [
        head.id in parts
        or any(map(_CHAPTER.match, (head.title, PurePosixPath(head.path or "").name)))
        for head in heads
    ]
    mostly = 2 * np.bincount(courses, ordered) > np.bincount(courses)
    return np.where(taught | mostly[courses], courses, -1)


def _natural(name: str) -> list[str]:
    """A key by which "lesson 2" comes before "lesson 10"."""
    return [each.zfill(18) if each.isdecimal() else each for each in _NUMBER.split(name.lower())]

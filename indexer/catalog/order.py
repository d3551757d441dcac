"""The order in which each source has its pages."""

import re
from collections import defaultdict
from collections.abc import Mapping
from pathlib import PurePosixPath

import numpy as np

from readladder.core.arrays import Array
from readladder.indexer.catalog.pages import Catalog
from readladder.indexer.store.places import Place

_NUMBER = re.compile(r"(\d{1,18})")
_NUMBERED = re.compile(r"(?:[^\W\d]+[ _-]?)?\d{1,3}(?:\.\d+)*(?![^\W_])")  # "Lesson 3", "2.1"


def source_order(catalog: Catalog, stated: Mapping[str, Place]) -> Array:
    """Three rows: each page's *course*, its place in that, and whether an author meant the order.

    A course is a book, a site or a folder. Pages whose place is not `stated` go by the numbers in
    their titles or else by their names, which may be no order at all.
    """
    courses = defaultdict(list)
    for number in range(len(catalog)):
        head = catalog.head(number)
        path = PurePosixPath(head.path or head.url or head.id)
        titled, named = _NUMBERED.match(head.title), _NUMBERED.match(path.name)
        folder = Place(head.source or str(path.parent), 0, bool(named or titled))
        course, place, meant = stated.get(head.id, folder)
        name = titled[0] if titled and not named else str(path)
        courses[course].append((place, _natural(name), number, meant))
    order = np.zeros((3, len(catalog)), np.int32)
    for code, course in enumerate(sorted(courses)):
        *_, pages, numbered = map(list, zip(*sorted(courses[course]), strict=True))
        order[0, pages], order[1, pages] = code, np.arange(len(pages))
        order[2, pages] = np.mean(numbered) > 0.5
    return order


def _natural(name: str) -> list[str]:
    """A key by which "lesson 2" comes before "lesson 10"."""
    return [each.zfill(18) if each.isdecimal() else each for each in _NUMBER.split(name.lower())]

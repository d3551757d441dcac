"""A build's graph of pages and concepts, as a reader sees it. `layout.py` writes it."""

import math
from bisect import bisect_left
from dataclasses import dataclass, replace
from difflib import get_close_matches
from functools import cached_property
from pathlib import Path
from typing import Literal, NamedTuple
from unicodedata import normalize

import numpy as np

from readladder.core.arrays import Array, Arrays, Strings, map_arrays
from readladder.core.errors import BadInput, NotFound
from readladder.core.messages import message
from readladder.core.scale import EASIEST, HARDEST, histogram, reported, steps
from readladder.ranker.levels.table import Levels
from readladder.ranker.results import ConceptSummary
from readladder.text.words import name_key, name_keys

Sort = Literal["easiest", "hardest", "name", "pages"]
SORTS: tuple[Sort, ...] = ("easiest", "hardest", "name", "pages")
NAME_SEPARATOR = "\x1f"  # between a concept's name and its aliases
PROFILE = "profile_"  # before the names of the arrays that tell senses apart
_LONGEST_NAME = 200  # characters


class Listing(NamedTuple):
    total: int  # concepts that pass the filter, before paging
    concepts: tuple[ConceptSummary, ...]


def folded(name: str) -> str:
    """A name as it is looked up, whatever its letter case and spacing."""
    return " ".join(normalize("NFKC", name).casefold().replace("’", "'").split())


@dataclass(frozen=True)
class ConceptGraph:
    levels: Levels
    page_counts: Array  # for each concept, the pages that mention it
    topicality: Array
    distinct: Array  # false for a concept that is only another spelling of a listed one
    language: str
    _arrays: Arrays
    _names: Strings
    _lookup: Strings  # every folded name and alias, sorted
    _shown: Array | None = None  # for each page, if some have been hidden since the build

    @classmethod
    def open(cls, folder: Path, levels: Levels, language: str = "en") -> "ConceptGraph":
        arrays = map_arrays(folder)
        return cls(
            levels, arrays["page_counts"], arrays["topicality"],
            arrays["distinct"], language, arrays,
            Strings(arrays, "names"), Strings(arrays, "lookup"),
        )  # fmt: skip

    def showing(self, shown: Array) -> "ConceptGraph":
        """The graph with only the pages for which `shown` is true."""
        kept = np.flatnonzero(shown[self._arrays["concept_pages"]])
        counts = np.diff(kept.searchsorted(self._arrays["concept_bounds"]))
        return replace(self, page_counts=counts, _shown=shown)

    def __len__(self) -> int:
        return len(self.page_counts)

    @property
    def terms(self) -> Array:
        """Whether each concept is on the ladder: it has pages, and is no mere everyday word."""
        return self._arrays["terms"]

    @cached_property
    def profiles(self) -> Arrays:
        """What tells whether a text from outside uses a name in its concept's sense."""
        names = (name for name in self._arrays if name.startswith(PROFILE))
        return {name.removeprefix(PROFILE): self._arrays[name] for name in names}

    def sections_of(self, concept: int) -> Array:
        """The numbers of the sections that use a concept in its sense, ascending."""
        return self._arrays["sections"][slice(*self._arrays["section_bounds"][concept:][:2])]

    def uses(self, concept: int, section: int) -> bool:
        return section in self.sections_of(concept)

    def given(self, concept: int, needed: bool) -> list[int]:
        """The concepts that the operator has set as this one's prerequisites, or has removed."""
        rows = self._arrays["given"]
        return list(rows[(rows[:, 0] == concept) & (rows[:, 2] == needed), 1].tolist())

    def given_names(self, name: str) -> list[list[str]]:
        """The names of this concept's prerequisites that the operator has set, and has removed."""
        both = (self.given(self.number(name), needed) for needed in (True, False))
        return [[self.summary(each).concept for each in numbers] for numbers in both]

    def given_before(self, concept: int) -> list[int]:
        """The concepts for which the operator has set this one as a prerequisite."""
        rows = self._arrays["given"]
        return list(rows[(rows[:, 1] == concept) & (rows[:, 2] == 1), 0].tolist())

    def summary(self, number: int) -> ConceptSummary:
        name, *aliases = self._names[number].split(NAME_SEPARATOR)
        return ConceptSummary(
            concept=name,
            level=reported(self.levels.of_concepts.item(number)),
            pages=self.page_counts.item(number),
            aliases=tuple(aliases),
            pinned=bool(self.levels.pinned_concepts[number]),
        )

    def name(self, number: int) -> str:
        return self._names[number].partition(NAME_SEPARATOR)[0]

    def number(self, name: str) -> int:
        """The concept with this name or alias, in any letter case or inflection."""
        wanted = folded(name)
        place = bisect_left(self._lookup, wanted)
        if place == len(self._lookup) or self._lookup[place] != wanted:
            place = self._inflected(wanted[:_LONGEST_NAME])
        return int(self._arrays["lookup_concepts"][place])

    def summaries(
        self,
        text: str = "",
        sort: str = "easiest",
        lowest: int = EASIEST,
        highest: int = HARDEST,
        offset: int = 0,
        limit: int | None = None,
        unmet: bool = True,
    ) -> Listing:
        """The concepts with `text` in a name, at the steps from `lowest` to `highest`.

        A concept with no level comes last by level, and is left out once the steps are narrowed.
        Those that no page mentions are listed only with `unmet`.
        """
        if sort not in SORTS:
            raise BadInput(f"Concepts can't be sorted by {sort!r}: use {', '.join(SORTS)}.")
        kept = self._containing(folded(text)) & (unmet | (self.page_counts > 0))
        if lowest > EASIEST or highest < HARDEST:
            at = steps(self.levels.of_concepts)
            kept &= (at >= max(lowest, EASIEST)) & (at <= highest)
        order = self._arrays[f"by_{sort}"]
        order = order[kept[order]]
        return Listing(len(order), tuple(map(self.summary, order[offset:][:limit].tolist())))

    def unmentioned(self) -> tuple[str, ...]:
        """The names of the concepts that no page mentions, in alphabetical order."""
        order = self._arrays["by_name"]
        numbers = order[self.page_counts[order] == 0].tolist()
        return tuple(map(self.name, numbers))

    def histogram(self, text: str = "") -> tuple[int, ...]:
        """How many of the concepts with `text` in a name stand at each of the seven steps."""
        return tuple(histogram(self.levels.of_concepts[self._containing(folded(text))])[EASIEST:])

    def of_page(self, page: int) -> Array:
        """The numbers of a page's concepts that are `terms`, hardest first."""
        bounds = self._arrays["page_bounds"]
        return self._arrays["page_concepts"][bounds[page] : bounds[page + 1]]

    def hardest(
        self, page: int, above: float = -math.inf, limit: int = 5
    ) -> tuple[ConceptSummary, ...]:
        """A page's hardest concepts, of those whose level is over `above`."""
        level = self.levels.of_concepts.item
        first = self.of_page(page)[:limit].tolist()
        return tuple(self.summary(number) for number in first if level(number) > above)

    def pages_of(self, concept: int) -> tuple[Array, Array]:
        """The numbers of a concept's pages, ascending, and each one's `treatment` of it."""
        edges = slice(*self._arrays["concept_bounds"][concept : concept + 2])
        pages = self._arrays["concept_pages"][edges]
        kept = slice(None) if self._shown is None else self._shown[pages]
        return pages[kept], self._arrays["concept_treatments"][edges][kept]

    def edges_of(self, pages: Array) -> tuple[Array, Array, Array]:
        """The edges of these pages: each one's place in `pages`, concept and `treatment`."""
        bounds = self._arrays["page_bounds"]
        sizes = bounds[pages + 1] - bounds[pages]
        edges = np.arange(sizes.sum()) + np.repeat(bounds[pages + 1] - sizes.cumsum(), sizes)
        places = np.repeat(np.arange(len(pages)), sizes)
        return places, self._arrays["page_concepts"][edges], self._arrays["page_treatments"][edges]

    def _inflected(self, wanted: str) -> int:
        """The place in the lookup of a name that is counted as this one."""
        first, end = (bisect_left(self._lookup, wanted[:1] + last) for last in ("", "\U0010ffff"))
        alike, key = self._lookup[first:end], name_key(wanted, self.language)
        for place, name in enumerate(alike, first):
            if key and key in name_keys(name, self.language):
                return place
        nearest = get_close_matches(wanted, alike, 1, 0.75)
        if nearest:
            raise NotFound(
                message(
                    "There is no concept %(name)s in this domain: the nearest is %(nearest)s.",
                    name=repr(wanted),
                    nearest=repr(nearest[0]),
                )
            )
        raise NotFound(
            message(
                "There is no concept %(name)s in this domain: pick one from its list.",
                name=repr(wanted),
            )
        )

    def _containing(self, text: str) -> Array:
        if not text:
            return np.ones(len(self), bool)
        found = np.zeros(len(self), bool)
        key = name_key(text, self.language) or text  # "triangles" finds "right triangle"
        has = [text in name or f" {key} " in keys for name, keys in self._searched_names]
        found[self._arrays["lookup_concepts"][np.array(has, bool)]] = True
        return found

    @cached_property
    def _searched_names(self) -> list[tuple[str, str]]:
        return [(name, f" {name_key(name, self.language)} ") for name in self._lookup]

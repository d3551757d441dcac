"""The concepts to learn before one, and a path up to it.

A prerequisite is named where the concept is explained: in a definition, or in the first sentences
about it. It is taught here itself, and it comes earlier: in the order of the sources that teach
both or, where none does, on the ladder.
"""

from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from readladder.core.scale import step
from readladder.ranker.answers.definitions import definitions_by_step, quoted
from readladder.ranker.build import Build
from readladder.ranker.explanations.courses import places_in_courses
from readladder.ranker.graph.neighbours import explaining_cooccurrence
from readladder.text.sentences import sentence_starts

_INTRODUCTIONS, _SENTENCES = 4, 6  # that are read of a concept, and of each
_IN_DEFINITION = 3  # sentences, which a definition is worth
_FIRM = 3  # sentences, from which one step alone is a path
_CLOSE = 1.5  # company, with which one sentence is enough
_WEAKEST = 0.3  # of the weight of the concept's strongest prerequisite
_HARDER = 0.5  # levels, by which a prerequisite may stand above its concept
_EASIER = 0.25  # levels, by which one that no definition names must stand below it
_SPREAD = 0.6  # pages that such a one must have, for each of the concept's
_BELOW = 3  # levels under a concept, from which a path starts for a reader of unknown level
_STOPS = 5


class Need(NamedTuple):
    weight: float
    concept: int
    sentences: int  # that name it where the other concept is explained


class Stop(NamedTuple):
    concept: int
    section: int | None  # the one to read; a concept that the operator has set may have none


class Routes:
    """Works out prerequisites for one request, each concept's once."""

    def __init__(self, build: Build) -> None:
        self._build, self._levels = build, build.graph.levels.of_concepts
        self._needs: dict[int, list[Need]] = {}

    def learn_first(self, concept: int, limit: int = 6) -> list[int]:
        """What the operator has set, then the concepts that this one's explanations rely on."""
        given = self._build.graph.given(concept, needed=True)
        found = (each.concept for each in self.needs(concept) if each.concept not in given)
        return [*given, *islice(found, max(limit - len(given), 0))]

    def path_to(self, concept: int, level: float | None = None) -> list[Stop]:
        """A short course up to a concept, from the step below the reader's.

        It grows from the concept's firmest needs to theirs, as long as these are still common
        on the concept's own pages: a chain that is free to leave those soon changes subject.
        """
        graph, own = self._build.graph, self._levels[concept]
        floor = min(step(level), own) - 1.5 if level else own - _BELOW
        company = explaining_cooccurrence(graph, concept)
        before: dict[int, list[int]] = defaultdict(list)
        chosen, firm = [concept], False
        for later in chosen:  # which grows
            given = graph.given(later, needed=True)
            needs = [x for x in self.needs(later) if self._levels[x.concept] >= floor]
            if later == concept:
                needs = needs[:3]
                firm = any(x.sentences >= _FIRM and company.ties[x.concept] for x in needs)
                firm = firm or bool(given)
            else:
                needs = [x for x in needs if x.sentences > 1 and company.ties[x.concept]][:2]
            struck = graph.given(concept, needed=False)
            for first in *given, *(each.concept for each in needs if each.concept not in struck):
                if first not in chosen and (first in given or len(chosen) <= _STOPS):
                    if first not in given and not self._comes_before(first, concept):
                        continue
                    chosen.append(first)
                if first in chosen[1:]:
                    before[later].append(first)
        stops = self._in_order(chosen[1:], before) if firm or chosen[2:] else []
        return [Stop(each, self.section_for(each, concept, level)) for each in stops]

    def section_for(self, concept: int, goal: int, level: float | None) -> int | None:
        """The section that introduces a concept best for a reader who is on the way to `goal`."""
        build, found = self._build, self._introductions(concept)
        page_of, source_of = build.catalog.page_of, build.catalog.source_of
        wanted = np.nan_to_num(min(level or np.inf, self._levels[goal]))
        sources = source_of[page_of[self._introductions(goal)[:_INTRODUCTIONS]]]

        def cost(place: int) -> float:
            page = page_of[found[place]]
            off = abs(build.levels.level[page] - wanted)
            return float(place / 2 + off + (source_of[page] not in sources))

        return found[min(range(len(found)), key=cost)] if found else None

    def needs(self, concept: int) -> list[Need]:
        """What this concept relies on, the most first."""
        if concept not in self._needs:
            graph, named = self._build.graph, self._named_with(concept)
            ties = explaining_cooccurrence(graph, concept).ties
            # What is named everywhere, as "number" is, leads up to nothing in particular.
            rarity = np.log1p(len(self._build.catalog) / np.maximum(graph.page_counts, 1))
            company = 1 + 2 * ties / max(ties.max(), 1e-9)
            barred = {concept, *graph.given(concept, needed=False), *graph.given_before(concept)}

            def is_needed(other: int, times: int) -> bool:
                """The order of a course vouches for more than the ladder's does."""
                if (
                    times < _FIRM
                    and graph.page_counts[other] < _SPREAD * graph.page_counts[concept]
                ):
                    return False
                if self._lead(other, concept) > 0:
                    return bool(times > 1 or company[other] >= _CLOSE)
                easier = self._levels[other] <= self._levels[concept] - _EASIER
                return times > 1 and sum([times >= _FIRM, easier, ties[other] > 0]) > 1

            found = [
                Need(float(times * rarity[other] * company[other]), other, times)
                for other, times in named.items()
                if other not in barred and graph.terms[other] and self._is_taught(other)
                if self._comes_before(other, concept) and is_needed(other, times)
            ]
            least = _WEAKEST * max(found).weight if found else 0
            self._needs[concept] = sorted((x for x in found if x.weight >= least), reverse=True)
        return self._needs[concept]

    def _named_with(self, concept: int) -> Counter[int]:
        """How many of the sentences that explain a concept name each other one in its sense."""
        build, named = self._build, Counter[int]()
        for quotation in definitions_by_step(build, concept).values():
            spans = build.lookups.matcher.spans(quoted(build, quotation).sentence)
            others = {each for _, _, each in spans if build.graph.uses(each, quotation.section)}
            named.update(dict.fromkeys(others, _IN_DEFINITION))
        for section in self._introductions(concept)[:_INTRODUCTIONS]:
            for others in islice(_sentences_naming(build, section, concept), _SENTENCES):
                named.update(each for each in others if build.graph.uses(each, section))
        return named

    def _is_taught(self, concept: int) -> bool:
        """Whether a section introduces it as a term. "Farmer" has pages, but none does that."""
        explanations = self._build.explanations
        return bool(explanations.arrays["taught"][concept] and self._introductions(concept))

    def _comes_before(self, first: int, later: int) -> bool:
        if not self._levels[first] <= self._levels[later] + _HARDER:
            return False
        lead = self._lead(first, later)
        return bool(lead > 0 if lead else self._levels[first] < self._levels[later])

    def _lead(self, first: int, later: int) -> int:
        """How many more courses introduce the one before the other than the other way round."""
        one, two = self._places(first), self._places(later)
        return sum((one[x] < two[x]) - (one[x] > two[x]) for x in one.keys() & two.keys())

    def _places(self, concept: int) -> dict[int, tuple[int, int]]:
        """Where each course introduces a concept."""
        sections, build = np.array(self._introductions(concept), int), self._build
        order = build.explanations.arrays["order"]
        return places_in_courses(order, build.catalog.page_of[sections], sections)

    def _in_order(self, concepts: list[int], before: dict[int, list[int]]) -> list[int]:
        """The earliest first, and each after those that it needs."""
        earlier = {x: sum(self._comes_before(y, x) for y in concepts) for x in concepts}
        ordered: list[int] = []
        seen = set()

        def visit(each: int) -> None:
            if each not in seen:
                seen.add(each)
                for first in sorted(before[each], key=earlier.__getitem__):
                    visit(first)
                ordered.append(each)

        for each in sorted(concepts, key=earlier.__getitem__):
            visit(each)
        return ordered

    def _introductions(self, concept: int) -> list[int]:
        build = self._build
        sections = build.explanations.introductions(concept)
        return [each for each in sections if build.steps[build.catalog.page_of[each]]]  # not hidden


def _sentences_naming(build: Build, section: int, concept: int) -> Iterator[set[int]]:
    """The concepts in each of a section's sentences that has this one."""
    for block in build.catalog.section(section)[1]:
        spans = build.lookups.matcher.spans(block.text)
        if any(number == concept for _, _, number in spans):
            starts = list(sentence_starts(block.text, build.manifest.language))
            named = defaultdict[int, set[int]](set)
            for start, _, number in spans:
                named[bisect(starts, start)].add(number)
            yield from (each for each in named.values() if concept in each)

"""The concepts to learn before one, and a path up to it.

A prerequisite is named where the concept is explained: in a definition, or in the first sentences
about it. Or it keeps the concept close company in a course. It is taught here itself, and it comes
earlier by the ladder, by the sources that teach both, and by being more general.
"""

from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from readladder.core.scale import step
from readladder.ranker.answers.definitions import (
    definitions_by_step,
    definitions_of,
    quoted,
    step_of,
)
from readladder.ranker.build import Build
from readladder.ranker.explanations.courses import places_in_courses
from readladder.ranker.graph.neighbours import explaining_cooccurrence, strongest
from readladder.ranker.levels.concept_levels import SHORT_COURSE
from readladder.text.roles import Role
from readladder.text.sentences import sentence_starts

_INTRODUCTIONS, _SENTENCES = 4, 6  # that are read of a concept, and of each
_IN_DEFINITION = 3  # sentences, which a definition is worth
_FIRM = 3  # sentences, beyond which more tell no more
_NEIGHBOURS = 6  # that may be needed though no sentence names them
_CLOSE = 0.6  # of the strongest tie, which such a one must have. Sentences make up for less.
_KNOWN = 5  # pages; with fewer, a concept's neighbours are just its page's other terms
_WEAKEST = 0.3  # of the weight of the concept's strongest prerequisite
_HARDER = 0.5  # levels, by which a prerequisite may stand above its concept
_GENERAL = 0.5  # levels, which e times as many pages are worth; so is a course's order
_SPREAD = 0.6  # pages that one outside a course must have, for each of the concept's
_BELOW = 3  # levels under a concept, down to which it grows for a reader of unknown level
_STOPS = 5


class Need(NamedTuple):
    weight: float
    concept: int
    firm: bool  # whether it is a path by itself


class Stop(NamedTuple):
    concept: int
    section: int | None  # the one to read; a concept that the operator has set may have none


class Routes:
    """Works out prerequisites for one request, each concept's once."""

    def __init__(self, build: Build) -> None:
        self._build, self._levels = build, build.graph.levels.of_concepts
        self._needs: dict[int, list[Need]] = {}
        self._defining: dict[int, Counter[int]] = {}
        self._placed: dict[int, dict[int, tuple[int, int]]] = {}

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
        floor = min(step(level), own) - 1.5 if level else -np.inf
        ties, struck = explaining_cooccurrence(graph, concept).ties, graph.given(concept, False)

        def fits(need: Need, later: int) -> bool:
            first = need.concept
            if first in struck or self._levels[first] < floor:
                return False
            is_near = level or self._levels[first] >= own - _BELOW
            if self._is_built_on(later, first) and self._lead(first, concept) >= 0:
                return bool(is_near or later == concept)
            keeps_to_subject = need.firm and ties[first] and is_near
            return later == concept or bool(keeps_to_subject and self._comes_before(first, concept))

        before: dict[int, list[int]] = defaultdict(list)
        chosen = [concept]
        for later in chosen:  # which grows
            given = graph.given(later, needed=True)
            found = [each.concept for each in self.needs(later) if fits(each, later)]
            for first in *given, *found[: 3 if later == concept else 2]:
                if first not in chosen and (first in given or len(chosen) <= _STOPS):
                    chosen.append(first)
                if first in chosen[1:]:
                    before[later].append(first)
        firm = [x.concept for x in self.needs(concept) if x.firm]
        firm = [x for x in firm if ties[x] or self._is_built_on(concept, x)]
        is_path = chosen[2:] or set(chosen) & {*firm, *graph.given(concept, needed=True)}
        stops = self._in_order(chosen[1:], before) if is_path else []
        return [Stop(each, self.section_for(each, concept, level)) for each in stops]

    def section_for(self, concept: int, goal: int, level: float | None) -> int | None:
        """The section that introduces a concept best for a reader who is on the way to `goal`."""
        build, own = self._build, self._introductions(goal)[:_INTRODUCTIONS]
        defining = [each.section for each in definitions_of(build, concept)]
        found = [*dict.fromkeys([*defining, *self._introductions(concept)])]
        page_of, source_of = build.catalog.page_of, build.catalog.source_of
        wanted = np.nan_to_num(min(level or np.inf, self._levels[goal]))
        sources, goals = source_of[page_of[own]], self._places(goal)

        def cost(rank: int) -> float:
            section, page = found[rank], page_of[found[rank]]
            course, place = build.explanations.arrays["order"][:, page].tolist()
            is_late = (place, section) >= goals.get(course, (np.inf, 0))
            is_aside = build.explanations.roles[section] != Role.EXPLANATION
            faults = 2 * is_late + 2 * is_aside + (section not in defining)
            off = abs(build.levels.level[page] - wanted)
            return float(rank / 2 + off + faults + (source_of[page] not in sources))

        return found[min(range(len(found)), key=cost)] if found else None

    def needs(self, concept: int) -> list[Need]:
        """What this concept relies on, the most first."""
        if concept not in self._needs:
            graph, named = self._build.graph, self._named_with(concept)
            named.update(defining := self._in_definitions(concept))
            ties = explaining_cooccurrence(graph, concept).ties
            # What is named everywhere, as "number" is, leads up to nothing in particular.
            rarity = np.log1p(len(self._build.catalog) / np.maximum(graph.page_counts, 1))
            closeness = ties / max(ties.max(), 1e-9)
            is_lone_name = _is_lone_name(graph.name(concept)) and self._build.manifest.extracted
            barred = {concept, *graph.given(concept, needed=False), *graph.given_before(concept)}

            def is_firm(other: int, times: int) -> bool:
                """Its examples, such as "oxygen", are named often too, but are not close to it."""
                if _is_lone_name(graph.name(other)):
                    return False
                return bool(other in defining or (times > 1 and closeness[other] >= _CLOSE))

            def is_needed(other: int, times: int) -> bool:
                """The order of a course vouches for more than the ladder's does."""
                if is_lone_name or is_firm(other, times):
                    return not is_lone_name
                if self._lead(other, concept) > 0 and (times > 1 or is_known):
                    return bool(closeness[other] * (1 + min(times, _FIRM)) >= _CLOSE)
                is_spread = graph.page_counts[other] >= _SPREAD * graph.page_counts[concept]
                return bool(is_spread and times > 1 and closeness[other] * (1 + _FIRM) >= _CLOSE)

            is_known = graph.page_counts[concept] >= _KNOWN
            named.update(dict.fromkeys(strongest(closeness, _NEIGHBOURS), 0))
            weights = rarity * (1 + 2 * closeness)
            found = [
                Need(float((times + 0.5) * weights[other]), other, is_firm(other, times))
                for other, times in named.items()
                if other not in barred and graph.terms[other] and self._is_taught(other, concept)
                if self._comes_before(other, concept) and is_needed(other, times)
            ]
            least = _WEAKEST * max(found).weight if found else 0
            self._needs[concept] = sorted((x for x in found if x.weight >= least), reverse=True)
        return self._needs[concept]

    def _in_definitions(self, concept: int) -> Counter[int]:
        if concept in self._defining:
            return self._defining[concept]
        build, named = self._build, self._defining.setdefault(concept, Counter())
        for quotation in definitions_by_step(build, concept).values():
            spans = build.lookups.matcher.spans(quoted(build, quotation).sentence)
            others = {each for _, _, each in spans if build.graph.uses(each, quotation.section)}
            named.update(dict.fromkeys(others, _IN_DEFINITION))
        return named

    def _named_with(self, concept: int) -> Counter[int]:
        """How many of the sentences that explain a concept name each other one in its sense."""
        build, named = self._build, Counter[int]()
        words = build.graph.name(concept).split()
        for part in words[1:], words[:-1]:  # "prime number theorem"
            spans = build.lookups.matcher.spans(" ".join(part))
            named.update({each: 2 for _, _, each in spans})
        using = (x for x in build.graph.sections_of(concept).tolist() if step_of(build, x))
        for section in islice(self._introductions(concept) or using, _INTRODUCTIONS):
            for others in islice(_sentences_naming(build, section, concept), _SENTENCES):
                named.update(each for each in others if build.graph.uses(each, section))
        return named

    def _is_taught(self, concept: int, later: int) -> bool:
        """Whether a section introduces it as a term. "Farmer" has pages, but none does that.

        A short course may define a term only once, and that be missed. Its use in defining will do.
        """
        build = self._build
        is_term = not build.manifest.extracted or build.explanations.arrays["taught"][concept]
        if len(build.catalog) <= SHORT_COURSE:
            is_term = is_term or self._is_built_on(later, concept)
        return bool(is_term and self._introductions(concept))

    def _is_built_on(self, later: int, first: int) -> bool:
        """Whether its definition names the other, which their course has taught by then."""
        if first not in self._in_definitions(later):
            return False
        if lead := self._lead(first, later):
            return lead > 0
        return self._share_course(first, later) and later not in self._in_definitions(first)

    def _share_course(self, one: int, other: int) -> bool:
        return not self._places(one).keys().isdisjoint(self._places(other))

    def _comes_before(self, first: int, later: int) -> bool:
        if self._is_built_on(later, first) or self._is_built_on(first, later):
            return self._is_built_on(later, first)
        is_known_not_to = self._share_course(first, later) and self._lead(first, later) <= 0
        easy_enough = self._levels[first] <= self._levels[later] + _HARDER * (not is_known_not_to)
        return bool(easy_enough and self._precedence(first, later) > 0)

    def _precedence(self, first: int, later: int) -> float:
        """How much the ladder, the courses and their numbers of pages say that `first` is so."""
        pages = np.log1p(self._build.graph.page_counts[[first, later]])
        others = pages[0] - pages[1] + np.sign(self._lead(first, later))
        return float(self._levels[later] - self._levels[first] + _GENERAL * others)

    def _lead(self, first: int, later: int) -> int:
        """How many more courses introduce the one before the other than the other way round."""
        one, two = self._places(first), self._places(later)
        return sum((one[x] < two[x]) - (one[x] > two[x]) for x in one.keys() & two.keys())

    def _places(self, concept: int) -> dict[int, tuple[int, int]]:
        """Where each course introduces a concept."""
        if concept not in self._placed:
            sections, build = np.array(self._introductions(concept), int), self._build
            order, pages = build.explanations.arrays["order"], build.catalog.page_of[sections]
            self._placed[concept] = places_in_courses(order, pages, sections)
        return self._placed[concept]

    def _in_order(self, concepts: list[int], before: dict[int, list[int]]) -> list[int]:
        """The earliest first, and each after those that it needs."""
        earlier = {x: sum(self._precedence(y, x) > 0 for y in concepts) for x in concepts}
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
        sections = self._build.explanations.introductions(concept)
        return [each for each in sections if step_of(self._build, each)]


def _is_lone_name(name: str) -> bool:
    """A country or a person is where things happen. It is hardly learnt in steps, nor is it one."""
    return name.istitle() and " " not in name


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

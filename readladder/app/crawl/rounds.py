"""A seeding's rounds: search, fetch, filter, and perhaps grow the list.

A run that is resumed starts from the top, and finds most of its work in the store already. Every
choice is made in the list's order from stored answers, so timing has no part in the result.
"""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import chain, count
from typing import NamedTuple

from readladder.app.builds.building import publish
from readladder.app.crawl.off_subject import Finds, evenly, filter_off_subject
from readladder.app.crawl.pacing import Pacer
from readladder.app.crawl.searches import ProviderSearches
from readladder.app.crawl.visits import Visits
from readladder.app.storage.writer import Writer
from readladder.core.concept import Concept
from readladder.crawler.outcome import Outcome
from readladder.crawler.seeding.ending import Cause, Shortfall
from readladder.indexer.concepts import growth

_FIRST_BATCH, _LARGEST_BATCH = 10, 160  # concepts searched for before their first pages are fetched


class _Result(NamedTuple):
    rank: int
    concept: str
    url: str


@dataclass
class Rounds:
    writer: Writer
    searches: ProviderSearches
    visits: Visits
    listed: Sequence[Concept]
    keep_list: bool
    grown: list[Concept] = field(default_factory=list)
    searched: set[Concept] = field(default_factory=set)
    _taken: dict[str, dict[str, int]] = field(default_factory=dict)  # results within the budget
    _ends: dict[str, str] = field(default_factory=dict)  # where each of them led
    _cut_short: bool = False
    _pacer: Pacer = field(init=False)

    def __post_init__(self) -> None:
        self._pacer = Pacer(self._publish_early, self.writer.settings.crawl.publish_after)

    def run(self, rounds: int, budget: int) -> None:
        """Each round may use its share of the budget, and what earlier rounds left of theirs."""
        store = self.writer.store
        self._fetch(self.listed, max(1, budget // (rounds + 1)))
        for number in range(1, rounds + 1):
            if not (concepts := self._new_concepts()):
                break
            self.grown += concepts
            self.searches.own_hints |= concepts
            so_far = [*self.listed, *self.grown]
            if store.concepts()[: len(so_far)] != so_far:  # An earlier run may have come further.
                store.set_concepts(so_far)
            self._fetch(list(concepts), budget * (number + 1) // (rounds + 1))
        if rounds:
            store.set_concepts([*self.listed, *self.grown])
        if rounds and self._cut_short:
            self._cut_short = False
            self._fetch([*self.listed, *self.grown], budget)

    def _fetch(self, concepts: Sequence[Concept], budget: int) -> None:
        """Every concept's first results, and only then the rest, rank by rank."""
        done, progress = 0, self.writer.progress
        share = max(1, (budget - len(self._taken)) // len(concepts))
        for batch in _batches(concepts):
            tell = partial(self._tell_firsts, count(1), done, len(concepts))
            for _ in self.searches.ask(batch):
                tell()
            self.searched.update(batch)
            firsts = (self._firsts(each, turn)[:share] for turn, each in enumerate(batch, done))
            self._visit(self._take(chain.from_iterable(firsts), budget), tell)
            done += len(batch)
            if len(self._taken) >= budget:
                break
        rest = self._take(chain.from_iterable(map(self._results, concepts[:done])), budget)
        self._visit(rest, lambda: progress("Fetching pages", len(self._ends), len(self._taken)))
        self._cut_short |= done < len(concepts)
        self._settle()

    def _tell_firsts(self, steps: Iterator[int], done: int, total: int) -> None:
        """A concept takes two steps with each provider: a search and a page."""
        done += next(steps) // (2 * len(self.searches.providers))
        self.writer.progress("Finding each concept's first pages", done, total)

    def _results(self, concept: Concept) -> list[_Result]:
        return [
            _Result(rank, concept.name, url)
            for provider in self.searches.providers
            for rank, url in enumerate(self.searches.results(provider, concept) or (), 1)
        ]

    def _firsts(self, concept: Concept, turn: int) -> list[_Result]:
        """Each provider's first result, rotated so that a small budget still mixes them."""
        firsts = deque(result for result in self._results(concept) if result.rank == 1)
        firsts.rotate(-turn)
        return list(firsts)

    def _take(self, results: Iterable[_Result], budget: int) -> list[str]:
        """The new URLs among the results, best ranks first, as far as the budget allows."""
        new = []
        for rank, name, url in sorted(results, key=lambda result: result.rank):
            if url not in self._taken:
                if len(self._taken) >= budget:
                    self._cut_short = True
                    continue
                new.append(url)
            self._taken.setdefault(url, {}).setdefault(name, rank)
        return new

    def _visit(self, urls: list[str], tell: Callable[[], None]) -> None:
        def on_end(start: str, end: str) -> None:
            self._ends[start] = end
            tell()
            self._pacer.tick()

        self.visits.visit(urls, on_end)

    def _finds(self) -> Finds:
        finds: dict[str, dict[str, int]] = {}
        for url, ranks in self._taken.items():
            if url in self._ends:
                found = finds.setdefault(self._ends[url], {})
                for name, rank in ranks.items():
                    found[name] = min(rank, found.get(name, rank))
        return finds

    def _settle(self) -> None:
        finds = self._finds()
        with self.writer.store.transaction():
            for url, ranks in finds.items():
                self.visits.pages.rank(url, ranks)
            if self.keep_list:
                self._filter_beside_earlier(finds)
            else:
                filter_off_subject(self.writer, finds, self.listed)

    def _filter_beside_earlier(self, finds: Finds) -> None:
        """Filter the new results, learning the subject from the earlier ones too."""
        frontier = self.visits.frontier
        earlier = {url: found for url in frontier.visited() if (found := frontier.found_by(url))}
        listed = [*self.writer.store.concepts(), *self.listed]
        filter_off_subject(self.writer, {**earlier, **finds}, listed, judged=finds)

    def _publish_early(self) -> None:
        self._settle()
        if self.writer.store.page_count():
            publish(self.writer, encode=False)

    def _new_concepts(self) -> dict[Concept, str]:
        store = self.writer.store
        kept = [min(ids) for url in self._finds() if (ids := store.ids_from(url))]
        pages = [record.page() for record in store.page_records(evenly(kept, growth.MAX_PAGES))]
        limit = self.writer.settings.crawl.concepts_per_round
        return growth.new_concepts(pages, self.listed, self.grown, self.writer.language, limit)

    def outcomes(self) -> list[Outcome]:
        """How each result ended, once its redirects were followed."""
        return [*filter(None, map(self.writer.store.outcome, self._finds()))]

    def shortfalls(self) -> Iterator[Shortfall]:
        searches = self.searches
        for provider in searches.providers:
            if missing := sum(searches.results(provider, each) is None for each in self.searched):
                name = provider.name
                yield Shortfall.of_provider(name, searches.failures[name], missing)
        if self._cut_short:
            yield Shortfall(Cause.BUDGET_SPENT, len(set(self.listed) - self.searched))
        if failed := sum(outcome.reason.transient for outcome in self.outcomes()):
            yield Shortfall(Cause.PAGES_FAILED, failed)


def _batches(concepts: Sequence[Concept]) -> Iterator[Sequence[Concept]]:
    """Small at first, so that there soon are pages to publish."""
    start, size = 0, _FIRST_BATCH
    while start < len(concepts):
        yield concepts[start : start + size]
        start, size = start + size, min(2 * size, _LARGEST_BATCH)

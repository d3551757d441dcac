"""From a concept list to a searchable domain: search, fetch, filter, and perhaps grow the list.

A run that is resumed starts from the top, and finds most of its work in the store already. Every
choice is made in the list's order from stored answers, so timing has no part in the result.
"""

from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain, count
from typing import NamedTuple

from readladder.app.building import publish
from readladder.app.crawl import growth
from readladder.app.crawl.contact import remember, remembered
from readladder.app.crawl.off_subject import Finds, evenly, filter_off_subject
from readladder.app.crawl.pacing import Pacer
from readladder.app.crawl.plan import SeedPlan, completed, needs_contact
from readladder.app.crawl.searches import ProviderSearches
from readladder.app.crawl.visits import Visits, keep_named, session_for
from readladder.app.domain.writer import Writer
from readladder.app.report import Report, cure_for, report
from readladder.core.concept import Concept
from readladder.core.errors import BadInput, Unavailable
from readladder.crawler.fetch.transport import Network
from readladder.crawler.providers.interface import Provider
from readladder.crawler.providers.mediawiki import MediaWiki
from readladder.crawler.providers.searxng import SearXNG

_FIRST_BATCH, _LARGEST_BATCH = 10, 160  # concepts searched for before their first pages are fetched


def seed(
    writer: Writer,
    plan: SeedPlan,
    started: Callable[[], None] = lambda: None,
    network: Network | None = None,
) -> Report:
    """Carry out the plan, and publish. Nothing changes until a provider answers: then `started`."""
    plan = completed(plan, writer.settings, writer.language)
    assert plan.per_concept and plan.budget
    if needs_contact(plan) and not remembered(writer.home):
        raise BadInput(
            "Wikimedia's wikis need your email address or web page: give it with --contact."
        )
    if plan.contact:
        remember(writer.home, plan.contact)
    with session_for(writer, plan.providers, plan.contact, network) as session:
        visits = Visits(writer, session)
        providers = _providers(plan, writer.language)
        searches = ProviderSearches(
            session, visits.frontier, providers, plan.hint, plan.per_concept
        )
        _check_providers(writer, searches, plan.concepts)
        with writer.store.transaction():
            writer.store.set_concepts(plan.concepts)
            keep_named(writer, plan.providers)
        started()
        seeding = _Seeding(writer, searches, visits, plan.concepts)
        seeding.run(plan.grow, plan.budget)
    if not writer.store.page_count():
        raise seeding.why_empty()
    publish(writer)
    summary = report(writer.home, writer.folder.name)
    grown = tuple(concept.name for concept in seeding.grown)
    return replace(summary, grown=grown).noting(*seeding.advice())


def _providers(plan: SeedPlan, language: str) -> list[Provider]:
    providers: list[Provider] = [*map(MediaWiki, plan.wikis)]
    if plan.searxng:
        providers.append(SearXNG(plan.searxng, language))
    return list({provider.name: provider for provider in providers}.values())


def _check_providers(
    writer: Writer, searches: ProviderSearches, concepts: Sequence[Concept]
) -> None:
    writer.progress("Asking the providers", 0, None)
    answers = list(searches.ask(concepts, until_answered=True))
    if any(answers) or not answers:
        return
    # A crawl that has begun isn't held up by one provider, or one search, that keeps failing.
    begun = writer.store.concepts()[: len(concepts)] == list(concepts)
    if not begun or all(map(searches.is_down, searches.providers)):
        name, failure = min(searches.failures.items(), key=lambda failed: failed[0])
        cure = "check the address, or try again later" if failure.reason.transient else "check it"
        raise Unavailable(f"Can't search {name} ({failure}): {cure}.")


class _Result(NamedTuple):
    rank: int
    concept: str
    url: str


@dataclass
class _Seeding:
    writer: Writer
    searches: ProviderSearches
    visits: Visits
    listed: Sequence[Concept]
    grown: list[Concept] = field(default_factory=list)
    _searched: set[Concept] = field(default_factory=set)
    _taken: dict[str, dict[str, int]] = field(default_factory=dict)  # results within the budget
    _ends: dict[str, str] = field(default_factory=dict)  # where each of them led
    _cut_short: bool = False
    _pacer: Pacer = field(init=False)

    def __post_init__(self) -> None:
        self._pacer = Pacer(self._publish_early, self.writer.settings.crawl.publish_after)

    def run(self, rounds: int, budget: int) -> None:
        """Each round may use its share of the budget, and what earlier rounds left of theirs."""
        self._fetch(self.listed, max(1, budget // (rounds + 1)))
        for number in range(1, rounds + 1):
            if not (concepts := self._new_concepts()):
                break
            self.grown += concepts
            self.searches.own_hints |= concepts
            self.writer.store.set_concepts([*self.listed, *self.grown])
            self._fetch(list(concepts), budget * (number + 1) // (rounds + 1))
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
            self._searched.update(batch)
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
                self.visits.rank(url, ranks)
            filter_off_subject(self.writer, finds, self.listed)

    def _publish_early(self) -> None:
        self._settle()
        if self.writer.store.page_count():
            publish(self.writer)

    def _new_concepts(self) -> dict[Concept, str]:
        store = self.writer.store
        kept = [min(ids) for url in self._finds() if (ids := store.ids_from(url))]
        pages = [record.page() for record in store.page_records(evenly(kept, growth.MAX_PAGES))]
        limit = self.writer.settings.crawl.concepts_per_round
        return growth.new_concepts(pages, self.listed, self.grown, self.writer.language, limit)

    def advice(self) -> Iterator[str]:
        searched = self._searched
        for provider in self.searches.providers:
            missing = sum(self.searches.results(provider, each) is None for each in searched)
            if missing:
                yield (
                    f"{provider.name} left {missing:,} of {len(searched):,} searches unanswered "
                    f"({self.searches.failures[provider.name]}): the same command asks it again."
                )
        unsearched = len(set(self.listed) - searched)
        if self._cut_short:
            rest = f" before {unsearched:,} concepts were searched for" if unsearched else ""
            yield f"The budget ran out{rest}: the same command with a larger --budget goes on."

    def why_empty(self) -> Exception:
        outcomes = [each for url in self._finds() if (each := self.writer.store.outcome(url))]
        if not outcomes:
            return BadInput("No concept had a search result: check the list and the language.")
        reason, times = Counter(outcome.reason for outcome in outcomes).most_common(1)[0]
        example = next(outcome for outcome in outcomes if outcome.reason is reason)
        cause = "; ".join(filter(None, [example.location, example.detail.rstrip(".")]))
        return Unavailable(
            f"None of the {len(outcomes):,} results gave a page; {times:,} ended as "
            f"{str(reason)!r} ({cause}). {cure_for(reason) or 'Try another provider.'}"
        )


def _batches(concepts: Sequence[Concept]) -> Iterator[Sequence[Concept]]:
    """Small at first, so that there soon are pages to publish."""
    start, size = 0, _FIRST_BATCH
    while start < len(concepts):
        yield concepts[start : start + size]
        start, size = start + size, min(2 * size, _LARGEST_BATCH)

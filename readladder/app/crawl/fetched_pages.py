"""What fetching does to the stored pages. Losses wait until all that was fetched can be weighed."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from urllib.parse import urlsplit

from readladder.app.intake.keeping import Keeper
from readladder.app.intake.plan import Loss
from readladder.app.storage.identities import hides_of
from readladder.crawler.fetch.results import FetchResult
from readladder.crawler.outcome import Outcome, Reason
from readladder.indexer.store.frontier import Frontier
from readladder.indexer.store.source_names import source_of

_BARS = (Reason.NOINDEX, Reason.ROBOTS)  # A site's own word is never held.
RETIRING = (Reason.GONE, Reason.ERROR_PAGE, *_BARS)
"""The outcomes that retire a stored page. After any other failure, the page stays."""

_ALL_SITES = "the fetched pages"


@dataclass
class FetchedPages:
    keeper: Keeper
    updated: list[str] = field(default_factory=list)  # URLs
    asked: set[str] = field(default_factory=set)  # by the command, and not by a redirect
    redirects: dict[str, list[str]] = field(default_factory=dict)  # from each URL that has pages
    _doubtful: list[tuple[FetchResult, str]] = field(default_factory=list)  # and why
    _new: set[str] = field(default_factory=set)  # the URLs that had no pages before
    _barred: Counter[str] = field(default_factory=Counter)  # pages, by URL

    @property
    def frontier(self) -> Frontier:
        return Frontier(self.keeper.store.db)

    def take(self, result: FetchResult) -> bool:
        """Store a visited URL's outcome and pages, and say whether no more is left to `settle`."""
        store, outcome = self.keeper.store, result.outcome
        url, stored = outcome.location, store.ids_from(outcome.location)
        if result.pages and (cause := self.keeper.loss_by(stored, result.pages)):
            store.record(Outcome(url, Reason.REFUSED, cause))
            self._doubtful.append((result, cause))
            return False
        store.record(outcome)
        if result.pages:
            self._put(result)
        elif result.unchanged:
            self.keeper.changes.unchanged += len(stored)
        elif outcome.reason in _BARS:
            self._barred[url] = len(stored)
            self._remove(outcome)
        elif stored and outcome.reason in RETIRING:
            cause = ": ".join(filter(None, [outcome.reason, outcome.detail]))
            self._propose(url, cause, partial(self._remove, outcome))
            return False
        return True

    def rank(self, url: str, found_by: Mapping[str, int]) -> None:
        """Note the concepts that found a URL, and give its pages their best rank."""
        self.frontier.put_finds(url, found_by)
        for page_id in self.keeper.store.ids_from(url):
            self.keeper.store.set_rank(page_id, self.frontier.rank(url))

    def settle(self) -> None:
        """Retire and replace what the visits call for, unless that is much of a site."""
        store, totals = self.keeper.store, Counter[str]()
        for url, pages in (Counter(store.origins()) + self._barred).items():
            if url not in self._new and self.frontier.visit(url):
                totals.update(dict.fromkeys(_sources(url), pages))
        # One text that comes in place of page after page is a filter's or a portal's notice.
        texts = Counter(result.pages[0].digest for result, _ in self._doubtful)
        for result, cause in self._doubtful:
            notice = texts[result.pages[0].digest] > 1
            self._propose(result.outcome.location, cause, partial(self._put, result), notice)
        ends = Counter(chain[-1] for chain in self.redirects.values())
        sole = {url: end for url, (*_, end) in self.redirects.items() if ends[end] == 1}
        with store.transaction():
            for url, end in sole.items():
                self._pass_hide(url, end)
            for chain in filter(self._has_moved, self.redirects.values()):
                self._move(chain[0], chain[-1], ends[chain[-1]])
            self.keeper.settle(totals)
            self._drop_stand_ins(ends)

    def _pass_hide(self, url: str, end: str) -> None:
        """What came only by way of a hidden address is hidden too, however it was rewritten."""
        store, writer = self.keeper.store, self.keeper.writer
        if end in self._new and end not in self.asked:
            hidden = {each.identity for each in writer.exclusions().hides}
            if {store.identities.of(each) in hidden for each in store.ids_from(url)} == {True}:
                with writer.operator(write=True) as operator:
                    operator.exclude(hides_of(store, store.ids_from(end)))

    def _propose(
        self, url: str, cause: str, apply: Callable[[], None], suspect: bool = False
    ) -> None:
        if pages := len(self.keeper.store.ids_from(url)):
            self.keeper.losses.append(Loss(url, pages, cause, _sources(url), apply, suspect))

    def _has_moved(self, chain: list[str]) -> bool:
        """Whether a page has really moved, and is not just redirected to a login or a notice."""
        store, (*hops, end) = self.keeper.store, chain
        reason = outcome.reason if (outcome := store.outcome(end)) else None
        if all((visit := self.frontier.visit(hop)) and visit.for_good for hop in hops):
            return reason is Reason.STORED or reason in RETIRING
        old, new = (
            {record.title for record in store.page_records(store.ids_from(url))}
            for url in (hops[0], end)
        )
        return reason is Reason.GONE or (reason is Reason.STORED and old == new)

    def _move(self, url: str, end: str, sharing: int) -> None:
        """A page that is found again at the end is no loss. `sharing` stored URLs lead there."""
        store, keeper = self.keeper.store, self.keeper
        old, new = store.ids_from(url), store.ids_from(end)

        def move() -> None:
            self._remove(Outcome(url, Reason.MOVED, end), new)
            self.rank(end, self.frontier.found_by(url))

        there = [record.page() for record in store.page_records(new)]
        found = (
            there
            and (sharing == 1 or all(map(keeper.has_copy, old)))
            and not keeper.loss_by(old, there)
        )
        # A bar at another path is not the page's own: parking and login pages have one too.
        same_path = sharing == 1 and urlsplit(url)[2:] == urlsplit(end)[2:]
        barred = same_path and (outcome := store.outcome(end)) and outcome.reason in _BARS
        if found or barred:
            move()
        else:  # Two pages may well be merged, but many that lead to one were sent to a home page.
            self._propose(url, f"redirected to {end}", move, sharing > 2)

    def _drop_stand_ins(self, ends: Counter[str]) -> None:
        """Forget a new page that only came in place of pages that stay, such as a parked one."""
        store = self.keeper.store
        for url, (*_, end) in self.redirects.items():
            stands_in = url in self.keeper.held or (ends[end] > 1 and store.ids_from(url))
            if stands_in and end in self._new and end not in self.asked:
                self._new.remove(end)
                self.updated.remove(end)
                self.keeper.discard(end)
                store.record(Outcome(end, Reason.REFUSED, "it came in place of other pages"))

    def _put(self, result: FetchResult) -> None:
        store, url = self.keeper.store, result.outcome.location
        earlier, visit = store.ids_from(url), self.frontier.visit(url)
        assert visit and result.original
        pages = [replace(page, rank=self.frontier.rank(url)) for page in result.pages]
        if self.keeper.put_document(pages, url, result.original, earlier):
            self.updated.append(url)
            self._new.update([] if earlier else [url])
        self.frontier.put_visit(replace(visit, etag=result.etag, modified=result.modified))
        store.record(result.outcome)

    def _remove(self, why: Outcome, successors: Sequence[str] = ()) -> None:
        for page_id in self.keeper.store.ids_from(why.location):
            self.keeper.retire(page_id, why.reason, why.detail, successors)


def _sources(url: str) -> tuple[str, str]:
    return source_of(url, {}), _ALL_SITES

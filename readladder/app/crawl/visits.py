"""Visiting URLs for a domain. Each hop is stored in one transaction, with its page and outcome."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property, partial

from readladder.app.crawl.contact import remembered
from readladder.app.domain.writer import Writer
from readladder.app.keeping import UNRELATED, Keeper, Loss
from readladder.app.source_names import source_of
from readladder.core.hosts import host_of
from readladder.crawler.fetch.client import Access
from readladder.crawler.fetch.pipeline import Pipeline
from readladder.crawler.fetch.results import FetchResult, PageRequest
from readladder.crawler.fetch.session import Session, open_session
from readladder.crawler.fetch.spool import Spool
from readladder.crawler.fetch.transport import Network
from readladder.crawler.outcome import Outcome, Reason
from readladder.crawler.urls import credentials_by_origin, is_fetchable, normalise
from readladder.indexer.store.frontier import Frontier, Visit

RETIRING = (Reason.GONE, Reason.ERROR_PAGE, Reason.NOINDEX, Reason.ROBOTS)
"""The outcomes that retire a stored page. After any other failure, the page stays."""

_BARS = (Reason.NOINDEX, Reason.ROBOTS)  # A site's own word is never held.
_ALL_SITES = "the fetched pages"

# These follow from the settings, which may have changed since.
_RECONSIDERED = (Reason.BLOCKED_HOST, Reason.PRIVATE_ADDRESS, Reason.TOO_LARGE)


def named_hosts(urls: Iterable[str]) -> set[str]:
    return {host_of(normalise(url)) for url in urls if is_fetchable(url)}


@contextmanager
def session_for(
    writer: Writer, given: Iterable[str], contact: str = "", network: Network | None = None
) -> Iterator[Session]:
    """A session that trusts the hosts of the URLs that the operator gave, now or earlier."""
    given = list(given)
    access = Access(
        contact=contact or remembered(writer.home),
        named={*writer.store.get("named_hosts", []), *named_hosts(given)},
        blocked=writer.store.blocked_hosts(),
        credentials=credentials_by_origin(given),
        archives=writer.store.get("archives", {}),
    )
    with open_session(writer.settings.crawl, access, network) as session:
        yield session
    _spool(writer).clear()  # Not after a failure: the next run starts with what is in it.


def _spool(writer: Writer) -> Spool:
    return Spool(writer.folder.path / "fetched")


def keep_named(writer: Writer, given: Iterable[str]) -> None:
    """Store the hosts that the operator named, which `refresh` may then reach too."""
    known = set(writer.store.get("named_hosts", []))
    if not known >= (hosts := named_hosts(given)):
        writer.store.set("named_hosts", sorted(known | hosts))


@dataclass
class Visits:
    """One command's visits. No URL is fetched twice by it, even across a kill.

    With a `job`, URLs that other commands fetched are fetched again, conditionally. Without one,
    as in seeding, whatever has been settled once stays settled, and no page is lost: that takes
    `settle`.
    """

    writer: Writer
    session: Session
    job: str | None = None
    shared_keeper: Keeper | None = None  # where the command stores more than these visits
    updated: list[str] = field(default_factory=list)
    removed: list[str] = field(default_factory=list)
    _tried: set[str] = field(default_factory=set)
    _redirects: dict[str, list[str]] = field(default_factory=dict)  # the chains of stored pages
    _unrelated: list[FetchResult] = field(default_factory=list)
    _asked: set[str] = field(default_factory=set)  # by the caller, and not by a redirect
    _new: set[str] = field(default_factory=set)  # the URLs that had no pages before
    _barred: Counter[str] = field(default_factory=Counter)  # pages, by URL

    @cached_property
    def keeper(self) -> Keeper:
        return self.shared_keeper or Keeper.of(self.writer)

    @property
    def frontier(self) -> Frontier:
        return Frontier(self.writer.store.db)

    def visit(
        self, urls: Iterable[str], on_end: Callable[[str, str], None], links: bool = False
    ) -> None:
        """Fetch normalised URLs in this order, and call `on_end` with each and where it led."""
        writer, settings = self.writer, self.writer.settings
        pipeline = Pipeline(
            self.session, _spool(writer), writer.executor, settings.reading, settings.crawl.at_once
        )
        waiting: defaultdict[str, list[str]] = defaultdict(list)  # the URLs that lead to each hop

        def advance(start: str) -> None:
            chain = self._chain(start)
            if self._is_settled(chain[-1]):
                on_end(start, self._conclude(chain))
                return
            if chain[-1] not in waiting:
                pipeline.add(self._request(chain[-1], links), urgent=len(chain) > 1)
            waiting[chain[-1]].append(start)

        for url in urls:
            self._asked.add(url)
            advance(url)
        for result in pipeline:
            self._keep(result, links)
            for start in waiting.pop(result.outcome.location):
                advance(start)

    def settle(self) -> None:
        """Retire and replace what the visits call for, unless that is much of a site."""
        store, keeper = self.writer.store, self.keeper
        totals = Counter[str]()
        for url, pages in (Counter(store.origins()) + self._barred).items():
            if self.frontier.visit(url) and url not in self._new:
                totals.update(dict.fromkeys(_sources(url), pages))
        # One text that comes in place of page after page is a filter's or a portal's notice.
        texts = Counter(result.pages[0].digest for result in self._unrelated)
        for result in self._unrelated:
            apply = partial(self._put_pages, result)
            notice = texts[result.pages[0].digest] > 1
            self._propose(result.outcome.location, UNRELATED, apply, notice)
        ends = Counter(chain[-1] for chain in self._redirects.values())
        for chain in self._redirects.values():
            self._propose_move(chain, alone=ends[chain[-1]] == 1)
        keeper.settle(totals)
        self._drop_stand_ins(ends)

    def _propose(
        self, url: str, cause: str, apply: Callable[[], object], suspect: bool = False
    ) -> None:
        if pages := len(self.writer.store.ids_from(url)):
            self.keeper.losses.append(Loss(url, pages, cause, _sources(url), apply, suspect))

    def _propose_move(self, chain: list[str], alone: bool) -> None:
        store, (url, *_, end) = self.writer.store, chain
        if not self._has_moved(chain):
            return

        def move() -> None:
            self._remove(Outcome(url, Reason.MOVED, end), store.ids_from(end))
            self.rank(end, self.frontier.found_by(url))

        old, there = (
            store.ids_from(url),
            [x.page() for x in store.page_records(store.ids_from(end))],
        )
        outcome = store.outcome(end)
        same = there and (alone or all(map(self.keeper.has_copy, old)))
        if (same and self.keeper.revises(old, there)) or (
            alone and outcome and outcome.reason in _BARS
        ):
            with store.transaction():
                move()
        else:
            self._propose(url, f"it redirects to {end}", move)

    def _drop_stand_ins(self, ends: Counter[str]) -> None:
        """Forget a new page that only came in place of pages that stay, such as a parked one."""
        store = self.writer.store
        for url, (*_, end) in self._redirects.items():
            stands_in = url in self.keeper.held or (ends[end] > 1 and store.ids_from(url))
            if stands_in and end in self._new and end not in self._asked:
                self._new.remove(end)
                self.updated.remove(end)
                with store.transaction():
                    self.keeper.discard(end)
                    store.record(Outcome(end, Reason.REFUSED, "it came in place of other pages"))

    def _chain(self, url: str) -> list[str]:
        """The URL and its redirects, as far as they are known and may be followed."""
        chain = [url]
        while len(chain) <= self.writer.settings.crawl.max_redirects and self._is_settled(url):
            visit = self.frontier.visit(url)
            if not visit or not visit.target:
                break
            chain.append(url := visit.target)
        return chain

    def _is_settled(self, url: str) -> bool:
        if url in self._tried:
            return True
        visit, outcome = self.frontier.visit(url), self.writer.store.outcome(url)
        if not visit or not outcome or outcome.reason.transient or outcome.reason in _RECONSIDERED:
            return False
        return self.job in (None, visit.job)

    def _conclude(self, chain: list[str]) -> str:
        """The URL that stands for a settled chain. Pages at its earlier hops may have moved."""
        store, (*hops, end) = self.writer.store, chain
        if (visit := self.frontier.visit(end)) and visit.target:
            store.record(Outcome(chain[0], Reason.TOO_MANY_REDIRECTS))
            return chain[0]
        for place, hop in enumerate(hops):
            if store.ids_from(hop):
                self._redirects[hop] = chain[place:]
        return end

    def _has_moved(self, chain: list[str]) -> bool:
        """Whether a page has really moved, and is not just redirected to a login or a notice."""
        store, (*hops, end) = self.writer.store, chain
        reason = outcome.reason if (outcome := store.outcome(end)) else None
        if all((visit := self.frontier.visit(hop)) and visit.for_good for hop in hops):
            return reason is Reason.STORED or reason in RETIRING
        old, new = (
            {record.title for record in store.page_records(store.ids_from(url))}
            for url in (hops[0], end)
        )
        return reason is Reason.GONE or (reason is Reason.STORED and old == new)

    def rank(self, url: str, found_by: Mapping[str, int]) -> None:
        """Note the concepts that found a URL, and give its pages their best rank."""
        self.frontier.put_finds(url, found_by)
        for page_id in self.writer.store.ids_from(url):
            self.writer.store.set_rank(page_id, self.frontier.rank(url))

    def _request(self, url: str, links: bool) -> PageRequest:
        visit = self.frontier.visit(url)
        # Pages that have no original here, or had an older reader, need the whole reply.
        current = self.writer.store.originals.are_current(url, self.keeper.stamp)
        if not visit or not current or (links and visit.links is None):
            return PageRequest(url)
        return PageRequest(url, visit.etag, visit.modified)

    def _keep(self, result: FetchResult, links: bool) -> None:
        store, (url, reason) = self.writer.store, (result.outcome.location, result.outcome.reason)
        before = self.frontier.visit(url) or Visit(url)
        visit = replace(before, target=result.target, for_good=result.permanent, job=self.job)
        if self.job:
            visit = replace(visit, chosen=True)
        if not result.unchanged and (result.pages or result.links or reason in RETIRING):
            wanted = links or reason is Reason.LISTING
            visit = replace(visit, links=result.links if wanted else None)
        stored, outcome = store.ids_from(url), result.outcome
        unrelated = result.pages and not self.keeper.revises(stored, result.pages)
        gone = stored and reason in RETIRING and reason not in _BARS
        if unrelated or gone:  # If the command is killed before it settles, a rerun asks again.
            visit = replace(visit, job=None)
        with store.transaction():
            self.frontier.clear_aside(url)
            self.frontier.put_visit(visit)
            store.record(Outcome(url, Reason.REFUSED, UNRELATED) if unrelated else outcome)
            if unrelated:
                self._unrelated.append(result)
            elif result.pages:
                self._put_pages(result)
            elif gone:
                cause = ": ".join(filter(None, [reason, outcome.detail]))
                self._propose(url, cause, partial(self._remove, outcome))
            elif reason in _BARS:
                self._barred[url] = len(stored)
                self._remove(outcome)
        self.keeper.changes.unchanged += len(stored) if result.unchanged else 0
        self._tried.add(url)

    def _put_pages(self, result: FetchResult) -> None:
        store, url = self.writer.store, result.outcome.location
        earlier, visit = store.ids_from(url), self.frontier.visit(url)
        assert visit and result.original
        pages = [replace(page, rank=self.frontier.rank(url)) for page in result.pages]
        if self.keeper.put_document(pages, url, result.original, earlier):
            self.updated.append(url)
            self._new.update([] if earlier else [url])
        self.frontier.put_visit(replace(visit, etag=result.etag, modified=result.modified))
        store.record(result.outcome)

    def _remove(self, why: Outcome, successors: Iterable[str] = ()) -> None:
        if ids := self.writer.store.ids_from(why.location):
            for page_id in ids:
                self.keeper.retire(page_id, why.reason, why.detail, successors)
            self.removed.append(why.location)


def _sources(url: str) -> tuple[str, str]:
    return source_of(url, {}), _ALL_SITES

"""Visiting URLs for a domain. Each hop is stored in one transaction, with its page and outcome."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import InitVar, dataclass, field, replace

from readladder.app.crawl.contact import remembered
from readladder.app.crawl.fetched_pages import RETIRING, FetchedPages
from readladder.app.intake.keeping import Keeper
from readladder.app.pictures.recognising import needs_ocr_first, with_text_recognised
from readladder.app.storage.writer import Writer
from readladder.core.hosts import host_of
from readladder.crawler.fetch.client import Access
from readladder.crawler.fetch.pipeline import Pipeline
from readladder.crawler.fetch.results import FetchResult, PageRequest
from readladder.crawler.fetch.session import Session, open_session
from readladder.crawler.fetch.spool import Spool
from readladder.crawler.fetch.transport import Network
from readladder.crawler.formats.documents import Document, Reading
from readladder.crawler.outcome import Outcome, Reason
from readladder.crawler.urls import credentials_by_origin, is_fetchable, normalise
from readladder.indexer.store.frontier import Frontier, Visit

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

    def blocked() -> list[str]:
        with writer.operator() as operator:
            return operator.blocks()

    access = Access(
        contact=contact or remembered(writer.home),
        named={*writer.store.get("named_hosts", []), *named_hosts(given)},
        blocked=blocked,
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
    `pages.settle`.
    """

    writer: Writer
    session: Session
    job: str | None = None
    keeper: InitVar[Keeper | None] = None  # where the command stores more than these visits
    pages: FetchedPages = field(init=False)
    _tried: set[str] = field(default_factory=set)

    def __post_init__(self, keeper: Keeper | None) -> None:
        self.pages = FetchedPages(keeper or Keeper(self.writer))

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
            self.pages.asked.add(url)
            advance(url)
        for result in pipeline:
            self._keep(self._recognised(result), links)
            for start in waiting.pop(result.outcome.location):
                advance(start)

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
                self.pages.redirects[hop] = chain[place:]
        return end

    def _request(self, url: str, links: bool) -> PageRequest:
        visit = self.frontier.visit(url)
        # Pages that have no original here, or had an older reader, need the whole reply.
        current = self.writer.store.originals.are_current(url, self.pages.keeper.stamps)
        if not visit or not current or (links and visit.links is None):
            return PageRequest(url)
        return PageRequest(url, visit.etag, visit.modified)

    def _recognised(self, result: FetchResult) -> FetchResult:
        """A scan that the operator asked for is read by OCR. One that a search found is not."""
        reading, original = (
            Reading(result.pages, result.outcome, (), result.unread),
            result.original,
        )
        if not (self.job and original and needs_ocr_first(self.writer, reading)):
            return result
        document = Document(original.location, original.data, original.content_type)
        read = with_text_recognised(self.writer, document, reading)
        original = replace(original, has_unread=bool(read.unread))
        return replace(result, outcome=read.outcome, pages=read.pages, original=original)

    def _keep(self, result: FetchResult, links: bool) -> None:
        store, (url, reason) = self.writer.store, (result.outcome.location, result.outcome.reason)
        before = self.frontier.visit(url) or Visit(url)
        visit = replace(before, target=result.target, for_good=result.permanent, job=self.job)
        if self.job:
            visit = replace(visit, chosen=True)
        if not result.unchanged and (result.pages or result.links or reason in RETIRING):
            wanted = links or reason is Reason.LISTING
            visit = replace(visit, links=result.links if wanted else None)
        with store.transaction():
            self.frontier.clear_aside(url)
            self.frontier.put_visit(visit)
            if not self.pages.take(result):  # If the command is killed first, a rerun asks again.
                self.frontier.put_visit(replace(visit, job=None))
        self._tried.add(url)

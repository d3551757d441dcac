"""Pages from the URLs that the operator names: one by one, in sitemaps, or a site to a depth."""

import json
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import partial
from hashlib import sha256
from itertools import count
from typing import cast
from urllib.parse import urlsplit

from readladder.app.builds.building import publish
from readladder.app.crawl.contact import remembered
from readladder.app.crawl.fetched_pages import RETIRING
from readladder.app.crawl.pacing import Pacer
from readladder.app.crawl.visits import Visits, keep_named, named_hosts, session_for
from readladder.app.domain.home import Home
from readladder.app.intake.keeping import Keeper
from readladder.app.intake.retirements import Retired
from readladder.app.storage.writer import Writer
from readladder.core.errors import BadInput, OverLimit, Unavailable
from readladder.core.hosts import host_of
from readladder.core.page import Page
from readladder.core.settings import Settings
from readladder.crawler.fetch.client import Access, Client
from readladder.crawler.fetch.replies import Failure
from readladder.crawler.fetch.results import FetchResult, PageRequest, read_result, without_reading
from readladder.crawler.fetch.session import Session, open_session
from readladder.crawler.fetch.transport import Network
from readladder.crawler.outcome import Outcome, Reason
from readladder.crawler.urls import credentials_by_origin, normalise, origin_of
from readladder.indexer.store.records import PageOrigin

MAX_DEPTH = 100
MAX_NESTING = 3  # a list of sitemaps, an index, a sitemap

_STAGE = "Fetching pages"


@dataclass(frozen=True)
class Fetched:
    outcomes: list[Outcome]  # of every URL, where its redirects ended; sitemaps are left out
    budget_spent: bool  # with links or sitemap entries left
    links_outside: int  # on the same site, but not below the path


def fetch_urls(
    writer: Writer,
    urls: Iterable[str],
    depth: int = 0,
    network: Network | None = None,
    keeper: Keeper | None = None,
    below: str | None = None,
) -> Fetched:
    """Store the URLs' pages, their entries if they are sitemaps, and their links to a depth.

    The operator chose these URLs, so their hosts may be private ones.
    Links are followed on the same site, `below` a path, or else within each URL's own folder.
    """
    if not 0 <= depth <= MAX_DEPTH:
        raise OverLimit(f"Can't crawl to a depth of {depth}: give 0 to {MAX_DEPTH}.")
    urls = list(urls)
    starts = list(dict.fromkeys(map(normalise, urls)))
    job = sha256(json.dumps([starts, depth, below]).encode()).hexdigest()[:16]
    with session_for(writer, urls, network=network) as session:
        visits = Visits(writer, session, job, keeper)
        resumed = visits.frontier.has_begun(job)
        keep_named(writer, urls)
        retirements = Retired.of(writer.store)
        walk = _Walk(
            visits,
            retired=lambda url: retirements.excludes(PageOrigin.at(url), *starts),
            seen=set(starts),
            budget=writer.settings.crawl.budget,
        )
        walk.descend(starts, depth, below)
    visits.pages.settle()
    outcomes = [cast(Outcome, writer.store.outcome(end)) for end in walk.ends]
    # Left open once, so that the same command then asks for nothing but the failures.
    if resumed or not any(outcome.reason.transient for outcome in outcomes):
        visits.frontier.finish(job)
    return Fetched(
        [outcome for outcome in outcomes if outcome.reason is not Reason.LISTING],
        walk.cut_short,
        len(walk.outside.difference(walk.seen)),
    )


@dataclass
class _Walk:
    """Breadth first and a level at a time, so the budget goes to the same URLs in every run."""

    visits: Visits
    retired: Callable[[str], bool]
    seen: set[str]
    budget: int
    ends: dict[str, None] = field(default_factory=dict)
    cut_short: bool = False
    outside: set[str] = field(default_factory=set)
    _done: int = 0

    def descend(self, urls: list[str], depth: int, below: str | None) -> None:
        writer = self.visits.writer
        pacer = Pacer(
            lambda: self.visits.pages.updated and publish(writer, encode=False),
            writer.settings.crawl.publish_after,
        )
        folders: set[tuple[str, str]] = set()
        for level in range(depth + 1):
            ends = self._visit(urls, level < depth, pacer)
            if level == 0:
                ends += self._open_listings(ends, depth > 0, pacer)
                sites = {_site(url) for url in ends}
                starts = [url for url in (*urls, *ends) if _site(url) in sites]
                folders = {(_site(url), self._folder(url, below)) for url in starts}
            if level < depth:
                links = [x for x in self._links(ends, listings=False) if _site(x) in sites]
                self.outside.update(link for link in links if not _is_below(link, folders))
                urls = self._afford(link for link in links if link not in self.outside)

    def _folder(self, url: str, below: str | None) -> str:
        """The path that a crawl from this URL stays below. It ends in a slash."""
        if below is not None:
            address = below if "://" in below else f"{origin_of(url)}/{below.lstrip('/')}"
            return urlsplit(normalise(address)).path.rstrip("/") + "/"
        visit, path = self.visits.frontier.visit(url), urlsplit(url).path
        links = [visit.target or "", *(visit.links or ())] if visit else []
        if any(link.startswith(f"{url}/") for link in links):  # /tutorial, for /tutorial/
            return f"{path}/"
        return path[: path.rindex("/") + 1] if "/" in path else "/"

    def _open_listings(self, ends: list[str], links: bool, pacer: Pacer) -> list[str]:
        found: list[str] = []
        for _ in range(MAX_NESTING):
            ends = self._visit(self._afford(self._links(ends, listings=True)), links, pacer)
            found += ends
        return found

    def _visit(self, urls: list[str], links: bool, pacer: Pacer) -> list[str]:
        ends: dict[str, str] = {}

        def on_end(start: str, end: str) -> None:
            ends[start] = end
            self._done += 1
            self.visits.writer.progress(_STAGE, self._done, len(self.seen))
            pacer.tick()

        self.visits.visit(urls, on_end, links)
        new = dict.fromkeys(ends[url] for url in urls if ends[url] not in self.ends)
        self.ends.update(new)
        return list(new)

    def _links(self, urls: list[str], listings: bool) -> Iterable[str]:
        for url in urls:
            outcome, visit = self.visits.writer.store.outcome(url), self.visits.frontier.visit(url)
            if outcome and visit and (outcome.reason is Reason.LISTING) == listings:
                yield from visit.links or ()

    def _afford(self, urls: Iterable[str]) -> list[str]:
        taken = []
        for url in urls:
            if url in self.seen or url in self.ends or self.retired(url):
                continue
            if not self.budget:
                self.cut_short = True
                break
            self.budget -= 1
            self.seen.add(url)
            taken.append(url)
        return taken


def _site(url: str) -> str:
    return host_of(url).removeprefix("www.")


def _is_below(url: str, folders: set[tuple[str, str]]) -> bool:
    site, path = _site(url), urlsplit(url).path + "/"
    return any((site, path[: end + 1]) in folders for end, sign in enumerate(path) if sign == "/")


def refresh_urls(
    writer: Writer,
    network: Network | None = None,
    keeper: Keeper | None = None,
    wanted: Callable[[str], bool] = lambda url: True,
) -> list[str]:
    """Ask again for every fetched page, and for added URLs that failed or were withdrawn.

    Gives the URLs that failed, and keep the page that they had.
    """
    store = writer.store
    with session_for(writer, [], network=network) as session:
        visits = Visits(writer, session, "refresh", keeper)
        urls = [url for url in visits.frontier.visited() if wanted(url) and _is_due(visits, url)]
        done = count(1)
        visits.visit(urls, lambda *_: writer.progress("Refreshing pages", next(done), len(urls)))
    visits.pages.settle()
    visits.frontier.finish("refresh")
    # A page that outlived its address's redirect was not brought up to date either.
    return [
        url
        for url in urls
        if store.ids_from(url) and cast(Outcome, store.outcome(url)).reason is not Reason.STORED
    ]


def _is_due(visits: Visits, url: str) -> bool:
    store, visit = visits.writer.store, visits.frontier.visit(url)
    if store.ids_from(url):
        return True
    outcome = store.outcome(url)
    return bool(
        visit
        and visit.chosen
        and outcome
        and (outcome.reason.transient or outcome.reason in RETIRING)
    )


def fetch_page(url: str, home: Home, network: Network | None = None) -> Page:
    """One page, stored nowhere. The parts of a long PDF come as one."""
    crawl = home.settings.crawl
    access = Access(remembered(home), named_hosts([url]), credentials=credentials_by_origin([url]))
    with open_session(crawl, access, network) as session:
        result = _followed(normalise(url), session, home.settings)
    if result.pages:
        first = result.pages[0]
        blocks = tuple(block for page in result.pages for block in page.blocks)
        return Page(first.id, first.title, blocks, first.url, source=first.source)
    outcome = result.outcome
    cause = ": ".join(filter(None, [outcome.reason, outcome.detail.rstrip(".")]))
    if outcome.reason.transient:
        raise Unavailable(f"{outcome.location} gave no page ({cause}): try again later.")
    raise BadInput(f"{outcome.location} gave no page ({cause}): check the address.")


def _followed(start: str, session: Session, settings: Settings) -> FetchResult:
    url = start
    for _ in range(settings.crawl.max_redirects + 1):
        try:
            reply = session.submit(partial(Client.page, url=url, headers={})).result()
        except Failure as failure:
            return FetchResult(Outcome(url, failure.reason, failure.detail))
        result = without_reading(PageRequest(url), reply) or read_result(
            url, reply, settings.reading
        )
        if not result.target:
            return result
        url = result.target
    return FetchResult(Outcome(start, Reason.TOO_MANY_REDIRECTS))

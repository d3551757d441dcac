"""Setting aside the search results that are off the subject, and taking them back.

Every verdict is reached afresh from all that was found, set aside or not. So the last one doesn't
depend on those that an early build, or a run that was killed, reached before it.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

from readladder.app.storage.writer import Writer
from readladder.core.concept import Concept
from readladder.core.page import Page
from readladder.crawler.outcome import Outcome, Reason
from readladder.crawler.seeding.subject import MAX_SAMPLES, PageWords, Subject
from readladder.indexer.store.database import Store
from readladder.indexer.store.frontier import Frontier
from readladder.indexer.store.records import Record

Finds = Mapping[str, Mapping[str, int]]
"""For each URL, the concepts that found it, first finder first, with its rank for each."""


def filter_off_subject(
    writer: Writer, finds: Finds, listed: Sequence[Concept], judged: Collection[str] | None = None
) -> None:
    """Judge all finds, or those in `judged`.

    Only the operator's concepts say what the subject is, so a growing list can't drift.
    """
    store, language = writer.store, writer.language
    found_pages = _FoundPages(store, Frontier(store.db))
    names = {concept.name: concept.names for concept in listed}
    finders = {url: next(iter(concepts)) for url, concepts in finds.items()}
    subject = None
    if writer.settings.crawl.drop_off_subject:
        core = [url for url in finds if finders[url] in names]
        samples = [
            PageWords.of(page, finders[url], language)
            for url in evenly(core, MAX_SAMPLES)
            for page in found_pages.pages(url)[:1]
        ]
        subject = Subject.learn(samples, language)

    def belongs(url: str, page: Page) -> bool:
        own = [name for concept in finds[url] for name in names.get(concept, ())]
        return not (subject and subject.is_off_subject(page, finders[url], own))

    with store.transaction():
        for url in finds if judged is None else judged:
            pages, visit = found_pages.pages(url), found_pages.frontier.visit(url)
            if not pages or not visit or visit.chosen:
                continue
            if any(belongs(url, page) for page in pages):
                take_back(store, url)
            else:
                why = f"found for {finders[url]!r}, but has little of the subject's vocabulary"
                found_pages.set_aside(url, pages, why)


def evenly(urls: Sequence[str], most: int) -> Sequence[str]:
    return urls[:: len(urls) // (most + 1) + 1]


@dataclass(frozen=True)
class _FoundPages:
    store: Store
    frontier: Frontier

    def pages(self, url: str) -> list[Page]:
        stored = self.store.page_records(sorted(self.store.ids_from(url)))
        return [record.page() for record in stored] or self.frontier.aside(url)

    def set_aside(self, url: str, pages: list[Page], why: str) -> None:
        self.frontier.set_aside(url, [replace(page, rank=None) for page in pages])
        self.store.remove_origin(url)
        self.store.record(Outcome(url, Reason.OFF_SUBJECT, why))


def take_back(store: Store, url: str) -> list[Page]:
    """Store again the pages that were set aside at this URL, and give them."""
    frontier = Frontier(store.db)
    if pages := frontier.aside(url):
        for page in pages:
            store.put_record(Record.of(replace(page, rank=frontier.rank(url))), url)
        frontier.clear_aside(url)
        store.record(Outcome(url, Reason.STORED))
    return pages


def overrule(store: Store, url: str) -> list[Page]:
    """Take back for good the pages that were set aside at this URL, and give them."""
    frontier = Frontier(store.db)
    if (pages := take_back(store, url)) and (visit := frontier.visit(url)):
        frontier.put_visit(replace(visit, chosen=True))
    return pages

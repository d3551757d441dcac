"""The crawl's own tables: what providers answered, and what each URL led to.

They hold facts only. What to fetch next is worked out from them afresh, which is why a crawl that
was killed ends as an undisturbed one does. Callers wrap each change in the store's transaction.
"""

import json
import sqlite3
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from readladder.core.page import Page
from readladder.indexer.store.records import Record


@dataclass(frozen=True, slots=True)
class Visit:
    url: str
    target: str | None = None
    for_good: bool = False
    etag: str | None = None
    modified: str | None = None
    links: tuple[str, ...] | None = None
    chosen: bool = False
    job: str | None = None


@dataclass(frozen=True)
class Frontier:
    db: sqlite3.Connection

    def results(self, provider: str, query: str, wanted: int) -> list[str] | None:
        """The provider's first results, or None if it has yet to be asked for so many."""
        row = self.db.execute(
            "SELECT urls FROM crawl_searches WHERE provider = ? AND query = ? AND wanted >= ?",
            (provider, query, wanted),
        ).fetchone()
        return json.loads(row[0])[:wanted] if row else None

    def put_results(self, provider: str, query: str, wanted: int, urls: Sequence[str]) -> None:
        self.db.execute(
            "REPLACE INTO crawl_searches VALUES (?, ?, ?, ?)",
            (provider, query, wanted, json.dumps(urls)),
        )

    def visit(self, url: str) -> Visit | None:
        row = self.db.execute("SELECT * FROM crawl_visits WHERE url = ?", (url,)).fetchone()
        if row is None:
            return None
        url, target, for_good, etag, modified, links, chosen, job = row
        links = None if links is None else tuple(json.loads(links))
        return Visit(url, target, bool(for_good), etag, modified, links, bool(chosen), job)

    def put_visit(self, visit: Visit) -> None:
        links = None if visit.links is None else json.dumps(visit.links)
        answer = visit.target, visit.for_good, visit.etag, visit.modified, links
        self.db.execute(
            "REPLACE INTO crawl_visits VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            (visit.url, *answer, visit.chosen, visit.job),
        )

    def visited(self) -> list[str]:
        return [url for (url,) in self.db.execute("SELECT url FROM crawl_visits ORDER BY url")]

    def has_begun(self, job: str) -> bool:
        query = "SELECT EXISTS (SELECT 1 FROM crawl_visits WHERE job = ?)"
        return bool(self.db.execute(query, (job,)).fetchone()[0])

    def finish(self, job: str) -> None:
        self.db.execute("UPDATE crawl_visits SET job = NULL WHERE job = ?", (job,))

    def found_by(self, url: str) -> dict[str, int]:
        """Every concept whose search led to the URL, with the URL's rank in that search."""
        rows = self.db.execute(
            "SELECT concept, rank FROM crawl_finds WHERE url = ? ORDER BY rank, concept", (url,)
        )
        return dict(rows.fetchall())

    def rank(self, url: str) -> int | None:
        return min(self.found_by(url).values(), default=None)

    def put_finds(self, url: str, ranks: Mapping[str, int]) -> None:
        self.db.executemany(
            "INSERT INTO crawl_finds VALUES (?, ?, ?) "
            "ON CONFLICT (url, concept) DO UPDATE SET rank = min(rank, excluded.rank)",
            [(url, concept, rank) for concept, rank in ranks.items()],
        )

    def aside(self, url: str) -> list[Page]:
        row = self.db.execute(
            "SELECT records FROM crawl_set_aside WHERE url = ?", (url,)
        ).fetchone()
        return [Record._make(record).page() for record in json.loads(row[0])] if row else []

    def set_aside(self, url: str, pages: Iterable[Page]) -> None:
        records = json.dumps([Record.of(page) for page in pages])
        self.db.execute("REPLACE INTO crawl_set_aside VALUES (?, ?)", (url, records))

    def clear_aside(self, url: str) -> None:
        self.db.execute("DELETE FROM crawl_set_aside WHERE url = ?", (url,))

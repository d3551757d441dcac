"""Small domains and a command line, for the tests of the top package."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from readladder.app.demo import SAMPLE
from readladder.core.settings import ReadingSettings
from readladder.core.tasks import Inline, silent
from readladder.crawler.formats.documents import read_document
from readladder.crawler.formats.files import contents, local_files
from readladder.indexer.cache import open_cache
from readladder.indexer.catalog.comparison import compare_pages
from readladder.indexer.catalog.selection import Selection, select_pages
from readladder.indexer.store.database import open_store
from readladder.python.api import Domain


def sample_rows():
    """The sample's pages as JSON Lines rows, half from each of two hosts."""
    rows = []
    for number, file in enumerate(local_files(SAMPLE / "pages")):
        (document,) = contents(file, ReadingSettings())
        (page,) = read_document(document, ReadingSettings()).pages
        url = f"https://{'ab'[number % 2]}.example/{number}"
        rows.append({"id": f"p{number}", "title": page.title, "url": url, "text": page.text})
    return rows


def write_rows(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
    return path


def write_texts(folder, rows):
    """A folder with a text file for each row, named for its id."""
    folder.mkdir(parents=True)
    for row in rows:
        (folder / f"{row['id']}.txt").write_text(row["text"], encoding="utf-8")
    return folder


def opened(home, name="maths"):
    return open_store(home.domain(name).store)


def titles(home, name="maths"):
    """Of every stored page, by id."""
    with opened(home, name) as store:
        return {head.id: head.title for head in store.page_heads()}


def shown(home, name="maths"):
    """The ids of the pages that a build would hold."""
    with home.operator(name) as operator:
        exclusions, listed = operator.exclusions(), operator.listed()
    with (
        opened(home, name) as store,
        TemporaryDirectory() as folder,
        open_cache(Path(folder)) as cache,
    ):
        pages = compare_pages(store, cache, Inline(), silent)
        pages = Selection(
            {**pages, **select_pages(pages, exclusions, {*listed, *store.pins("page")})}
        )
    return {pages.ids[row] for row in pages.shown.tolist()}


def corrected(home, name="maths"):
    """The ids of the stored pages that have a hide of their own, and the stored pages' pins."""
    hides = home.operator_state(home.domain(name)).exclusions.hides
    with opened(home, name) as store:
        hidden = {store.identities.holder(each.identity) for each in hides}
        return sorted(hidden - {None}), store.page_pins()


def seen(home, name):
    """All that a reader can see of a domain."""
    domain = Domain(home, name)
    return list(domain.pages()), domain.concepts(), asdict(domain.search("number", 2, limit=50))


def ids(home, name):
    return {page.id for page in Domain(home, name).pages()}


@dataclass
class Run:
    code: int
    out: str
    err: str

    @property
    def rows(self):
        assert self.code == 0, self.err
        return [json.loads(line) for line in self.out.splitlines()]

    def refusal(self):
        """The one line of a command that failed."""
        assert self.code != 0
        assert self.out == ""
        (line,) = self.err.splitlines()
        return line

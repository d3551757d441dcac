"""What the fetching tests share: pages to serve, a stand-in wiki, a clock and a resolver."""

import json
import random
from contextlib import contextmanager
from functools import partial

from readladder.app.crawl.seeding import seed
from readladder.app.storage.writer import writing
from readladder.core.concept import Concept
from readladder.core.settings import CrawlSettings
from readladder.crawler.fetch.client import Access, Client
from readladder.crawler.fetch.politeness import Clock
from readladder.crawler.fetch.session import open_session
from readladder.crawler.fetch.transport import Network
from readladder.crawler.seeding.plan import SeedPlan
from readladder.indexer.store.database import open_store
from tests.support.services.site import Answer

QUICK = {"delay": 0, "backoff": 0, "publish_after": 1e6}

MATHEMATICS = (
    "number", "equation", "product", "sum", "proof", "theorem", "formula", "factor", "variable",
    "integer", "remainder", "multiple", "solution", "definition", "digit", "divisor",
)  # fmt: skip
JEWELLERY = (
    "gold", "finger", "wedding", "diamond", "bride", "necklace", "silver", "gemstone", "jeweller",
    "bracelet", "ceremony", "ruby", "pearl", "goldsmith", "earring", "brooch",
)  # fmt: skip
_FRAMES = (
    "The {} of a {} is often written next to the {}.",
    "We can find the {} when we know the {} and the {}.",
    "Every {} has a {}, and some have a {} as well.",
    "Look at the {} first, then compare the {} with the {}.",
    "If the {} is small, the {} will be close to the {}.",
    "People have long used a {} to check a {} or a {}.",
)
_OTHER_FRAMES = (
    "Her {} shone beside the {} and the {}.",
    "The queen wore a {} with her {} and her {}.",
    "A thief stole the {}, the {} and the {}.",
    "They bought a {}, a {} and a {} at the market.",
)


def prose(title, *topics, words=MATHEMATICS):
    """Paragraphs that are particular to the title, and that mention each topic in each."""
    dice, frames = random.Random(title), _FRAMES if words is MATHEMATICS else _OTHER_FRAMES
    return [
        " ".join(
            dice.choice(frames).format(first, *dice.sample(words, 2))
            for first in (*topics, *dice.sample(words, 4))
        )
        for _ in range(4)
    ]


def article(title, *topics, words=MATHEMATICS, links=(), head=""):
    paragraphs = "".join(f"<p>{text}</p>" for text in prose(title, *topics, words=words))
    anchors = "".join(f'<a href="{link}">more</a> ' for link in links)
    return (
        f"<!doctype html><html lang=en><head><title>{title}</title>{head}</head><body>"
        f"<nav>{anchors}</nav><article><h1>{title}</h1>{paragraphs}</article></body></html>"
    )


def as_json(value, **options):
    headers = {"Content-Type": "application/json", **options.pop("headers", {})}
    return Answer(json.dumps(value), headers=headers, **options)


def hits(urls):
    """A wiki's answer, whose pages come in any order but carry their places."""
    pages = {str(-place): {"index": place, "fullurl": url} for place, url in enumerate(urls, 1)}
    return as_json({"batchcomplete": "", "query": {"pages": dict(reversed(pages.items()))}})


def wiki_on(site, results):
    """Give the site an API that answers a query with its paths in `results`."""

    def api(asked):
        if asked.query["gsrwhat"] == "nearmatch":
            return hits([])
        paths = results.get(asked.query["gsrsearch"], [])[: int(asked.query["gsrlimit"])]
        return hits(path if "://" in path else site.url + path for path in paths)

    site.routes["/api.php"] = api
    return f"{site.url}/api.php"


def seeded(home, names, *wikis, progress=lambda *step: None, network=None, **options):
    concepts = (name if isinstance(name, Concept) else Concept(name) for name in names)
    plan = SeedPlan(tuple(concepts), wikis, **options)
    with writing(home, "maths", create=True, progress=progress) as writer:
        return seed(home, writer, plan, network=network)


@contextmanager
def stored(home):
    with open_store(home.domain("maths").store) as store:
        yield store


def ranks(home):
    with stored(home) as store:
        return {record.title: record.rank for record in store.page_heads()}


def reasons(home, site):
    """How each of the site's URLs ended, by path."""
    with stored(home) as store:
        return {each.location.removeprefix(site.url): each.reason for each in store.outcomes()}


class SkippingClock:
    """Time passes only when someone sleeps, and then at once."""

    def __init__(self):
        self.waits = []
        self.clock = Clock(lambda: sum(self.waits), self._sleep)

    async def _sleep(self, seconds):
        self.waits.append(seconds)


def resolver(table):
    """Resolves the names in the table, and addresses in 127.0.0.0/8 as themselves."""

    async def resolve(host):
        if host.startswith("127."):
            return [host]
        if host not in table:
            raise OSError("no such name")
        return table[host]() if callable(table[host]) else table[host]

    return resolve


@contextmanager
def session_with(names=(), clock=None, access=None, **crawl):
    network = Network(resolver(dict(names)), clock=clock.clock if clock else Clock())
    settings = CrawlSettings(**{**QUICK, **crawl})
    with open_session(settings, access or Access(named=["127.0.0.1"]), network) as session:
        yield session


def get(session, url):
    return session.submit(partial(Client.page, url=url, headers={})).result()

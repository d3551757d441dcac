"""[crawl]: how much is fetched, from where, and how gently."""

from dataclasses import dataclass

from readladder.core.settings.declaration import setting


@dataclass(frozen=True)
class CrawlSettings:
    contact: str = setting(
        "",
        "Your email address or web page, sent to every site in the User-Agent. Empty: the one "
        "last given to `seed`.",
    )
    per_concept: int = setting(
        10, "Results to fetch for each concept, from each provider.", low=1, high=500
    )
    budget: int = setting(
        5000, "The most results, links or sitemap entries that one command fetches.", low=1
    )
    pictures_per_page: int = setting(
        50, "The most pictures that are fetched for one page, after all the text. 0: none.", low=0
    )
    concepts_per_round: int = setting(25, "New concepts in each round of `seed --grow`.", low=1)
    drop_off_subject: bool = setting(True, "Drop search results that are about something else.")
    blocked_hosts: tuple[str, ...] = setting(
        (), "Hosts that are never fetched from, with their subdomains."
    )
    allowed_hosts: tuple[str, ...] = setting(
        (), "If any are listed, pages come only from these hosts and their subdomains."
    )
    private_hosts: tuple[str, ...] = setting(
        (), "Hosts on your own network that results, links and redirects may lead to."
    )
    delay: float = setting(
        0.5, "The pause between a host's reply and the next request to it, in seconds.", low=0
    )
    at_once: int = setting(64, "Hosts that are fetched from at one time.", low=1, high=512)
    deadline: float = setting(30.0, "The longest that one request may take, in seconds.", low=0.1)
    retries: int = setting(3, "Further tries after a failure that may pass.", low=0, high=10)
    backoff: float = setting(
        0.5, "The pause before the first retry, in seconds. It doubles each time.", low=0
    )
    max_wait: float = setting(
        120.0,
        "The longest Retry-After or Crawl-delay to wait for, in seconds. A host that asks for "
        "more is left for a later run.",
        low=0,
    )
    max_bytes: int = setting(50_000_000, "The largest reply, in bytes, once decompressed.", low=1)
    max_redirects: int = setting(10, "The most redirects that are followed from one URL.", low=0)
    publish_after: float = setting(
        15.0,
        "When a crawl is first made searchable, in seconds from its start. Each further wait is "
        "twice the last.",
        low=0,
    )

"""Every setting and limit, with one class for each section of config.toml."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from readladder.core.errors import BadInput
from readladder.core.hosts import host_of
from readladder.core.method_names import FROM_FLESCH, ICS_SHARE

T = TypeVar("T")


MEGABYTE = 1_000_000
METHODS = ("default", "language", *FROM_FLESCH)
_ADDRESS = re.compile(r"https?://([\w.-]+|\[[\da-f:]+\])(:\d{1,5})?(/[\w./-]*)?", re.I | re.A)
_FROM_ENVIRONMENT = ("user", "password", "ca_file", "certificate_file", "key_file")


@dataclass(frozen=True)
class Rule:
    doc: str
    low: float | None
    high: float | None
    choices: tuple[str, ...]


def setting(
    default: T,
    doc: str,
    *,
    low: float | None = None,
    high: float | None = None,
    choices: tuple[str, ...] = (),
    secret: bool = False,
) -> T:
    """A dataclass field of type bool, int, float, str or tuple[str, ...]. `doc` gives the unit."""
    return field(default=default, repr=not secret, metadata={"rule": Rule(doc, low, high, choices)})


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


@dataclass(frozen=True)
class ReadingSettings:
    max_page_mb: int = setting(
        10, "Largest HTML, text or Markdown page, or JSON Lines row, in megabytes.", low=1
    )
    max_document_mb: int = setting(100, "Largest PDF or Word file, in megabytes.", low=1)
    max_unpacked_mb: int = setting(
        50, "Most that a sitemap, or the XML in a Word file, may unpack to, in megabytes.", low=1
    )
    max_pdf_pages: int = setting(5000, "Most printed pages in a PDF.", low=1)
    part_words: int = setting(
        2000, "A PDF over twice this long is cut into pages of about this many words.", low=100
    )
    max_concepts: int = setting(100_000, "Most concepts in a list.", low=1)


@dataclass(frozen=True)
class LevelSettings:
    method: str = setting(
        "default",
        "How pages are rated. default: the language model, refined on the concept graph. language: "
        "the model alone. flesch, ic, ics, ic-ranked-pages, ic-random-pages, ic-random-concepts: "
        "the methods of Zhao & Kan, as published (docs/papers.md).",
        choices=METHODS,
    )
    share: float = setting(
        ICS_SHARE,
        "The share of the pages or concepts that the paper's selecting methods, such as ics, keep.",
        low=0.2,
        high=1,
    )
    names: tuple[str, ...] = setting(
        ("Very easy", "Easy", "Everyday", "Fairly hard", "Hard", "University", "Expert"),
        "What readers see the seven levels called, easiest first.",
    )

    def __post_init__(self) -> None:
        if len(self.names) != 7 or not all(map(str.strip, self.names)):
            raise BadInput("levels.names must hold seven names, one for each level.")


@dataclass(frozen=True)
class ClassifierSettings:
    pipelines: str = setting(
        "",
        "A folder that holds spaCy pipelines (en_core_web_sm, sv_core_news_md), and that "
        "fetch-pipeline fills. Empty: `pipelines` in the platform's cache folder.",
    )
    pipeline_url: str = setting(
        "https://github.com/explosion/spacy-models/releases/download",
        "Where fetch-pipeline finds NAME-VERSION/NAME-VERSION-py3-none-any.whl.",
    )
    max_pipeline_bytes: int = setting(
        500_000_000, "The largest pipeline that is fetched, packed or unpacked, in bytes.", low=1
    )
    word_list: str = setting(
        "",
        "A file of basic words and their categories, such as SweVoc, for the lexical features. "
        "Empty: bands of word frequency.",
    )
    parsed_words: int = setting(
        1000, "How much of a page is tagged and parsed, in words spread over the page.", low=50
    )


@dataclass(frozen=True)
class SearchSettings:
    easier_width: float = setting(
        2.0, "How slowly scores fall below the reader's level: a bell's width, in levels.", low=0.1
    )
    harder_width: float = setting(
        1.5, "The same above the reader's level. Narrower, so that too hard costs more.", low=0.1
    )
    level_floor: float = setting(
        0.45, "The share of its score that a page keeps at any level.", low=0.01, high=1
    )
    per_source: int = setting(
        4,
        "How many of the first ten hits one source may take while others match about as well.",
        low=1,
        high=10,
    )
    snippet_characters: int = setting(240, "The length of a snippet, in characters.", low=40)
    max_query_characters: int = setting(2000, "The longest query, in characters.", low=1)
    max_depth: int = setting(
        10_000, "How far results can be paged: offset plus limit, in hits.", low=1
    )


@dataclass(frozen=True)
class WebSettings:
    host: str = setting(
        "127.0.0.1", "The address to listen on. 0.0.0.0 lets the whole local network in."
    )
    port: int = setting(8000, "The port to listen on. 0 takes any free one.", low=0, high=65535)
    host_names: tuple[str, ...] = setting(
        (), "Names under which readers reach the server, besides localhost and IP addresses."
    )
    token: str = setting(
        "",
        "The operator's token, of 16 characters or more. Empty: one is made and kept in the data "
        "folder.",
        secret=True,
    )
    read_only: bool = setting(
        False, "Refuse every change and write nothing, as a server on a copy of a build must."
    )
    start_level: int = setting(
        0, "Where the slider starts for a new reader: 1 to 7, or 0 for any level.", low=0, high=7
    )
    files_url: str = setting(
        "",
        "Where readers can open the originals of local files: a file's path below the folder that "
        "was added is joined to this address. {domain} stands for the domain's name.",
    )
    job_niceness: int = setting(
        10, "How far jobs give way to readers, from 0 (not at all) to 19.", low=0, high=19
    )
    max_upload_bytes: int = setting(
        8_000_000, "The largest request from the operator, such as a concept list, in bytes.", low=1
    )
    max_text_characters: int = setting(
        100_000, "The longest text that a reader can have rated, in characters.", low=1
    )

    @property
    def own_hosts(self) -> tuple[str, ...]:
        """The server's names, without the capitals, ports and schemes that people write."""
        given = (*self.host_names, self.host)
        hosts = (host_of(name if "://" in name else f"//{name.strip()}") for name in given)
        return tuple(filter(None, hosts))


@dataclass(frozen=True)
class IndexSettings:
    backend: str = setting(
        "whoosh",
        "The text index of new builds: whoosh, inside this process, or an opensearch cluster.",
        choices=("whoosh", "opensearch"),
    )
    segment_words: int = setting(
        200_000, "How much text one worker indexes at a time with Whoosh, in words.", low=1
    )


@dataclass(frozen=True)
class OpenSearchSettings:
    hosts: tuple[str, ...] = setting(
        (), 'The addresses of its nodes, such as ["https://search1.example:9200"].'
    )
    user: str = setting("", "The user to log in as. READLADDER_OPENSEARCH_USER overrides it.")
    password: str = setting(
        "", "That user's password. READLADDER_OPENSEARCH_PASSWORD overrides it.", secret=True
    )
    ca_file: str = setting(
        "",
        "The PEM file of the authority that signed the nodes' certificates. Empty: the system's "
        "authorities. READLADDER_OPENSEARCH_CA_FILE overrides it.",
    )
    certificate_file: str = setting(
        "",
        "A PEM certificate to show to the nodes, if they ask for one. "
        "READLADDER_OPENSEARCH_CERTIFICATE_FILE overrides it.",
    )
    key_file: str = setting(
        "",
        "That certificate's key, if it has a file of its own. "
        "READLADDER_OPENSEARCH_KEY_FILE overrides it.",
    )
    prefix: str = setting("readladder", "How the names of indexes and aliases start.")
    shards: int = setting(1, "The shards of a new build's index.", low=1, high=1024)
    replicas: int = setting(1, "The spare copies of each shard, each on another node.", low=0)
    bulk_words: int = setting(50_000, "How much text one bulk request carries, in words.", low=1)
    bulk_requests: int = setting(2, "How many requests a build has under way at once.", low=1)
    search_seconds: float = setting(10.0, "Seconds that a node has to answer a search.", low=0.1)
    build_seconds: float = setting(
        120.0, "Seconds that a build waits for a cluster that is busy or has lost a node.", low=0.1
    )

    def __post_init__(self) -> None:
        if not all(map(_ADDRESS.fullmatch, self.hosts)):
            raise BadInput(
                'opensearch.hosts must be addresses such as "https://search1.example:9200". '
                "A user and a password go in opensearch.user and opensearch.password."
            )
        if not re.fullmatch(r"[a-z0-9][a-z0-9_-]{0,59}", self.prefix):
            raise BadInput(
                "opensearch.prefix must be up to 60 lower-case letters, digits, - and _, "
                "starting with a letter or a digit."
            )

    def overridden_by(self, environment: Mapping[str, str]) -> "OpenSearchSettings":
        given: dict[str, Any] = {
            name: value
            for name in _FROM_ENVIRONMENT
            if (value := environment.get(f"READLADDER_OPENSEARCH_{name.upper()}"))
        }
        return replace(self, **given)


@dataclass(frozen=True)
class WorkerSettings:
    processes: int = setting(
        0, "Processes that read, index and rate pages; 0 is one a core.", low=0
    )
    task_seconds: float = setting(
        600.0, "Seconds before a task, such as reading one file, is given up.", low=1
    )
    scheduler: str = setting(
        "",
        'The address of a Dask scheduler, such as "tcp://10.0.0.5:8786". Its workers then take '
        "the place of these processes.",
    )
    scheduler_seconds: float = setting(
        30.0, "Seconds to wait for a scheduler that doesn't answer, or has no worker.", low=0.1
    )


@dataclass(frozen=True)
class Settings:
    crawl: CrawlSettings = field(default_factory=CrawlSettings)
    reading: ReadingSettings = field(default_factory=ReadingSettings)
    levels: LevelSettings = field(default_factory=LevelSettings)
    classifiers: ClassifierSettings = field(default_factory=ClassifierSettings)
    search: SearchSettings = field(default_factory=SearchSettings)
    web: WebSettings = field(default_factory=WebSettings)
    workers: WorkerSettings = field(default_factory=WorkerSettings)
    index: IndexSettings = field(default_factory=IndexSettings)
    opensearch: OpenSearchSettings = field(default_factory=OpenSearchSettings)

    def __post_init__(self) -> None:
        object.__setattr__(self, "opensearch", self.opensearch.overridden_by(os.environ))

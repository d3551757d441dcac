"""Every setting and limit, with one class for each section of config.toml."""

import os
from dataclasses import dataclass, field

from readladder.core.settings.crawl import CrawlSettings
from readladder.core.settings.index import IndexSettings, OpenSearchSettings
from readladder.core.settings.levels import METHODS, ClassifierSettings, LevelSettings
from readladder.core.settings.reading import MEGABYTE, ReadingSettings
from readladder.core.settings.search import SearchSettings
from readladder.core.settings.store import StoreSettings
from readladder.core.settings.web import WebSettings
from readladder.core.settings.workers import WorkerSettings

__all__ = [
    "MEGABYTE",
    "METHODS",
    "ClassifierSettings",
    "CrawlSettings",
    "IndexSettings",
    "LevelSettings",
    "OpenSearchSettings",
    "ReadingSettings",
    "SearchSettings",
    "Settings",
    "StoreSettings",
    "WebSettings",
    "WorkerSettings",
]


@dataclass(frozen=True)
class Settings:
    crawl: CrawlSettings = field(default_factory=CrawlSettings)
    reading: ReadingSettings = field(default_factory=ReadingSettings)
    store: StoreSettings = field(default_factory=StoreSettings)
    levels: LevelSettings = field(default_factory=LevelSettings)
    classifiers: ClassifierSettings = field(default_factory=ClassifierSettings)
    search: SearchSettings = field(default_factory=SearchSettings)
    web: WebSettings = field(default_factory=WebSettings)
    workers: WorkerSettings = field(default_factory=WorkerSettings)
    index: IndexSettings = field(default_factory=IndexSettings)
    opensearch: OpenSearchSettings = field(default_factory=OpenSearchSettings)

    def __post_init__(self) -> None:
        object.__setattr__(self, "index", self.index.overridden_by(os.environ))
        object.__setattr__(self, "opensearch", self.opensearch.overridden_by(os.environ))

"""All settings: one section of config.toml for each part of the product."""

import os
from dataclasses import dataclass, field

from crawler.reading.settings import ReadingSettings
from crawler.setting import setting
from crawler.web.settings import CrawlSettings
from indexer.opensearch.settings import OpenSearchSettings
from indexer.settings import IndexSettings
from ranker.levels.settings import LevelSettings
from ranker.search.settings import SearchSettings
from ranker.sjoholm.settings import ClassifierSettings
from webui.settings import WebSettings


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

"""Where the cluster is, and how to use it."""

from dataclasses import dataclass

from crawler.setting import setting


@dataclass(frozen=True)
class OpenSearchSettings:
    hosts: tuple[str, ...] = setting(("http://127.0.0.1:9200",), "The addresses of its nodes.")

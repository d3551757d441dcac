"""Searching the web through the operator's own SearXNG (its docs: dev/search_api)."""

from dataclasses import dataclass, field

import httpx

from readladder.crawler.fetch.client import Client
from readladder.crawler.fetch.replies import Failure, Reply
from readladder.crawler.fetch.retries import check_status
from readladder.crawler.outcome import Reason
from readladder.crawler.providers.interface import json_object, provider_name
from readladder.crawler.urls import normalise

_MAX_PAGES = 50
_NOT_SEARXNG = "it doesn't answer as a SearXNG server"


@dataclass(frozen=True)
class SearXNG:
    address: str = field(repr=False)  # of the server, or of its /search
    language: str

    @property
    def name(self) -> str:
        return provider_name(self.address).rstrip("/").removesuffix("/search") + "/search"

    async def search(self, client: Client, query: str, wanted: int) -> list[str]:
        # The address may carry parameters, such as the engines to use.
        given = httpx.URL(normalise(self.address)).params
        asked = given.merge(
            {"q": query, "format": "json", "safesearch": 2, "language": self.language}
        )
        urls: dict[str, None] = {}
        for page in range(1, _MAX_PAGES + 1):
            url = httpx.URL(self.name, params=asked.set("pageno", page))
            answer = json_object(await client.follow(str(url), _check))
            known = len(urls)
            for result in answer["results"]:
                if isinstance(result, dict) and isinstance(result.get("url"), str):
                    urls[normalise(result["url"])] = None
            if len(urls) >= wanted or len(urls) == known:
                break
        return list(urls)[:wanted]


def _check(reply: Reply) -> None:
    if reply.status == 403:
        raise Failure(Reason.REFUSED, "HTTP 403; add json to search.formats in its settings.yml")
    if reply.status == 404:
        raise Failure(Reason.UNREADABLE, _NOT_SEARXNG)
    check_status(reply)
    if reply.location:
        return
    answer = json_object(reply)
    if not isinstance(answer.get("results"), list):
        raise Failure(Reason.UNREADABLE, _NOT_SEARXNG)
    if not answer["results"] and answer.get("unresponsive_engines"):
        raise Failure(Reason.SERVER_ERROR, "its engines didn't answer")

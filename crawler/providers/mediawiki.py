"""Searching a MediaWiki through its API (mediawiki.org: API:Search, Manual:Maxlag_parameter)."""

from dataclasses import dataclass, field
from typing import Any

import httpx

from readladder.crawler.fetch.client import Client
from readladder.crawler.fetch.replies import Failure, Reply
from readladder.crawler.fetch.retries import check_status, retry_after
from readladder.crawler.outcome import Reason
from readladder.crawler.providers.interface import json_object, provider_name
from readladder.crawler.urls import normalise

_LAG = 5  # seconds that the wiki's replicas may be behind before it turns us away
_MAX_BATCHES = 10
_BUSY = ("maxlag", "ratelimited", "cirrussearch-too-busy-error")
_NOT_AN_API = "it doesn't answer as a wiki's API, whose address ends in api.php"

# As a generator, the search gives each hit's URL; `index` then restores the order.
_SEARCH = {
    "action": "query", "format": "json", "maxlag": str(_LAG), "generator": "search",
    "gsrwhat": "text", "redirects": "1", "prop": "info|pageprops", "inprop": "url",
    "ppprop": "disambiguation",
}  # fmt: skip


@dataclass(frozen=True)
class MediaWiki:
    api: str = field(repr=False)

    @property
    def name(self) -> str:
        return provider_name(self.api)

    async def search(self, client: Client, query: str, wanted: int) -> list[str]:
        first = httpx.URL(normalise(self.api)).copy_merge_params(
            {**_SEARCH, "gsrsearch": query, "gsrlimit": wanted}
        )
        urls: dict[str, None] = {}
        url = first
        for _ in range(_MAX_BATCHES):
            answer = json_object(await client.follow(str(url), _check))
            try:
                urls.update(dict.fromkeys(_hits(answer)))
                if len(urls) >= wanted or "continue" not in answer:
                    break
                url = first.copy_merge_params(answer["continue"])
            except (AttributeError, KeyError, TypeError):
                raise Failure(Reason.UNREADABLE, _NOT_AN_API) from None
        return list(urls)[:wanted]


def _hits(answer: dict[str, Any]) -> list[str]:
    pages = answer.get("query", {}).get("pages") or {}
    return [
        normalise(page["fullurl"])
        for page in sorted(pages.values(), key=lambda page: page.get("index", 0))
        # A page that only lists a word's meanings explains none of them.
        if "missing" not in page and "disambiguation" not in page.get("pageprops", ())
    ]


def _check(reply: Reply) -> None:
    """The API's errors come with status 200."""
    if reply.status == 404:
        raise Failure(Reason.UNREADABLE, _NOT_AN_API)
    check_status(reply)
    if reply.location:
        return
    answer = json_object(reply)
    if isinstance(error := answer.get("error"), dict):
        code = str(error.get("code"))[:80]
        if code in _BUSY:
            raise Failure(Reason.ASKED_TO_WAIT, code, retry_after(reply) or _LAG)
        reason = Reason.REFUSED if code == "readapidenied" else Reason.SERVER_ERROR
        raise Failure(reason, f"the API answered {code}")
    if not answer.keys() & {"batchcomplete", "query"}:
        raise Failure(Reason.UNREADABLE, _NOT_AN_API)

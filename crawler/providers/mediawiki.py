"""Searching a MediaWiki through its API (mediawiki.org: API:Search, Manual:Maxlag_parameter)."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import chain, zip_longest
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
_JUNIOR = "Wikijunior"  # Wikibooks' books for children, which a search leaves out unless asked
_NOT_AN_API = "it doesn't answer as a wiki's API, whose address ends in api.php"
_NO_PROGRAMS = "it turns programs away, with status 403; use its ZIM file from Kiwix, if it has one"

# As a generator, the search gives each hit's URL; `index` then restores the order.
_SEARCH = {
    "action": "query", "format": "json", "maxlag": str(_LAG), "generator": "search",
    "gsrwhat": "text", "redirects": "1", "prop": "info|pageprops", "inprop": "url",
    "ppprop": "disambiguation",
}  # fmt: skip


@dataclass
class MediaWiki:
    api: str = field(repr=False)
    _junior: list[int] | None = None  # its Wikijunior namespaces, once the wiki has said

    @property
    def name(self) -> str:
        return provider_name(self.api)

    async def search(self, client: Client, query: str, wanted: int) -> list[str]:
        """Wikijunior is asked apart and takes every other place, or longer books would bury it."""
        main = await self._found(client, query, wanted, {})
        junior = [
            await self._found(client, query, wanted, {"gsrnamespace": number})
            for number in self._junior or ()
        ]
        mixed = filter(None, chain.from_iterable(zip_longest(*junior, main)))
        return list(dict.fromkeys(mixed))[:wanted]

    async def article(self, client: Client, title: str) -> str | None:
        asked = {"gsrsearch": title, "gsrlimit": 1, "gsrwhat": "nearmatch"}
        with _as_the_api_answers():
            # A title can name a namespace, such as "User:", whatever is searched.
            pages = [page for page in _hits(await self._ask(client, asked)) if page.get("ns") == 0]
            return normalise(pages[0]["fullurl"]) if pages else None

    async def _found(
        self, client: Client, query: str, wanted: int, where: dict[str, int]
    ) -> list[str]:
        urls: dict[str, None] = {}
        asked = first = {"gsrsearch": query, "gsrlimit": wanted, **where}
        with _as_the_api_answers():
            for _ in range(_MAX_BATCHES):
                answer = await self._ask(client, asked)
                urls.update(dict.fromkeys(normalise(page["fullurl"]) for page in _hits(answer)))
                if len(urls) >= wanted or "continue" not in answer:
                    break
                asked = {**first, **answer["continue"]}
        return list(urls)[:wanted]

    async def _ask(self, client: Client, asked: dict[str, Any]) -> dict[str, Any]:
        """The first request also asks for the wiki's namespaces."""
        also = {"meta": "siteinfo", "siprop": "namespaces"} if self._junior is None else {}
        url = httpx.URL(normalise(self.api)).copy_merge_params(_SEARCH | asked | also)
        answer = json_object(await client.follow(str(url), _check))
        if also:
            namespaces = answer.get("query", {}).get("namespaces", {}).values()
            self._junior = [each["id"] for each in namespaces if each.get("canonical") == _JUNIOR]
        return answer


@contextmanager
def _as_the_api_answers() -> Iterator[None]:
    try:
        yield
    except (AttributeError, KeyError, TypeError):
        raise Failure(Reason.UNREADABLE, _NOT_AN_API) from None


def _hits(answer: dict[str, Any]) -> list[dict[str, Any]]:
    pages = answer.get("query", {}).get("pages") or {}
    return [
        page
        for page in sorted(pages.values(), key=lambda page: page.get("index", 0))
        # A page that only lists a word's meanings explains none of them.
        if "missing" not in page and "disambiguation" not in page.get("pageprops", ())
    ]


def _check(reply: Reply) -> None:
    """The API's errors come with status 200."""
    if reply.status == 404:
        raise Failure(Reason.UNREADABLE, _NOT_AN_API)
    if reply.status == 403:
        raise Failure(Reason.REFUSED, _NO_PROGRAMS)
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

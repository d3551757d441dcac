"""Searching the web through the operator's own SearXNG (its docs: dev/search_api, admin/api)."""

from dataclasses import dataclass, field
from typing import Any

import httpx

from readladder.crawler.fetch.client import Client
from readladder.crawler.fetch.replies import Failure, Reply
from readladder.crawler.fetch.retries import check_status, retry_after
from readladder.crawler.html.metadata import title_parts
from readladder.crawler.outcome import Reason
from readladder.crawler.providers.interface import (
    Inconclusive,
    json_object,
    plain_words,
    provider_name,
)
from readladder.crawler.urls import normalise

_MAX_PAGES = 50
_TITLES_SEEN = 10  # results among which a concept's own article is looked for
_NOT_SEARXNG = "it doesn't answer as a SearXNG server"
_LIMITER = (
    "HTTP 429 from its limiter; set `limiter: false` in its settings.yml, or list this machine "
    "under pass_ip in its limiter.toml"
)


@dataclass(frozen=True)
class SearXNG:
    address: str = field(repr=False)  # of the server, or of its /search
    language: str
    _engines: list[str] = field(default_factory=list)  # those to ask, once the server has said

    @property
    def name(self) -> str:
        return provider_name(self.address).rstrip("/").removesuffix("/search") + "/search"

    async def search(self, client: Client, query: str, wanted: int) -> list[str]:
        return list(await self._found(client, query, wanted))[:wanted]

    async def article(self, client: Client, title: str) -> str | None:
        words = plain_words(title)
        for url, found in (await self._found(client, words, _TITLES_SEEN)).items():
            if plain_words(title_parts(found)[0]).casefold() == words.casefold():
                return url
        return None

    async def _found(self, client: Client, query: str, wanted: int) -> dict[str, str]:
        """Page after page, until there are results enough or no new ones."""
        titles: dict[str, str] = {}
        for page in range(1, _MAX_PAGES + 1):
            known = len(titles)
            titles |= await self._titles(client, query, page)
            if len(titles) >= wanted or len(titles) == known:
                break
        return titles

    async def _titles(self, client: Client, query: str, page: int) -> dict[str, str]:
        """One page of results: their titles by URL, best first."""
        given = httpx.URL(normalise(self.address)).params
        if not self._engines:
            config = await client.follow(self.name.removesuffix("search") + "config", _check)
            self._engines.extend(_engines_to_ask(json_object(config), given))
        # A category would add all of its engines to the named ones.
        kept = {name: value for name, value in given.items() if not name.startswith("categor")}
        asked = {"q": query, "format": "json", "safesearch": "2", "language": self.language}
        asked |= {"engines": ",".join(self._engines), "pageno": str(page)}
        url = httpx.URL(self.name, params=kept | asked)
        answer = json_object(await client.follow(str(url), _check))
        if not isinstance(results := answer.get("results"), list):
            raise Failure(Reason.UNREADABLE, _NOT_SEARXNG)
        # A suspended engine is listed on every page, and an empty later one is just the end.
        silent = answer.get("unresponsive_engines")
        if page == 1 and not results and silent and isinstance(silent, list):
            failure = Inconclusive if len(silent) < len(self._engines) else Failure
            raise failure(Reason.SERVER_ERROR, "its engines didn't answer")
        usable = filter(self._is_usable, results)
        return {normalise(result["url"]): str(result.get("title", "")) for result in usable}

    def _is_usable(self, result: Any) -> bool:
        """A server whose categories are locked asks all its engines, whichever are named."""
        if not isinstance(result, dict) or not isinstance(result.get("url"), str):
            return False
        finders = result.get("engines")
        return not isinstance(finders, list) or any(each in self._engines for each in finders)


def _engines_to_ask(config: dict[str, Any], given: httpx.QueryParams) -> list[str]:
    """Those that the address names, or else those in its categories that obey safe search."""
    named = _listed(given.get("engines", ""))
    categories = set(_listed(given.get("categories", "general")))
    try:
        engines = {str(engine["name"]): engine for engine in config["engines"]}
        safe = [
            name
            for name, engine in engines.items()
            if engine["enabled"] and engine["safesearch"] and categories & {*engine["categories"]}
        ]
    except (KeyError, TypeError):
        raise Failure(Reason.UNREADABLE, _NOT_SEARXNG) from None
    # Given no engine that it knows, the server would ask them all.
    if unknown := [name for name in named if name not in engines]:
        raise Failure(Reason.REFUSED, f"it has no engine {unknown[0]!r}; correct the address")
    if not (named or safe):
        cure = "enable one that does, or end the address in ?engines=NAME for those that you trust"
        raise Failure(Reason.REFUSED, f"none of its engines obeys safe search; {cure}")
    return named or safe


def _listed(names: str) -> list[str]:
    return [*filter(None, map(str.strip, names.split(",")))]


def _check(reply: Reply) -> None:
    searching = httpx.URL(reply.url).path.endswith("/search")
    if reply.status == 403 and searching:
        raise Failure(Reason.REFUSED, "HTTP 403; add json to search.formats in its settings.yml")
    if reply.status == 429 and not retry_after(reply):  # Waiting is no cure: it allows 4 an hour.
        raise Failure(Reason.REFUSED, _LIMITER)
    if reply.status == 404:
        raise Failure(Reason.UNREADABLE, _NOT_SEARXNG + ("" if searching else " with a /config"))
    check_status(reply)

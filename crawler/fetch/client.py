"""One request, under every policy: the lists of hosts, robots.txt, pauses, retries and limits."""

import asyncio
import ssl
from base64 import b64encode
from collections import defaultdict
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from itertools import count

import anyio
import httpcore
import httpx

from readladder.core.hosts import host_of, within
from readladder.core.settings import CrawlSettings
from readladder.crawler.fetch import robots
from readladder.crawler.fetch.addresses import AddressGuard
from readladder.crawler.fetch.archives import Archives
from readladder.crawler.fetch.identity import is_recognised, user_agent
from readladder.crawler.fetch.politeness import (
    ANONYMOUS_WIKIMEDIA_DELAY,
    WIKIMEDIA,
    RateLimiter,
    rate_limit_key,
)
from readladder.crawler.fetch.replies import Failure, Reply, read_reply
from readladder.crawler.fetch.retries import check_status, is_worth_retrying
from readladder.crawler.fetch.transport import CONNECTION_ERRORS, GuardedTransport, Network
from readladder.crawler.formats.archived import SCHEME
from readladder.crawler.outcome import Reason
from readladder.crawler.robots_tags import robots_tags
from readladder.crawler.urls import is_fetchable, normalise, origin_of, site_of

_ACCEPT = "text/html,application/xhtml+xml,*/*;q=0.8"
_PICTURES = "image/webp,image/png,image/jpeg,image/*;q=0.8"


@dataclass(frozen=True)
class Access:
    """What the operator has said about this crawl, besides the settings."""

    contact: str = ""
    named: Collection[str] = ()  # hosts that may lie on a private network
    blocked: Callable[[], Collection[str]] = tuple  # asked before each request: it may grow
    # By origin:
    credentials: Mapping[str, tuple[str, str]] = field(default_factory=dict, repr=False)
    archives: Mapping[str, str] = field(default_factory=dict)  # ZIM files' paths, by name


class Client:
    def __init__(self, settings: CrawlSettings, access: Access, network: Network) -> None:
        self._settings = settings
        self._access = access
        self._clock = network.clock
        self._agent = user_agent(access.contact)
        self._blocked = [*map(site_of, settings.blocked_hosts)]
        self._allowed = [*map(site_of, settings.allowed_hosts)]
        self._guard = AddressGuard(
            network.resolve, {*access.named, *map(site_of, settings.private_hosts)}
        )
        self._transport = GuardedTransport(self._guard, network.sockets)
        self._archives = Archives(access.archives, settings.max_bytes)
        self._limiters: dict[str, RateLimiter] = {}
        self._robots: dict[str, tuple[robots.Rules | Failure, float]] = {}  # with its expiry
        self._robots_locks: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)

    async def close(self) -> None:
        await self._transport.aclose()

    def check_page(self, url: str) -> None:
        """Raises Failure unless the operator's lists of hosts let a page come from this URL."""
        if url.startswith(SCHEME):
            return
        self._check_host(url)
        if self._allowed and not within(host_of(url), self._allowed):
            raise Failure(Reason.BLOCKED_HOST, "it is not in crawl.allowed_hosts")

    async def page(self, url: str, headers: Mapping[str, str]) -> Reply:
        """One hop to a normalised URL, if its site allows it. The caller follows redirects."""
        if url.startswith(SCHEME):
            return await anyio.to_thread.run_sync(self._archives.reply, url, headers)
        self.check_page(url)
        reply = await self._permitted(url, headers)
        if reply.location and reply.location != url and normalise(reply.location) == url:
            # The site insists on a spelling of its own.
            reply = await self._permitted(reply.location, headers)
        if reply.location:
            await self._check_redirect(url, reply.location)
        if reply.cut:
            raise Failure(Reason.TOO_LARGE, f"over {self._settings.max_bytes:,} bytes")
        return reply

    async def picture(self, url: str, page: str) -> bytes:
        """A picture on a page, with its redirects, each under the rules for a page."""
        for _ in range(self._settings.max_redirects + 1):
            await self._check_redirect(page, url)
            reply = await self.page(url, {"Accept": _PICTURES})
            if "noindex" in robots_tags(reply.headers.get_list("x-robots-tag")):
                raise Failure(Reason.NOINDEX)
            if not reply.location:
                return reply.body
            if not is_fetchable(reply.location):
                raise Failure(Reason.BAD_ADDRESS, "it redirects to no web address")
            url = normalise(reply.location)
        raise Failure(Reason.TOO_MANY_REDIRECTS)

    async def follow(
        self, url: str, check: Callable[[Reply], None] = check_status, cap: int | None = None
    ) -> Reply:
        """A request that robots.txt doesn't govern, and its redirects.

        `check` raises Failure for a reply that is one, whatever its status.
        """
        for _ in range(robots.MAX_REDIRECTS + 1):
            reply = await self._retried(url, {}, check, cap or self._settings.max_bytes)
            if not reply.location:
                return reply
            await self._check_redirect(url, reply.location)
            url = normalise(reply.location)
        raise Failure(Reason.TOO_MANY_REDIRECTS)

    async def _permitted(self, url: str, headers: Mapping[str, str]) -> Reply:
        if not (await self._rules(origin_of(normalise(url)))).allows(url):
            raise Failure(Reason.ROBOTS)
        return await self._retried(url, headers, check_status, self._settings.max_bytes)

    def _check_host(self, url: str) -> None:
        if not is_fetchable(url):
            raise Failure(Reason.BAD_ADDRESS, "not a well-formed http or https address")
        if within(host_of(url), [*self._blocked, *self._access.blocked()]):
            raise Failure(Reason.BLOCKED_HOST)

    async def _check_redirect(self, url: str, location: str) -> None:
        """Refuse a redirect from a public site to a private host, even one that was named."""
        target = host_of(normalise(location))
        if target in self._guard.named and host_of(url) not in self._guard.named:
            try:
                await self._guard.public_addresses(target)
            except Failure as failure:
                # A name that only the proxy can resolve is left to the operator's word.
                if failure.reason is Reason.PRIVATE_ADDRESS:
                    raise

    async def _rules(self, origin: str) -> robots.Rules:
        async with self._robots_locks[origin]:
            if origin not in self._robots or self._robots[origin][1] <= self._clock.now():
                self._robots[origin] = await self._fetch_rules(origin)
        rules, _ = self._robots[origin]
        if isinstance(rules, Failure):
            raise Failure(rules.reason, rules.detail)
        return rules

    async def _fetch_rules(self, origin: str) -> tuple[robots.Rules | Failure, float]:
        try:
            reply = await self.follow(f"{origin}/robots.txt", cap=robots.MAX_BYTES)
            rules = robots.Rules.parse(reply.body, reply.cut)
        except Failure as failure:
            if failure.reason not in (Reason.GONE, Reason.REFUSED, Reason.TOO_MANY_REDIRECTS):
                detail = f"{failure.detail or failure.reason} (asking for robots.txt)"
                return Failure(failure.reason, detail), self._clock.now() + robots.FAILURE_LIFETIME
            rules = robots.Rules.parse(b"")
        limiter = self._limiter(origin)
        limiter.delay = max(limiter.delay, rules.delay)
        return rules, self._clock.now() + robots.LIFETIME

    def _limiter(self, url: str) -> RateLimiter:
        name = rate_limit_key(url)
        if name not in self._limiters:
            delay = self._settings.delay
            if name == WIKIMEDIA and not is_recognised(self._access.contact):
                delay = max(delay, ANONYMOUS_WIKIMEDIA_DELAY)
            self._limiters[name] = RateLimiter(self._clock, delay, self._settings.max_wait)
        return self._limiters[name]

    async def _retried(
        self, url: str, headers: Mapping[str, str], check: Callable[[Reply], None], cap: int
    ) -> Reply:
        self._check_host(url)
        limiter = self._limiter(url)
        for tries in count():
            async with limiter.turn():
                self._check_host(url)  # It may have been blocked during the wait.
                try:
                    reply = await self._exchange(url, headers, cap)
                    check(reply)
                    break
                except Failure as failure:
                    limiter.pause(failure.wait)
                    if tries >= self._settings.retries or not is_worth_retrying(failure):
                        limiter.note(failure.reason not in (Reason.UNREACHABLE, Reason.TIMED_OUT))
                        raise
                    limiter.pause(min(self._settings.backoff * 2**tries, self._settings.max_wait))
        limiter.note(answered=True)
        return reply

    async def _exchange(self, url: str, headers: Mapping[str, str], cap: int) -> Reply:
        """httpx times only inactivity, so the deadline is kept here."""
        try:
            request = httpx.Request("GET", url, headers={**self._headers(url), **headers})
            with anyio.fail_after(self._settings.deadline):
                response = await self._transport.handle_async_request(request)
                try:
                    return await read_reply(url, response, cap, headers.get("Accept") == _PICTURES)
                finally:
                    await response.aclose()
        except TimeoutError:
            raise Failure(Reason.TIMED_OUT, f"not done in {self._settings.deadline:g} s") from None
        except (httpx.InvalidURL, UnicodeError):
            raise Failure(Reason.BAD_ADDRESS, "not a well-formed address") from None
        except CONNECTION_ERRORS as error:
            raise Failure(Reason.UNREACHABLE, _described(error)) from None

    def _headers(self, url: str) -> dict[str, str]:
        headers = {"User-Agent": self._agent, "Accept": _ACCEPT, "Accept-Encoding": "gzip"}
        if credentials := self._access.credentials.get(origin_of(url)):
            secret = b64encode(":".join(credentials).encode(errors="replace"))
            headers["Authorization"] = f"Basic {secret.decode()}"
        return headers


def _described(error: Exception) -> str:
    if any(isinstance(each, ssl.SSLCertVerificationError) for each in (error, *error.args)):
        return "its certificate is not trusted; SSL_CERT_FILE can name your own authority"
    if isinstance(error, httpcore.ProxyError):
        return f"the proxy answered {str(error)[:80]}"
    return "no connection" if isinstance(error, httpcore.ConnectError) else "the reply broke off"

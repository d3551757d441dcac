"""How a request leaves the machine: straight to a guarded address, or through the proxy."""

import ssl
from collections.abc import AsyncIterator
from dataclasses import dataclass, field
from typing import Any
from urllib.request import getproxies, proxy_bypass

import anyio
import httpcore
import httpx

from readladder.core.errors import BadInput
from readladder.crawler.fetch.addresses import AddressGuard, Resolver, system_resolver
from readladder.crawler.fetch.politeness import Clock
from readladder.crawler.fetch.tls import tls_context

CONNECTION_ERRORS = (
    httpcore.NetworkError,
    httpcore.ProtocolError,
    httpcore.ProxyError,
    httpcore.TimeoutException,
    ssl.SSLError,
)
_KEEP_ALIVE = 5.0  # seconds
_NEXT_ADDRESS_AFTER = 4.0  # seconds; a network may drop IPv6 without a word


@dataclass(frozen=True)
class Network:
    """Everything outside the process that fetching depends on."""

    resolve: Resolver = system_resolver
    sockets: httpcore.AsyncNetworkBackend = field(default_factory=httpcore.AnyIOBackend)
    clock: Clock = field(default_factory=Clock)


class GuardedTransport(httpx.AsyncBaseTransport):
    """httpx's own transport takes no network backend. This one raises httpcore's errors."""

    def __init__(self, guard: AddressGuard, sockets: httpcore.AsyncNetworkBackend) -> None:
        tls = tls_context()
        self._guard = guard
        self._direct = _pool(tls, _GuardedSockets(guard, sockets))
        self._proxied = {
            scheme: _pool(tls, sockets, proxy)
            for scheme in ("http", "https")
            if (proxy := _proxy(scheme))
        }

    async def handle_async_request(self, request: httpx.Request) -> httpx.Response:
        url = request.url
        pool = self._proxied.get(url.scheme)
        if pool is None or proxy_bypass(url.netloc.decode()):
            pool = self._direct
        elif (host := url.raw_host.decode()) not in self._guard.named:
            # The proxy does the connecting, so the name's addresses are all that can be checked.
            await self._guard.public_addresses(host)
        target = httpcore.URL(
            scheme=url.raw_scheme, host=url.raw_host, port=url.port, target=url.raw_path
        )
        response = await pool.handle_async_request(
            httpcore.Request(request.method, target, headers=request.headers.raw)
        )
        return httpx.Response(response.status, headers=response.headers, stream=_Body(response))

    async def aclose(self) -> None:
        for pool in (self._direct, *self._proxied.values()):
            await pool.aclose()


class _Body(httpx.AsyncByteStream):
    def __init__(self, response: httpcore.Response) -> None:
        self._response = response

    def __aiter__(self) -> AsyncIterator[bytes]:
        return self._response.aiter_stream()

    async def aclose(self) -> None:
        await self._response.aclose()


def _pool(
    tls: ssl.SSLContext, sockets: httpcore.AsyncNetworkBackend, proxy: httpcore.Proxy | None = None
) -> httpcore.AsyncConnectionPool:
    return httpcore.AsyncConnectionPool(
        tls, proxy, max_connections=None, keepalive_expiry=_KEEP_ALIVE, network_backend=sockets
    )


@dataclass
class _GuardedSockets(httpcore.AsyncNetworkBackend):
    """Connects to the very address that was checked, so a name can't change its answer between."""

    guard: AddressGuard
    sockets: httpcore.AsyncNetworkBackend

    async def connect_tcp(
        self, host: str, port: int, *args: Any, **options: Any
    ) -> httpcore.AsyncNetworkStream:
        *first, last = await self.guard.addresses(host)
        for address in first:
            with anyio.move_on_after(_NEXT_ADDRESS_AFTER):
                try:
                    return await self.sockets.connect_tcp(address, port, *args, **options)
                except httpcore.ConnectError:
                    continue
        return await self.sockets.connect_tcp(last, port, *args, **options)


def _proxy(scheme: str) -> httpcore.Proxy | None:
    proxies = getproxies()
    name = scheme if proxies.get(scheme) else "all"
    if not (address := proxies.get(name)):
        return None
    try:
        proxy = httpx.Proxy(address if "://" in address else f"http://{address}")
    except (ValueError, httpx.InvalidURL):
        proxy = None
    if proxy is None or proxy.url.scheme not in ("http", "https"):
        # Not quoted, since it may hold a password.
        raise BadInput(f"{name.upper()}_PROXY is not an HTTP proxy: set it to http://HOST:PORT.")
    tls = tls_context() if proxy.url.scheme == "https" else None
    return httpcore.Proxy(str(proxy.url), proxy.raw_auth, ssl_context=tls)

"""The address guard: what the web points at must not lead into the operator's own network."""

import asyncio
import socket
from collections.abc import Awaitable, Callable, Collection
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv6Address, IPv6Network, ip_address

from readladder.crawler.fetch.replies import Failure
from readladder.crawler.outcome import Reason

Resolver = Callable[[str], Awaitable[list[str]]]
"""A host's IP addresses. Raises OSError if it has none."""

_UNICAST = IPv6Network("2000::/3")
_NAT64 = IPv6Network("64:ff9b::/96")


def is_public(address: str) -> bool:
    ip = ip_address(address)
    if isinstance(ip, IPv6Address):
        # These forms carry an IPv4 address, which is where the packets end up.
        inner = IPv4Address(ip.packed[-4:]) if ip in _NAT64 else ip.ipv4_mapped or ip.sixtofour
        return is_public(str(inner)) if inner else ip in _UNICAST and ip.is_global
    return ip.is_global and not ip.is_multicast


async def system_resolver(host: str) -> list[str]:
    found = await asyncio.get_running_loop().getaddrinfo(host, None, type=socket.SOCK_STREAM)
    return list(dict.fromkeys(str(address[0]) for *_, address in found))


@dataclass(frozen=True)
class AddressGuard:
    resolve: Resolver
    named: Collection[str]  # hosts that the operator gave, which may be anywhere

    async def addresses(self, host: str) -> list[str]:
        """The addresses at which the host may be reached."""
        return await (self._resolved(host) if host in self.named else self.public_addresses(host))

    async def public_addresses(self, host: str) -> list[str]:
        addresses = await self._resolved(host)
        if not all(map(is_public, addresses)):
            raise Failure(Reason.PRIVATE_ADDRESS, f"{host} is on a private network")
        return addresses

    async def _resolved(self, host: str) -> list[str]:
        try:
            return await self.resolve(host)
        except (OSError, UnicodeError):
            raise Failure(Reason.UNREACHABLE, f"the name {host} doesn't resolve") from None

"""Which other sites may frame the readers' pages and call the readers' API."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from starlette.requests import Request
from starlette.routing import BaseRoute, Match

from readladder.core.errors import BadInput
from readladder.webui.security.class_codes import CHALLENGE, HEADER

_ORIGIN = re.compile(r"(https?)://([a-z0-9-]+(?:\.[a-z0-9-]+)*)(?::([0-9]{1,5}))?(?:[/?#].*)?")
_USUAL_PORT = {"http": "80", "https": "443"}


@dataclass(frozen=True)
class Embedding:
    origins: Sequence[str]
    api: Sequence[BaseRoute]  # the readers' routes, below /api

    def frame_ancestors(self, operator: bool, status: int, challenge: str | None) -> str:
        """An operator's route gives a reply either to the operator, or with a refusal."""
        for_readers = not operator and (status not in (401, 403) or challenge == CHALLENGE)
        return " ".join(self.origins) if self.origins and for_readers else "'none'"

    def cors_headers(self, request: Request) -> dict[str, str]:
        """The headers that let the asking site read the reply, if it may."""
        origin, path = request.headers.get("origin", ""), request.scope["path"]
        if origin not in self.origins or not path.startswith("/api/"):
            return {}
        method = "GET" if request.method == "HEAD" else request.method
        headers = {"Access-Control-Allow-Origin": origin}
        if method == "OPTIONS":
            method = request.headers.get("access-control-request-method", "")
            headers |= {
                "Access-Control-Allow-Methods": method,
                "Access-Control-Allow-Headers": f"Content-Type, {HEADER}",
            }
        asked = {"type": "http", "method": method, "path": path.removeprefix("/api")}
        return headers if any(route.matches(asked)[0] is Match.FULL for route in self.api) else {}


def origins_of(addresses: Iterable[str]) -> list[str]:
    """The addresses' origins, spelt as a browser spells them."""
    origins = []
    for address in addresses:
        if not (found := _ORIGIN.fullmatch(address.strip().lower())):
            raise BadInput(
                f"web.embed_origins has {address[:80]!r}: write each site in full and without "
                'wildcards, such as "https://school.example".'
            )
        scheme, host, port = found.groups()
        usual = port in (None, _USUAL_PORT[scheme])
        origins.append(f"{scheme}://{host}" if usual else f"{scheme}://{host}:{port}")
    return origins

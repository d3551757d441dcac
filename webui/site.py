"""Everything that a request may draw on."""

from dataclasses import dataclass, field
from typing import Annotated

from fastapi import Depends, Request

from readladder.app.jobs.orders import Backend
from readladder.core.settings import ClassifierSettings, SearchSettings, WebSettings


@dataclass(frozen=True)
class Site:
    backend: Backend
    web: WebSettings
    search: SearchSettings
    classifiers: ClassifierSettings
    level_names: tuple[str, ...]
    token: str | None = field(repr=False)  # None on a read-only server, which has no operator


def site_of(request: Request) -> Site:
    site: Site = request.app.state.site
    return site


async def _site(request: Request) -> Site:
    return site_of(request)  # A dependency that isn't async would cost a hop to another thread.


ThisSite = Annotated[Site, Depends(_site)]

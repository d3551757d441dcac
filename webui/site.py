"""The server's state: the data folder, its jobs and the operator's token."""

from dataclasses import dataclass, field
from typing import Annotated

from fastapi import Depends, Request

from readladder.app.domain.home import Home
from readladder.app.jobs.queue import Jobs
from readladder.core.settings import Settings


@dataclass(frozen=True)
class Site:
    home: Home
    jobs: Jobs
    token: str | None = field(repr=False)  # None on a read-only server, which has no operator

    @classmethod
    def of(cls, home: Home, token: str | None) -> "Site":
        return cls(home, Jobs(home), token)

    @property
    def settings(self) -> Settings:
        return self.home.settings


def site_of(request: Request) -> Site:
    site: Site = request.app.state.site
    return site


async def _site(request: Request) -> Site:
    return site_of(request)  # A dependency that isn't async would cost a hop to another thread.


ThisSite = Annotated[Site, Depends(_site)]

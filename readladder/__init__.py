"""A search engine for one subject at a time, with a reading-level slider."""

from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from crawler.errors import ReadladderError

if TYPE_CHECKING:
    from readladder.api import Domain

__all__ = ["ReadladderError", "open"]


def open(
    domain: str,
    *,
    data: str | PathLike[str] | None = None,
    config: str | PathLike[str] | None = None,
) -> "Domain":
    """Open a domain for reading. `data` and `config` stand in for READLADDER_DATA and --config."""
    from readladder.api import Domain
    from readladder.home import Home

    home = Home.find(Path(config) if config else None, Path(data) if data else None)
    return Domain(home, home.domain(domain).name)

"""A search engine for one subject at a time, with a reading-level slider."""

from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from readladder.core.errors import ReadladderError

if TYPE_CHECKING:
    from readladder.app.api import Domain

__all__ = ["ReadladderError", "open"]

# crawler, indexer, ranker and webui are imported as parts of this package, so that a user's own
# crawler.py can't take the place of one. A wheel has them inside it, and a checkout beside it.
if not Path(__file__).with_name("crawler").is_dir():
    __path__.append(str(Path(__file__).parents[1]))


def open(
    domain: str,
    *,
    data: str | PathLike[str] | None = None,
    config: str | PathLike[str] | None = None,
) -> "Domain":
    """Open a domain for reading. `data` and `config` stand in for READLADDER_DATA and --config."""
    from readladder.app.api import Domain
    from readladder.app.domain.home import Home

    home = Home.find(Path(config) if config else None, Path(data) if data else None)
    return Domain(home, home.domain(domain).name)

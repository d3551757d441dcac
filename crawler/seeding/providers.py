"""From a plan's addresses and files to its providers."""

from concurrent.futures import Executor
from pathlib import Path

from readladder.core.errors import BadInput
from readladder.crawler.draft import Skipped
from readladder.crawler.formats.zim import Zim
from readladder.crawler.providers.interface import Provider
from readladder.crawler.providers.mediawiki import MediaWiki
from readladder.crawler.providers.searxng import SearXNG
from readladder.crawler.providers.zim import ZimSearch
from readladder.crawler.seeding.plan import SeedPlan


def open_archives(plan: SeedPlan) -> dict[str, Zim]:
    """The plan's ZIM files, by path. Raises BadInput for one that can't be searched."""
    archives: dict[str, Zim] = {}
    for path in dict.fromkeys(plan.zims):
        try:
            zim = Zim.open(Path(path))
        except Skipped as skip:
            raise BadInput(f"{path}: {skip.detail}.") from None
        if any(zim.name == other.name for other in archives.values()):
            raise BadInput(f"{path} is a second edition of {zim.name}: give only one.")
        archives[path] = zim
    return archives


def providers_of(
    plan: SeedPlan, archives: dict[str, Zim], worker: Executor, language: str
) -> list[Provider]:
    providers: list[Provider] = [*map(MediaWiki, plan.wikis)]
    providers += (ZimSearch(Path(path), zim, worker) for path, zim in archives.items())
    if plan.searxng:
        providers.append(SearXNG(plan.searxng, language))
    return list({provider.name: provider for provider in providers}.values())

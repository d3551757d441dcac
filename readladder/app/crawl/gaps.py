"""What a domain remembers of its last seeding, and the plan that looks further for some concepts.

These facts stay on this machine: an export leaves them out, and an import drops them.
"""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace

import httpx

from readladder.app.domain.home import Home
from readladder.core.concept import Concept
from readladder.core.errors import BadInput
from readladder.crawler.providers.interface import provider_name
from readladder.crawler.seeding.plan import MAX_PER_CONCEPT, SeedPlan
from readladder.crawler.urls import normalise
from readladder.indexer.store.database import Store

_FACT = "seeding"
_NO_SECRETS = ("engines", "categories", "gsrnamespace")  # Any other parameter may be a key.


@dataclass(frozen=True)
class LastSeeding:
    wikis: Sequence[str] = ()
    searxng: str | None = None
    zims: Sequence[str] = ()
    hint: str = ""
    listed: int = 0  # how many of the domain's concepts were given, and not grown
    per_concept: int = 0
    deeper: dict[str, int] = field(default_factory=dict)  # concepts that have had more results


def last_seeding(store: Store) -> LastSeeding:
    """Empty for a domain that has not been seeded on this machine."""
    return LastSeeding(**store.get(_FACT, {}))


def remember_plan(store: Store, plan: SeedPlan) -> None:
    last = replace(
        last_seeding(store),
        wikis=[*map(_without_secrets, plan.wikis)],
        searxng=plan.searxng and _without_secrets(plan.searxng),
        zims=plan.zims,
        hint=plan.hint,
    )
    if not plan.keep_list:
        last = replace(last, listed=len(plan.concepts), per_concept=plan.per_concept or 0)
    store.set(_FACT, asdict(last))


def remember_depth(store: Store, plan: SeedPlan) -> None:
    """Note that a plan for gaps has been carried out, so that the next one looks further."""
    last = last_seeding(store)
    deeper = {concept.name: plan.per_concept or 0 for concept in plan.concepts}
    store.set(_FACT, asdict(replace(last, deeper=last.deeper | deeper)))


def gap_plan(home: Home, domain: str, names: Sequence[str]) -> SeedPlan:
    """A plan that asks the last providers for more results on some of the domain's concepts.

    It names no provider if none is remembered, and `seed` then asks the language's usual wikis.
    Raises NotFound for a concept that the domain lacks.
    """
    if not names:
        raise BadInput("There are no concepts to search for: choose at least one.")
    graph = home.build(domain).graph
    names = list(dict.fromkeys(graph.summary(graph.number(name)).concept for name in names))
    with home.store(domain) as store:
        last, listed = last_seeding(store), {each.name: each for each in store.concepts()}
    had = max(last.per_concept, *(last.deeper.get(name, 0) for name in names))
    return SeedPlan(
        concepts=tuple(listed.get(name, Concept(name)) for name in names),
        wikis=tuple(last.wikis),
        searxng=last.searxng,
        zims=tuple(last.zims),
        hint=last.hint,
        per_concept=min(had + home.settings.crawl.per_concept, MAX_PER_CONCEPT),
        keep_list=True,
    )


def _without_secrets(address: str) -> str:
    given = httpx.URL(normalise(address)).params
    kept = {name: given[name] for name in _NO_SECRETS if name in given}
    return provider_name(address) + (f"?{httpx.QueryParams(kept)}" if kept else "")

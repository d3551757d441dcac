"""What a seeding is to do, and what that will cost. Nothing here touches the network."""

from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path

from readladder.core.concept import Concept
from readladder.core.errors import BadInput, OverLimit
from readladder.core.hosts import host_of
from readladder.core.settings import Settings
from readladder.crawler.fetch.identity import is_recognised, is_wikimedia, tidy_contact
from readladder.crawler.providers.interface import plain_words, queries_for
from readladder.crawler.seeding.subject import is_technical
from readladder.crawler.urls import is_fetchable, normalise
from readladder.text.languages import LANGUAGES

MAX_PER_CONCEPT = 500
MAX_ROUNDS = 20

_REPLY_SECONDS = 0.3  # a guess at how long a server takes
_ZIM_SECONDS = 0.1  # a guess at how long a page takes to read
_PICTURES = 5  # on a page, on average
_SEARXNG_PAGE = 10  # a guess at its results to a page


@dataclass(frozen=True)
class SeedPlan:
    """What is left empty or None comes from the settings and the language: see `completed`."""

    concepts: tuple[Concept, ...]
    wikis: tuple[str, ...] = ()  # addresses of api.php
    searxng: str | None = None
    contact: str = ""
    hint: str = ""  # the subject in a word or two, to tell a term's meanings apart
    per_concept: int | None = None
    grow: int = 0  # rounds of taking new concepts from the pages
    budget: int | None = None  # results fetched in all
    zims: tuple[str, ...] = ()  # paths of ZIM files
    keep_list: bool = False  # The concepts are some of the domain's, whose list stays as it is.

    @property
    def addresses(self) -> tuple[str, ...]:
        return (*self.wikis, *filter(None, [self.searxng]))

    @property
    def providers(self) -> tuple[str, ...]:
        return (*self.addresses, *self.zims)


@dataclass(frozen=True)
class Estimate:
    """Upper bounds, near enough: concepts share results, and some have few."""

    requests: int
    seconds: float
    unsearched: int  # concepts that the budget may run out before
    pictures: int = 0  # further requests, once the text can be searched
    picture_seconds: float = 0


def asks_wikimedia(plan: SeedPlan) -> bool:
    """A plan with no provider does."""
    return not plan.providers or any(is_wikimedia(host_of(url)) for url in plan.addresses)


def needs_contact(plan: SeedPlan) -> bool:
    """Whether the plan asks Wikimedia, and names no contact that Wikimedia recognises."""
    return asks_wikimedia(plan) and not is_recognised(plan.contact)


def own_titles(concept: Concept, hint: str, language: str) -> list[str]:
    """The titles that a concept's own article may have, which a hint could push out of the results.

    The first that exists is taken, so "Root (mathematics)" keeps the plant's article out.
    """
    if plain_words(hint).casefold() in plain_words(concept.name).casefold():
        return []
    qualified = [] if is_technical(concept.name, language) else [f"{concept.name} ({hint.strip()})"]
    return [*qualified, concept.name]


def completed(plan: SeedPlan, settings: Settings, language: str) -> SeedPlan:
    """The plan with its defaults filled in. Raises BadInput for one that can't be carried out."""
    if not plan.concepts:
        raise BadInput("There are no concepts to search for: list at least one.")
    if plan.keep_list and plan.grow:
        raise BadInput("A list can't both be kept and grow: choose one.")
    zims = tuple(str(Path(path).expanduser().resolve()) for path in plan.zims)
    for given, path in zip(plan.zims, zims, strict=True):
        if not Path(path).is_file():
            raise BadInput(f"There is no file {given}: check the path.")
    for url in plan.addresses:
        if not is_fetchable(url):
            raise BadInput(
                f"{normalise(url)[:200]!r} is not a web address: "
                "give one that starts with http:// or https://."
            )
    per_concept = settings.crawl.per_concept if plan.per_concept is None else plan.per_concept
    budget = settings.crawl.budget if plan.budget is None else plan.budget
    if not 1 <= per_concept <= MAX_PER_CONCEPT:
        raise OverLimit(f"Can't take {per_concept} results a concept: give 1 to {MAX_PER_CONCEPT}.")
    if not 0 <= plan.grow <= MAX_ROUNDS:
        raise OverLimit(f"Can't grow for {plan.grow} rounds: give 0 to {MAX_ROUNDS}.")
    if budget < 1:
        raise BadInput(f"A budget of {budget} pages fetches nothing: give 1 or more.")
    return replace(
        plan,
        wikis=plan.wikis if plan.providers else LANGUAGES[language].wikis,
        contact=tidy_contact(plan.contact),
        per_concept=per_concept,
        budget=budget,
        zims=zims,
    )


def estimate(plan: SeedPlan, settings: Settings, language: str) -> Estimate:
    """The busiest host sets the time, since hosts are fetched from side by side."""
    plan = completed(plan, settings, language)
    assert plan.per_concept and plan.budget
    crawl, providers = settings.crawl, len(plan.providers)
    concepts = len(plan.concepts) + plan.grow * crawl.concepts_per_round
    searched = min(concepts, plan.budget)
    listed = plan.concepts[:searched]
    searches = sum(len(queries_for(concept, plan.hint)) for concept in listed)
    titles = sum(len(own_titles(concept, plan.hint, language)) for concept in listed)
    grown = searched - len(listed)  # Each may be given a hint of its own.
    searches, titles = searches + 2 * grown, titles + 2 * grown
    pages = min(plan.budget, concepts * plan.per_concept * providers)

    each = pages // providers
    requests = pages - each * len(plan.zims)
    load: Counter[str] = Counter()
    for host in map(host_of, plan.wikis):
        asked = titles + searches
        requests += asked + 1  # with its robots.txt
        load["wikimedia" if is_wikimedia(host) else host] += asked + each
    if plan.searxng:
        # Its results lie on many hosts, each with a robots.txt, and one may well have a fifth.
        asked = 1 + titles + searches * (1 + plan.per_concept // _SEARXNG_PAGE)
        requests += asked + each
        load[host_of(plan.searxng)] += asked + each // 5
    fetching = max(load.values(), default=0) * (crawl.delay + _REPLY_SECONDS)
    per_page = min(crawl.pictures_per_page, _PICTURES)
    on_wikis = Counter("wikimedia" if is_wikimedia(e) else e for e in map(host_of, plan.wikis))
    busiest = max([*on_wikis.values(), bool(plan.searxng) / 5]) * each
    return Estimate(
        requests=requests if plan.addresses else 0,
        seconds=max(fetching, each * len(plan.zims) * _ZIM_SECONDS),
        unsearched=max(0, len(plan.concepts) - searched),
        pictures=per_page * each * len(plan.addresses),
        picture_seconds=per_page * busiest * (crawl.delay + _REPLY_SECONDS),
    )

"""Asking the providers about concepts. An answer is stored at once, and a failure never is."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from readladder.core.concept import Concept
from readladder.crawler.fetch.client import Client
from readladder.crawler.fetch.replies import Failure
from readladder.crawler.fetch.session import Session
from readladder.crawler.outcome import Reason
from readladder.crawler.providers.interface import Inconclusive, Provider, queries_for
from readladder.crawler.seeding.plan import own_titles
from readladder.indexer.store.frontier import Frontier

_MAX_FAILURES = 4  # failures in a row, after which a provider is left for the next run
_POLL = 0.5  # seconds; on Windows, Ctrl-C can't end a wait that has no limit


@dataclass
class ProviderSearches:
    session: Session
    frontier: Frontier
    providers: Sequence[Provider]
    hint: str
    wanted: int
    language: str
    own_hints: dict[Concept, str] = field(default_factory=dict)  # for want of the plan's
    failures: dict[str, Failure] = field(default_factory=dict)  # each provider's latest
    _streaks: Counter[str] = field(default_factory=Counter)
    _answered: set[str] = field(default_factory=set)
    _failed: set[tuple[str, Concept]] = field(default_factory=set)

    def results(self, provider: Provider, concept: Concept) -> list[str] | None:
        """None until the provider has answered."""
        if not (key := self._key(concept)):
            return []
        return self.frontier.results(provider.name, key, self.wanted)

    def is_down(self, provider: Provider) -> bool:
        return self._streaks[provider.name] >= _MAX_FAILURES

    def ask(self, concepts: Sequence[Concept], until_answered: bool = False) -> Iterator[bool]:
        """Put the open questions to the providers side by side, and yield whether each is answered.

        With `until_answered`, a provider is asked no more once it has given one answer.
        """
        asking: dict[Future[list[str]], tuple[Provider, Concept, Iterator[Concept]]] = {}

        def go_on(provider: Provider, rest: Iterator[Concept]) -> None:
            if not self.is_down(provider) and (concept := next(self._open(provider, rest), None)):
                search = partial(self._search, provider, concept)
                asking[self.session.submit(search)] = provider, concept, rest

        for provider in self.providers:
            go_on(provider, iter(concepts))
        while asking:
            for future in wait(asking, _POLL, return_when=FIRST_COMPLETED).done:
                provider, concept, rest = asking.pop(future)
                answered = self._keep(provider, concept, future)
                if not (answered and until_answered):
                    go_on(provider, rest)
                yield answered

    def _open(self, provider: Provider, concepts: Iterable[Concept]) -> Iterator[Concept]:
        for concept in concepts:
            failed = (provider.name, concept) in self._failed
            if not failed and self.results(provider, concept) is None:
                yield concept

    def _hint(self, concept: Concept) -> str:
        return self.hint or self.own_hints.get(concept, "")

    def _key(self, concept: Concept) -> str:
        return " | ".join(queries_for(concept, self._hint(concept)))

    async def _search(self, provider: Provider, concept: Concept, client: Client) -> list[str]:
        """The concept's own article, then each query's results until there are enough."""
        urls: dict[str, None] = {}
        hint, doubt = self._hint(concept), None
        for title in own_titles(concept, hint, self.language):
            with suppress(Inconclusive):
                if not urls and (url := await provider.article(client, title)):
                    urls[url] = None
        for query in queries_for(concept, hint):
            try:
                if len(urls) < self.wanted:
                    urls.update(dict.fromkeys(await provider.search(client, query, self.wanted)))
            except Inconclusive as failure:
                doubt = failure
        if doubt and not urls:
            raise doubt
        return list(urls)[: self.wanted]

    def _keep(self, provider: Provider, concept: Concept, future: Future[list[str]]) -> bool:
        name = provider.name
        try:
            urls = future.result()
        except Failure as failure:
            self.failures[name] = failure
            self._failed.add((name, concept))
            if isinstance(failure, Inconclusive):  # The provider is up.
                return False
            # Only a server's error may be down to the one question, unless others were answered.
            hopeless = failure.reason is not Reason.SERVER_ERROR and name not in self._answered
            self._streaks[name] += _MAX_FAILURES if hopeless else 1
            return False
        self.frontier.put_results(name, self._key(concept), self.wanted, urls)
        self._answered.add(name)
        self._streaks[name] = 0
        return True

"""Seeding a domain from a concept list, and filling its gaps."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any, Self

from readladder.app.command import Command, Kind
from readladder.app.crawl.seeding import seed
from readladder.app.domain.home import Home
from readladder.app.storage.writer import Writer, language_of, writing
from readladder.core.errors import Busy
from readladder.core.tasks import Progress, silent
from readladder.crawler.seeding.ending import SeedReport
from readladder.crawler.seeding.plan import SeedPlan, completed


@dataclass(frozen=True)
class Seed(Command[SeedReport]):
    """Fetch each concept's top search results. The domain is made if it is new."""

    plan: SeedPlan
    language: str | None = None
    level: int | None = None  # whose gaps it is to fill
    title: str = ""  # of a new domain
    # A job may go on long after it was planned. These tell its own domain and list from later ones.
    maker: str = ""  # the same for a plan and its corrections
    lister: str = ""
    multilingual: bool = False

    waits = False

    @property
    def kind(self) -> Kind:
        return "gaps" if self.plan.keep_list else "seed"

    def describe(self, home: Home) -> str:
        if self.plan.keep_list:
            return f"Fill gaps at level {self.level} in {home.title(self.domain)}"
        return f"Gather pages for {self.title or self.domain}"

    def run(
        self,
        home: Home,
        progress: Progress = silent,
        started: Callable[[Sequence[str]], None] = lambda warnings: None,
    ) -> SeedReport:
        """`started` gets the first warnings. A plan that can't be carried out makes no domain."""
        completed(self.plan, home.settings, language_of(home, self.domain, self.language))
        create = not self.plan.keep_list
        with writing(
            home, self.domain, create, self.language, progress, self.multilingual
        ) as writer:
            plan = self._claim(writer) if self.maker else self.plan

            def begun(warnings: Sequence[str]) -> None:
                if self.lister:
                    writer.store.set("listed_by", self.lister)
                started(warnings)

            return seed(home, writer, plan, begun)

    def summary(self, result: SeedReport) -> dict[str, Any]:
        return {"report": asdict(result), "shortfalls": [*result.shortfalls]}

    def continued(self, prune: bool, budget: int | None) -> Self:
        return replace(self, plan=replace(self.plan, budget=budget or self.plan.budget))

    def _claim(self, writer: Writer) -> SeedPlan:
        """Take the domain for this job, and return the plan that is left for it."""
        store, plan = writer.store, self.plan
        if store.get("job") != self.maker:
            if store.page_count():
                raise Busy(f"There is another domain named {self.domain} now: choose another name.")
            with writer.operator(write=True) as operator:
                operator.set("title", " ".join(self.title.split())[:100])
            store.set("job", self.maker)
        stored = store.concepts()[: len(plan.concepts) if plan.grow else None]
        edited = store.get("listed_by") == self.lister and stored != list(plan.concepts)
        return replace(plan, keep_list=True, grow=0) if edited else plan  # The edits stand.

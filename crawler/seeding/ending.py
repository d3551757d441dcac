"""How a seeding ended, as data. A screen puts it in its own words; `advice` is the command's."""

from dataclasses import dataclass, replace
from enum import StrEnum

from readladder.core.errors import Unavailable
from readladder.crawler.fetch.replies import Failure


class Cause(StrEnum):
    PROVIDER_STOPPED = "provider_stopped"  # The same plan asks it again.
    WRONG_ADDRESS = "wrong_address"  # It is no such provider, or refuses: the plan must change.
    BUDGET_SPENT = "budget_spent"  # The plan goes on with a larger budget.
    PAGES_FAILED = "pages_failed"  # The same plan tries them again.


@dataclass(frozen=True)
class Shortfall:
    """One reason why a seeding did less than its plan."""

    cause: Cause
    count: int  # of searches unanswered, concepts not searched for, or pages that failed
    provider: str = ""  # its address, without secrets
    detail: str = ""  # what the provider answered; it names no command

    @classmethod
    def of_provider(cls, name: str, failure: Failure, unanswered: int) -> "Shortfall":
        cause = Cause.PROVIDER_STOPPED if failure.reason.transient else Cause.WRONG_ADDRESS
        return cls(cause, unanswered, name, str(failure))


@dataclass(frozen=True)
class Report:
    domain: str
    kept: int
    duplicates: int
    skipped: dict[str, int]  # by reason, commonest first
    concepts: int
    concepts_without_pages: tuple[str, ...]
    spread: tuple[int, ...]  # pages at each of the seven steps
    unrated: int
    advice: tuple[str, ...]
    grown: tuple[str, ...] = ()  # the concepts that were taken from the pages

    def noting(self, *advice: str) -> "Report":
        return replace(self, advice=(*advice, *self.advice))


@dataclass(frozen=True, kw_only=True)
class SeedReport(Report):
    shortfalls: tuple[Shortfall, ...]  # empty if the whole plan was carried out
    notes: tuple[str, ...]  # the part of the advice that is about the pages, and names no command
    dropped: tuple[
        str, ...
    ]  # the concepts and aliases that the domain's list had, and the new one lacks


class NothingSeeded(Unavailable):
    """A seeding that could not begin, or that ended without a page."""

    def __init__(self, message: str, shortfalls: tuple[Shortfall, ...] = ()) -> None:
        super().__init__(message)
        self.shortfalls = shortfalls

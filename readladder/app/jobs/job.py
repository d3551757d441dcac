"""A job, as the operator sees it."""

from dataclasses import dataclass, field
from typing import Any, Literal

from readladder.app.command import Command, Kind
from readladder.core.errors import Problem
from readladder.crawler.seeding.ending import Shortfall

State = Literal["planned", "running", "stopping", "cancelled", "interrupted", "failed", "done"]

WAITING = "Waiting for another change to end"  # the stage of a job whose turn has not come


@dataclass(frozen=True)
class Forecast:
    """What a seeding will do, at most."""

    concepts: int
    first_concepts: list[str]
    sources: list[str]
    requests: int
    seconds: float
    unsearched: int  # concepts that the budget may run out before
    pictures: int = 0  # further requests, about, once the text can be searched
    picture_seconds: float = 0


@dataclass(frozen=True)
class Request:
    """What a job was asked to do."""

    command: Command[Any] | None = None  # None if it can't be read, and so can't go on
    batch: str | None = None  # that holds its uploads, or its export
    typed: dict[str, str] = field(default_factory=dict)  # the form, to fill in again
    excluded: int | None = None  # the pages that a hide or a block took at once


@dataclass(frozen=True)
class Job:
    id: str
    domain: str
    title: str
    state: State = "planned"
    stage: str = ""
    done: int = 0
    total: int | None = None
    error: str | None = None
    problem: Problem | None = None  # the same, with its remedy as data
    forecast: Forecast | None = None  # of a seeding
    report: dict[str, Any] | None = None  # of a seeding that is done
    kind: Kind = "change"
    created: str = ""  # ISO 8601
    changes: dict[str, Any] | None = None  # what any other job that is done did: see `summary_of`
    shortfalls: list[Shortfall] = field(default_factory=list)  # why it did less than was asked

    @property
    def busy(self) -> bool:
        return self.state in ("running", "stopping")

    @property
    def waiting(self) -> bool:
        return self.state == "running" and self.stage == WAITING

    @property
    def held(self) -> bool:
        """Whether it kept pages that it would have taken out, until that is confirmed."""
        return bool(self.changes and self.changes.get("held"))

    @property
    def finished(self) -> bool:
        """Whether nothing is left to go on with."""
        return self.state == "done" and not (self.shortfalls or self.held)

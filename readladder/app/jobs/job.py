"""A job, as the operator sees it."""

from dataclasses import dataclass
from typing import Any, Literal

State = Literal["planned", "running", "stopping", "cancelled", "interrupted", "failed", "done"]


@dataclass(frozen=True)
class Forecast:
    """What a seeding will do, at most."""

    concepts: int
    first_concepts: list[str]
    sources: list[str]
    requests: int
    seconds: float
    unsearched: int  # concepts that the budget may run out before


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
    forecast: Forecast | None = None  # of a seeding
    report: dict[str, Any] | None = None  # of a seeding that is done

    @property
    def busy(self) -> bool:
        return self.state in ("running", "stopping")

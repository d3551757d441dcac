"""What the web app needs from the layer above it, which hands over an implementation."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal, Protocol

if TYPE_CHECKING:
    from readladder.ranker.build import Build

Action = Literal["pin_page", "pin_concept", "hide", "block", "rebuild"]
State = Literal["planned", "running", "stopping", "cancelled", "interrupted", "failed", "done"]


@dataclass(frozen=True)
class Seeding:
    """A new domain as the operator asked for it. It holds lists, never the names of files."""

    domain: str
    concepts: str = ""  # the text of a concept list, pasted or uploaded
    starter: str = ""  # or else the name of a shipped one
    language: str = "en"
    usual_wikis: bool = False
    wikis: tuple[str, ...] = ()
    searxng: str = ""
    contact: str = ""
    hint: str = ""
    per_concept: int | None = None
    grow: int = 0
    budget: int | None = None


@dataclass(frozen=True)
class Offer:
    """What the form for a new domain starts from."""

    starters: Sequence[str]
    usual_wikis: Mapping[str, Sequence[str]]  # host names, by language
    contact: str
    per_concept: int
    budget: int


@dataclass(frozen=True)
class Change:
    domain: str
    action: Action
    subject: str = ""  # a page's key, a concept or a host
    level: float | None = None  # of a pin
    undo: bool = False


@dataclass(frozen=True)
class Correction:
    """A change that is in force."""

    action: Action
    subject: str
    title: str
    level: float | None = None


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


class Backend(Protocol):
    """Every method may be called from any thread, and raises a ReadladderError."""

    def names(self) -> list[str]: ...

    def build(self, domain: str) -> "Build":
        """The build that is published now."""

    def offer(self) -> Offer: ...

    def plan(self, seeding: Seeding) -> Job:
        """Check a seeding and keep it as a job. Nothing is fetched until `start`."""

    def seeding(self, job_id: str) -> Seeding:
        """What a job was planned from."""

    def change(self, change: Change) -> Job:
        """Check a change and start it as a job."""

    def corrections(self, domain: str) -> list[Correction]: ...

    def remove(self, domain: str) -> None: ...

    def jobs(self) -> list[Job]:
        """Newest first."""

    def job(self, job_id: str) -> Job: ...

    def start(self, job_id: str) -> Job:
        """Start a planned job, or go on with one that stopped."""

    def cancel(self, job_id: str) -> Job: ...

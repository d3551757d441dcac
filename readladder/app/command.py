"""What every operation that changes a domain is: one typed value, which names and runs itself.

The command line, Python, the forms and the API each make a command. The first two run it, and the
others give it to a job, which keeps it as JSON. Its fields are checked when it is made.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, Literal, Self, TypeVar

from readladder.app.domain.home import Home
from readladder.core.tasks import Progress, silent

R = TypeVar("R")
Kind = Literal["seed", "gaps", "add", "change", "upkeep", "export", "import"]


@dataclass(frozen=True)
class Command(ABC, Generic[R]):
    domain: str

    waits: ClassVar[bool] = True  # As a job, it waits for a busy domain and is not refused.

    @property
    def kind(self) -> Kind:
        """What the JSON API calls its job."""
        return "upkeep"

    @abstractmethod
    def describe(self, home: Home) -> str:
        """A title for its job. It raises if the command plainly can't work, and changes nothing."""

    @abstractmethod
    def run(self, home: Home, progress: Progress = silent) -> R: ...

    def summary(self, result: R) -> dict[str, Any]:
        """The fields of a job that tell what came of it."""
        return {}

    def continued(self, prune: bool, budget: int | None) -> Self:
        """The command that goes on from this one, with leave to prune or with a larger budget."""
        return self

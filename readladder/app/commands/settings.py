"""The changes that need no build, and so hold at once."""

from dataclasses import dataclass

from readladder.app.command import Command
from readladder.app.domain.home import Home
from readladder.app.originals import uploaded_originals
from readladder.core.errors import BadInput
from readladder.core.tasks import Progress, silent
from readladder.indexer.store.class_code import ClassCode, put_class_code
from readladder.indexer.store.source_names import source_of
from readladder.text.characters import tidy

LONGEST_TITLE = 100


@dataclass(frozen=True)
class Retitle(Command[str]):
    """Give a domain the title that readers see. Its name and its addresses stay."""

    title: str

    def __post_init__(self) -> None:
        if not 0 < len(tidy(self.title)) <= LONGEST_TITLE:
            raise BadInput(f"A title takes 1 to {LONGEST_TITLE} characters: give another.")

    def describe(self, home: Home) -> str:
        return f"Call {self.domain} “{self.title}”"

    def run(self, home: Home, progress: Progress = silent) -> str:
        with home.operator(self.domain, write=True) as operator:
            operator.set("title", title := tidy(self.title))
        return title


@dataclass(frozen=True)
class SetClassCode(Command[str | None]):
    """Close a domain behind a code, which ends all earlier access. It gives the code."""

    code: str | None = ""  # Empty makes one up, and None opens the domain to all.

    def __post_init__(self) -> None:
        ClassCode.new(self.code or "")

    def describe(self, home: Home) -> str:
        return f"{'Open' if self.code is None else 'Close'} {home.title(self.domain)}"

    def run(self, home: Home, progress: Progress = silent) -> str | None:
        code = None if self.code is None else ClassCode.new(self.code)
        with home.operator(self.domain, write=True) as operator:
            put_class_code(operator, code)
        return code.text if code else None


@dataclass(frozen=True)
class Share(Command[None]):
    """Let readers download these uploaded files or folders as they now are, or stop that."""

    names: tuple[str, ...]
    undo: bool = False

    def describe(self, home: Home) -> str:
        return "Stop downloads" if self.undo else "Allow downloads"

    def run(self, home: Home, progress: Progress = silent) -> None:
        names = set(self.names)
        uploads = uploaded_originals(home, self.domain)
        digests = [digest for at, digest in uploads if names & {at, source_of(at, {})}]
        with home.operator(self.domain, write=True) as operator:
            operator.share(digests, not self.undo)

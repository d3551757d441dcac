"""Hiding a picture, and turning a source's pictures off and on. Both hold at once."""

from dataclasses import dataclass

from readladder.app.command import Command
from readladder.app.domain.home import Home
from readladder.core.errors import NotFound
from readladder.core.tasks import Progress, silent
from readladder.indexer.store.source_names import pages_named, spellings


@dataclass(frozen=True)
class HidePicture(Command[str]):
    """Hide a picture on every page that has it. It is named by its address, or by its digest."""

    picture: str
    undo: bool = False

    def describe(self, home: Home) -> str:
        return "Show a picture again" if self.undo else "Hide a picture"

    def run(self, home: Home, progress: Progress = silent) -> str:
        digest = self.picture.strip().rpartition("/")[2]
        with home.store(self.domain) as store:
            if not (self.undo or (digest.isalnum() and store.pictures.image(digest))):
                raise NotFound(
                    f"There is no picture {digest[:80]!r}: copy its address from a page."
                )
        _note(home, self.domain, "hidden_pictures", digest, not self.undo)
        return digest


@dataclass(frozen=True)
class SetPictures(Command[str]):
    """Show a source's pictures, or neither show nor collect them. It gives the source's name."""

    source: str
    shown: bool

    def describe(self, home: Home) -> str:
        return f"Turn pictures {'on' if self.shown else 'off'}"

    def run(self, home: Home, progress: Progress = silent) -> str:
        off = home.operator_state(home.domain(self.domain)).unpictured
        if not (name := next(filter(off.__contains__, spellings(self.source)), None)):
            with home.store(self.domain) as store:
                name = pages_named(store, self.source)[0]
        _note(home, self.domain, "unpictured", name, not self.shown)
        return name


def _note(home: Home, domain: str, fact: str, name: str, listed: bool) -> None:
    with home.operator(domain, write=True) as operator:
        others = set(operator.get(fact, [])) - {name}
        operator.set(fact, sorted(others | {name} if listed else others))

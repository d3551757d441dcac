"""Uploaded files, between the form that brought them and the job that reads them.

On disk a file is only a number. The name that came with it is data, in a list beside it.
"""

import json
import re
import secrets
import shutil
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from readladder.app.domain.home import Home
from readladder.core.errors import NotFound
from readladder.core.files import write_atomically

KEPT_DAYS = 7  # for a batch whose form was abandoned, or whose job has not finished

_ID = re.compile(r"[0-9a-f]{32}")


@dataclass(frozen=True)
class Batch:
    folder: Path

    @classmethod
    def new(cls, home: Home) -> "Batch":
        """An empty batch, also for an export. Those that have lain too long are deleted."""
        for old in _root(home).glob("*"):
            with suppress(OSError):
                if time.time() - old.stat().st_mtime > KEPT_DAYS * 24 * 3600:
                    cls(old).delete()
        batch = cls(_root(home) / secrets.token_hex(16))
        batch.folder.mkdir(0o700, parents=True)
        batch.save([])
        return batch

    @classmethod
    def named(cls, home: Home, batch_id: str) -> "Batch":
        if not _ID.fullmatch(batch_id):
            raise NotFound("There is no such upload: choose the files again.")
        return cls(_root(home) / batch_id)

    @property
    def id(self) -> str:
        return self.folder.name

    def names(self) -> list[str]:
        """The names that the files came with, in the order of their numbers."""
        try:
            return list(json.loads((self.folder / "names.json").read_bytes()))
        except FileNotFoundError:
            raise NotFound("The uploaded files are no longer kept: choose them again.") from None

    def file(self, number: int) -> Path:
        return self.folder / str(number)

    def uploads(self) -> list[tuple[str, Path]]:
        """Each file with its name."""
        return [(name, self.file(number)) for number, name in enumerate(self.names())]

    def save(self, names: list[str]) -> None:
        write_atomically(self.folder / "names.json", json.dumps(names))

    def joined(self, later: "Batch") -> "Batch":
        """This batch, with the files of a later one moved in. One sent again replaces its first."""
        names = self.names()
        earlier = {name: number for number, name in enumerate(names)}
        for number, name in enumerate(later.names()):
            place = earlier.pop(name, len(names))
            names[place : place + 1] = [name]
            later.file(number).replace(self.file(place))
        self.save(names)
        later.delete()
        return self

    def delete(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)


def _root(home: Home) -> Path:
    return home.folder / ".jobs" / ".uploads"

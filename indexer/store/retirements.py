"""The files, uploads and addresses that the operator has retired, and what they said."""

import sqlite3
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import PurePath
from typing import NamedTuple


class Retirement(NamedTuple):
    origin: str  # the file, upload or URL
    name: str  # what the operator retired: the same, or a folder, a site or a book
    depth: int  # how many folders and files lie between the two
    signature: str | None  # of the whole, if it was one document of the operator's own

    @classmethod
    def of(cls, origin: str, name: str, signature: str | None) -> "Retirement":
        return cls(origin, name, depth_below(name, origin), signature)


def depth_below(folder: str, file: str) -> int:
    """1 for a file that lies directly in the folder; 0 for the folder itself, or anything else."""
    inside = PurePath(file).is_relative_to(folder)
    return len(PurePath(file).relative_to(folder).parts) if inside else 0


@dataclass(frozen=True)
class Retirements:
    db: sqlite3.Connection

    def all(self) -> list[Retirement]:
        return [*map(Retirement._make, self.db.execute("SELECT * FROM retirements ORDER BY 1"))]

    def put(self, retirement: Retirement) -> None:
        self.db.execute("REPLACE INTO retirements VALUES (?, ?, ?, ?)", retirement)

    def lift(self, origins: Iterable[str]) -> None:
        self.db.executemany("DELETE FROM retirements WHERE origin = ?", zip(origins))

"""Work in stages, each of which fills a folder, and is run again only when its inputs change.

A stage's *fingerprint* covers its version and all that it needs: named inputs, and the files of
earlier stages. So one that is run again and writes the same files holds up no later one.
"""

import json
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

from readladder.core.files import file_digest, is_litter, link_or_copy

C = TypeVar("C")


@dataclass(frozen=True)
class Stage(Generic[C]):
    name: str  # of its folder too
    version: int  # Raise it when the same inputs would give other files.
    needs: tuple[str, ...]
    make: Callable[[C, Path], None]


class Made(NamedTuple):
    version: int
    fingerprint: str
    files: dict[str, str]  # each one's checksum, by its path in the stage's folder


@dataclass(frozen=True)
class Ledger:
    """What the stages in a folder were made from, and what they wrote."""

    folder: Path
    inputs: dict[str, str]  # digests
    stages: dict[str, Made]
    _damage: dict[str, list[str]] = field(default_factory=dict)

    def damaged(self, name: str) -> list[str]:
        """The stage's files that are missing, changed or new."""
        if name not in self._damage:
            written, found = self.stages[name].files, checksums(self.folder / name)
            changed = (each for each in written | found if written.get(each) != found.get(each))
            self._damage[name] = sorted(f"{name}/{each}" for each in changed)
        return self._damage[name]

    def has(self, stage: Stage[C], fingerprint: str | None = None) -> bool:
        """Whether this version of the stage is here and whole, with this fingerprint if given."""
        made = self.stages.get(stage.name)
        same = made and made.version == stage.version and fingerprint in (None, made.fingerprint)
        return bool(same) and not self.damaged(stage.name)

    def is_current(self, stages: Sequence[Stage[C]], inputs: Mapping[str, str]) -> bool:
        return all(self.has(each, _fingerprint(each, inputs, self.stages)) for each in stages)


def run_stages(
    stages: Iterable[Stage[C]],
    inputs: dict[str, str],
    context: C,
    folder: Path,
    last: Ledger | None,
    stale: Collection[str] = (),
) -> Ledger:
    """Fill the folder. What the last run made from the same inputs is linked, unless `stale`."""
    made: dict[str, Made] = {}
    for stage in stages:
        fingerprint, place = _fingerprint(stage, inputs, made), folder / stage.name
        if last and stage.name not in stale and last.has(stage, fingerprint):
            made[stage.name] = last.stages[stage.name]
            for file in made[stage.name].files:
                (place / file).parent.mkdir(parents=True, exist_ok=True)
                link_or_copy(last.folder / stage.name / file, place / file)
        else:
            stage.make(context, place)
            made[stage.name] = Made(stage.version, fingerprint, checksums(place))
    return Ledger(folder, inputs, made)


def digest_of(value: object) -> str:
    return sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()


def checksums(folder: Path) -> dict[str, str]:
    files = sorted(path for path in folder.rglob("*") if path.is_file() and not is_litter(path))
    with ThreadPoolExecutor(4) as threads:  # Hashing releases the GIL.
        large = {each: threads.submit(file_digest, each) for each in files if _is_large(each)}
        return {
            each.relative_to(folder).as_posix(): (
                large[each].result() if each in large else file_digest(each)
            )
            for each in files
        }


def _is_large(file: Path) -> bool:
    return file.stat().st_size > 1 << 20


def _fingerprint(stage: Stage[C], inputs: Mapping[str, str], made: Mapping[str, Made]) -> str:
    needs = [inputs[name] if name in inputs else made[name].files for name in stage.needs]
    return digest_of([stage.version, needs])

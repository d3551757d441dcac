"""JSON Lines: one object a line, each with a `text`."""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, fields, replace
from functools import cache, partial
from pathlib import Path
from typing import Any

from readladder.core.errors import BadInput, OverLimit
from readladder.core.hosts import host_of
from readladder.core.page import Page
from readladder.core.scale import EASIEST, HARDEST
from readladder.core.settings import MEGABYTE, ReadingSettings
from readladder.crawler.formats.plain import blocks_of
from readladder.crawler.formats.titles import title_from
from readladder.crawler.outcome import Outcome, Reason
from readladder.crawler.urls import normalise, public_url, without_password
from readladder.text.characters import tidy
from readladder.text.dates import day_in
from readladder.text.decoding import decode

JsonRow = dict[str, Any]

_DEFAULTS = ReadingSettings()


@dataclass(frozen=True, slots=True)
class Row(Page):
    """A page from a row, with what only the store wants of the row."""

    written: str = ""  # its `text`
    level: float | None = None

    @property
    def page(self) -> Page:
        return Page(*(getattr(self, field.name) for field in fields(Page)))


def rows(path: Path, settings: ReadingSettings = _DEFAULTS) -> Iterator[tuple[int, JsonRow]]:
    """Each line's number and object, with keys in lower case. A bad line raises BadInput."""
    for number, row in _rows_or_faults(path, settings):
        if isinstance(row, BadInput):
            raise type(row)(f"{path}, line {number}: {row}")
        yield number, row


def check_rows(path: Path, settings: ReadingSettings) -> None:
    """Raise BadInput unless the file has rows, and each of them can be a page."""
    number = 0
    for number, row in rows(path, settings):
        if fault := _fault_in(row):
            raise BadInput(f"{path}, line {number}: {fault}")
    if not number:
        raise BadInput(f'{path} is empty; give it one JSON object a line, each with a "text"')


def page_of(row: JsonRow, fallback_id: str) -> Row:
    """The row as a page. Its `level` is used only where the operator asks for that."""
    if fault := _fault_in(row):
        raise BadInput(f"{fallback_id}: {fault}")
    blocks = blocks_of(row["text"])
    url = public_url(_field(row, "url"))
    return Row(
        id=_id(row) or fallback_id,
        title=_field(row, "title") or title_from(blocks),
        blocks=blocks,
        url=url,
        source=_field(row, "source") or host_of(url),
        rank=_rank(_field(row, "rank")),
        date=day_in(_field(row, "date")),
        licence=_field(row, "licence", "license") or None,
        written=row["text"],
        level=_level(_field(row, "level")),
    )


def pages_in(path: Path, settings: ReadingSettings) -> Iterator[Page | Outcome]:
    """A page for each good line, and an outcome for each bad one."""
    return _pages(partial(_rows_or_faults, path, settings), str(path))


def pages_of(given: Iterable[Mapping[str, Any]], name: str) -> Iterator[Page | Outcome]:
    """The same for rows that a program gave. A row with no id or URL is called after `name`."""
    numbered = [(number, _lowered(row)) for number, row in enumerate(given, 1)]
    for number, row in numbered:
        if fault := _fault_in(row):
            raise BadInput(f"Document {number}: {fault}.")
    return _pages(lambda: numbered, name)


def texts_by_id(path: Path, settings: ReadingSettings) -> Iterator[tuple[str, str]]:
    """The id and the text of each good row that has an id."""
    for _, row in _rows_or_faults(path, settings):
        if isinstance(row, dict) and not _fault_in(row) and (page_id := _id(row)):
            yield page_id, row["text"]


def _pages(
    read: Callable[[], Iterable[tuple[int, JsonRow | BadInput]]], path: str
) -> Iterator[Page | Outcome]:
    @cache
    def claims() -> Counter[str]:
        """How many rows want each id. This second pass is made only if a row has none."""
        good = (row for _, row in read() if isinstance(row, dict))
        return Counter(_id(row) or _address(row) for row in good)

    digests = Counter[str]()
    for number, row in read():
        if isinstance(row, BadInput):
            reason = Reason.TOO_LARGE if isinstance(row, OverLimit) else Reason.UNREADABLE
            yield Outcome(f"{path}:{number}", reason, f"line {number}: {row}")
        elif fault := _fault_in(row):
            yield Outcome(f"{path}:{number}", Reason.UNREADABLE, f"line {number}: {fault}")
        elif (page := page_of(row, "")).id:
            yield page
        elif (address := _address(row)) and claims()[address] == 1:
            yield replace(page, id=address)
        else:
            # Named by content, not by line, so that a pin stays with its page when rows move.
            digest = page.digest
            digests[digest] += 1
            yield replace(page, id=f"{path}#{digest}-{digests[digest]}")


def _rows_or_faults(
    path: Path, settings: ReadingSettings
) -> Iterator[tuple[int, JsonRow | BadInput]]:
    for number, line in enumerate(_lines(path, settings.max_page_mb * MEGABYTE), 1):
        if line is None:
            cure = "split the row, or raise reading.max_page_mb"
            yield number, OverLimit(f"the row is over {settings.max_page_mb} MB; {cure}")
        elif line.strip():
            yield number, _parsed(line)


def _lines(path: Path, limit: int) -> Iterator[str | None]:
    """The file's lines, with None for one that is over the limit."""
    try:
        with path.open("rb") as start:
            encoding = json.detect_encoding(start.read(4))
        # Latin-1 hands each line's bytes over unchanged, for `decode` to read.
        bytewise = encoding.startswith("utf-8")
        with path.open(encoding="latin-1" if bytewise else encoding, errors="replace") as file:
            while line := file.readline(limit + 1):
                if len(line.removesuffix("\n")) <= limit:
                    yield (
                        decode(line.encode("latin-1")) if bytewise and not line.isascii() else line
                    )
                    continue
                yield None
                while line and not line.endswith("\n"):
                    line = file.readline(limit)
    except OSError as error:
        raise BadInput(f"cannot read {path}: {error.strerror}; check the path") from error


def _parsed(line: str) -> JsonRow | BadInput:
    cure = "each line must hold one whole JSON object"
    if line.strip() == "[":
        return BadInput(f"this is a JSON array; {cure}, with no [ ] around them")
    try:
        value = json.loads(line, strict=False)
    except json.JSONDecodeError as error:
        cause = error.msg.removesuffix(" at")
        return BadInput(f"not valid JSON ({cause} at column {error.pos + 1}); {cure}")
    except (RecursionError, ValueError):
        return BadInput("the JSON is nested too deeply or has too long a number; simplify the row")
    if not isinstance(value, dict):
        return BadInput(f"not a JSON object; {cure}, with no [ ] around them")
    return _lowered(value)


def _lowered(row: Mapping[str, Any]) -> JsonRow:
    return {str(key).strip().lower(): field for key, field in row.items()}


def _fault_in(row: JsonRow) -> str | None:
    if "text" not in row:
        keys = tidy(", ".join(row))[:80] or "none"
        return f'the row has no "text" (its keys: {keys}); put the page\'s text under that key'
    if not isinstance(row["text"], str):
        return '"text" is not a string; put the page\'s text there, in quotes'
    return None


def _field(row: JsonRow, *keys: str) -> str:
    """The first of the keys that holds a string or a number, as a string."""
    for key in keys:
        value = row.get(key)
        if isinstance(value, float):  # pandas writes 7 as 7.0, and nothing as NaN
            value = None if value != value else str(value).removesuffix(".0")
        if isinstance(value, str | int) and (text := tidy(str(value))):
            return text
    return ""


def _id(row: JsonRow) -> str:
    return without_password(_field(row, "id", "_id"))


def _address(row: JsonRow) -> str:
    url = public_url(_field(row, "url"))
    return normalise(url) if url and host_of(url) else ""


def _level(text: str) -> float | None:
    try:
        level = float(text.replace(",", "."))
    except ValueError:
        return None
    return level if EASIEST <= level <= HARDEST else None


def _rank(text: str) -> int | None:
    return int(text) if text.isdecimal() and len(text) < 10 and int(text) > 0 else None

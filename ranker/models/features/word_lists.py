"""A list of basic words and their categories, such as SweVoc, as a table with a header."""

import re
from collections.abc import Iterator
from pathlib import Path

from readladder.core.errors import BadInput, OverLimit
from readladder.core.settings import ClassifierSettings
from readladder.ranker.models.features.lexical import CATEGORIES
from readladder.text.decoding import decode
from readladder.text.tables import headed_table

WordList = dict[str, str]
"""Each lemma with the letters of its categories."""

MAX_BYTES = 20_000_000

_WORD_COLUMNS = ("lemma", "lemmas", "word", "words", "ord")
_CATEGORY_COLUMNS = ("categories", "category", "kategorier", "kategori")


def chosen_word_list(settings: ClassifierSettings) -> WordList | None:
    return read_word_list(Path(settings.word_list).expanduser()) if settings.word_list else None


def read_word_list(path: Path) -> WordList:
    """A lemma that is listed twice, as a noun and as a verb, has the categories of both."""
    if not path.is_file():
        raise BadInput(f"There is no word list at {path}: mend `word_list` under [classifiers].")
    if path.stat().st_size > MAX_BYTES:
        raise OverLimit(f"{path} is over {MAX_BYTES:,} bytes: list only the basic words.")
    listed: WordList = {}
    for line, lemma, cell in _entries(path):
        letters = re.findall(r"\w+", cell.upper())
        if not letters or any(len(letter) > 1 or not letter.isalpha() for letter in letters):
            raise BadInput(
                f"{path}, line {line}: {cell[:40]!r} is no category: give letters, as in C or C,H."
            )
        listed[lemma] = "".join(sorted({*listed.get(lemma, ""), *letters}))
    if not set(CATEGORIES) & set("".join(listed.values())):
        raise BadInput(f"No word in {path} has category C, D or H: give the basic words one.")
    return listed


def _entries(path: Path) -> Iterator[tuple[int, str, str]]:
    def is_header(cells: list[str], _: int) -> bool:
        return min(_column(cells, _WORD_COLUMNS), _column(cells, _CATEGORY_COLUMNS)) >= 0

    table = headed_table(decode(path.read_bytes()).splitlines(), str(path), is_header)
    if table is None:
        raise BadInput(f"{path} has no header with the columns `lemma` and `categories`: add one.")
    header = table.header
    word, category = _column(header, _WORD_COLUMNS), _column(header, _CATEGORY_COLUMNS)
    # An unquoted C,H in a file with commas spills into further cells.
    end = None if category == len(header) - 1 else category + 1
    for line, row in table.rows:
        cells = [cell.lower() for cell in row]
        if word < len(cells) and cells[word] and cells != header:
            yield line, cells[word], ",".join(cells[category:end])


def _column(header: list[str], names: tuple[str, ...]) -> int:
    return next((header.index(name) for name in names if name in header), -1)

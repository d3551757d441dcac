"""Concept lists with columns: CSV and TSV, with or without a header."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

from readladder.core.errors import BadInput
from readladder.crawler.concept_lists.entries import Entry, entries_of
from readladder.text.languages import REFINED, cue
from readladder.text.tables import LINE_BREAK, Row, headed_table, rows_of

# In order of preference, for a table that has several.
_NAME_COLUMNS = [name for each in REFINED.values() for name in each.cues.concept_columns]
_LIST_HEADER = re.compile(cue("list_header"))
_ALIAS_COLUMN = re.compile(cue("alias_column") + r"( ?\d+)?")
_OTHER_COLUMN = re.compile("|#|" + cue("other_column"))
_TOPIC = re.compile(rf"({cue('division')}|{cue('topic')})\.? ?(?:\d+|[a-z])\b")
_A_ROW = 5  # cells, from which a lone row is a list, and no concept with its aliases
_NUMBERS = re.compile(r"[-–\d\s.,;:/%]*")
_TIGHT_COMMA = re.compile(r"(?<!\d),(?! )|,(?![ \dXY])")  # not "1,25-diol" or "47,XXY"


def table_entries(lines: list[str], name: str, delimiter: str | None = None) -> list[Entry] | None:
    """The table's entries, or None if the lines are not a table."""
    if lines[0].lower().startswith("sep="):  # Excel's hint
        lines = ["", *lines[1:]]
    if table := headed_table(lines, name, _is_header):
        return list(_under_header(table.header, _without_total(table.rows), table.delimiter, name))
    if separator := delimiter or _delimiter(lines, name):
        rows = _table_proper(list(rows_of(lines, separator, name)), name)
        # In plain text, a semicolon stands before an alias.
        is_sheet = separator != ";" or name.lower().endswith(".csv")
        return (_by_topic(rows, name) if is_sheet else []) or _without_header(rows)
    return None


def _by_topic(rows: list[Row], name: str) -> list[Entry]:
    """Every cell's concept, if the table has a column or a row for each topic; else none.

    Topics show by labels that count up or alone have capitals, and a list by being one long row.
    Any other full grid may as well hold aliases, and is refused unless its rows read so.
    """
    filled = [(line, [cell for cell in cells if cell]) for line, cells in rows]
    filled = [(line, cells) for line, cells in filled if cells]
    if not filled:
        return []
    doubt, texts = _doubt_in(filled), [cells for _, cells in filled]
    if _count_up(texts[0]) or (doubt and _are_labels(texts[0], texts[1:])):
        cells = [
            (at, line, x) for line, row in rows if line > filled[0][0] for at, x in enumerate(row)
        ]
        listed = [(line, cell) for _, line, cell in sorted(cells)]
    elif _count_up(firsts := [cells[0] for cells in texts]) or (
        doubt and _are_labels(firsts, [cells[1:] for cells in texts]) and len(doubt) > 3
    ):
        listed = [(line, cell) for line, cells in filled for cell in cells[1:]]
    elif len(filled) == 1 and len(filled[0][1]) >= _A_ROW:
        listed = [(filled[0][0], cell) for cell in filled[0][1]]
    elif doubt:
        first, *others = map(repr, doubt[:3])
        raise BadInput(
            f"{name}: are {' and '.join(others)} other names for {first}, or concepts? For names, "
            'head the columns "concept" and "aliases". For concepts, put "Topic 1", "Topic 2" and '
            "so on above each topic's column, or at the start of its row"
        )
    else:
        return []
    terms = ((line, x.strip()) for line, cell in listed for x in re.split("[;,] ", cell))
    return [
        Entry(line, entry.names)
        for line, term in terms
        if not _NUMBERS.fullmatch(term)
        for entry in entries_of([term], from_table=True)
    ]


def _count_up(cells: list[str]) -> bool:
    """Whether these are headings such as "Topic 1: Cells" and "Topic 2: Genetics"."""
    found = [_TOPIC.match(cell.lower()) for cell in cells]
    return len(found) > 1 and all(found) and len({each[1] for each in found if each}) == 1


def _are_labels(labels: list[str], others: list[list[str]]) -> bool:
    """Whether these cells have capitals, and the others mostly have none."""
    lower = [cell[0].islower() for cells in others for cell in cells]
    return all(each[0].isupper() for each in labels) and sum(lower) > len(lower) * 2 / 3


def _doubt_in(rows: list[Row]) -> list[str]:
    """A row of a grid whose cells don't read as aliases; none if they do, or if it is no grid.

    Few concepts have two aliases or more, and then some look like the name.
    """
    wide = [cells for _, cells in rows if len(cells) > 2]
    columns = [[cells[at] for cells in wide] for at in (1, 2)]
    if len(rows) < 3 or len(wide) < len(rows) * 2 / 3 or not all(map(_read_as_aliases, columns)):
        return []
    if any(map(_NUMBERS.fullmatch, (cell for cells in wide for cell in cells[:3]))):
        return []
    akin = sum(any(_akin(cells[0], other) for other in cells[1:]) for cells in wide)
    return wide[1] if 2 * akin < len(wide) else []


def _akin(name: str, other: str) -> bool:
    """Whether one may be the other's abbreviation, or they share the start of a word."""
    one, two = ({word[:4] for word in re.findall(r"\w{3,}", x.lower())} for x in (name, other))
    return name.isupper() or other.isupper() or bool(one & two)


def _table_proper(rows: list[Row], name: str) -> list[Row]:
    """Without a title: lone cells that an empty line parts from rows of several."""
    for place, ((line, cells), (below, next_cells)) in enumerate(pairwise(rows[:5]), 1):
        if sum(map(bool, cells)) > 1:
            break
        if below > line + 1 and sum(map(bool, next_cells)) > 1:
            rows = rows[place:]
            break
    if rows and any(cell.lower() in ("aliases", "synonyms") for cell in rows[0][1]):
        raise BadInput(f'{name}, line {rows[0][0]}: no column of concepts; call it "concept"')
    return _without_total(rows)


def _without_total(rows: list[Row]) -> list[Row]:
    """Without a spreadsheet's last row of sums. In any other form, "total" is a concept."""
    label, *sums = filter(None, rows[-1][1]) if rows else [""]
    total = re.fullmatch(cue("total_row"), label) and sums and all(map(_NUMBERS.fullmatch, sums))
    return rows[:-1] if total else rows


def names_concepts(cell: str) -> bool:
    """Whether a header in lower case may stand above a column of concepts."""
    return cell in _NAME_COLUMNS or bool(_LIST_HEADER.fullmatch(cell))


def _is_header(cells: list[str], place: int) -> bool:
    phrases = [cell for cell in cells if cell not in _NAME_COLUMNS and names_concepts(cell)]
    if phrases and (place == 0 or " " in phrases[0]):
        return sum(map(bool, cells)) > 1  # Alone in its row, "Key vocabulary" is a title.
    if not any(map(names_concepts, cells)):
        return False
    # "term" is a concept too. Further down, it takes a second column's name to make a header.
    known = sum(
        names_concepts(cell) or bool(_ALIAS_COLUMN.fullmatch(cell) or _OTHER_COLUMN.fullmatch(cell))
        for cell in filter(None, cells)
    )
    return known > 1 or "concept" in cells or (place == 0 and not any(map(str.isdigit, cells)))


def _under_header(header: list[str], rows: list[Row], delimiter: str, name: str) -> Iterator[Entry]:
    # "Key vocabulary" says more than "topic" or "name" does.
    phrases = [cell for cell in header if cell not in _NAME_COLUMNS and cell != "topics"]
    titles = ["concept", "term", *filter(names_concepts, phrases), *_NAME_COLUMNS]
    column = next(header.index(title) for title in titles if title in header)
    alias_columns = [place for place, title in enumerate(header) if _ALIAS_COLUMN.fullmatch(title)]
    open_ended = len(header) - 1 in alias_columns
    for line, cells in rows:
        if len(cells) <= column or not cells[column] or cells[column].lower() == header[column]:
            continue
        if any(cells[len(header) :]) and not open_ended and column == len(header) - 1:
            raise BadInput(
                f"{name}, line {line}: more cells than the header has; "
                f"put quotes around a term that holds {delimiter!r}"
            )
        listed = [cells[place] for place in alias_columns if place < len(cells)]
        listed += cells[len(header) :] if open_ended else []
        # Our own export, known by its last column, never parts aliases with commas.
        commas = header[-1] != "pinned"
        aliases = [alias for cell in listed for alias in _aliases(_unguarded(cell), commas)]
        yield Entry(line, (_unguarded(cells[column]).replace(LINE_BREAK, " "), *aliases))


def _aliases(cell: str, commas: bool) -> list[str]:
    marks = r";" if ";" in cell or not commas else r"\|" if "|" in cell else r",(?!\d)"
    return [alias.strip() for alias in re.split(marks, cell)]


def _unguarded(cell: str) -> str:
    """Without the apostrophe that stops a spreadsheet from running the cell as a formula."""
    return cell[1:] if cell.startswith(("'=", "'+", "'-", "'@")) else cell


def _delimiter(lines: list[str], name: str) -> str | None:
    """What parts the columns of a table with no header. A comma may also be part of a term."""
    filled = [line.strip(" ") for line in lines if line.strip() and not line.startswith("#")]
    if len(filled) < 2 and not name.lower().endswith((".csv", ".tsv")):
        return None

    def most(found: Iterable[object]) -> bool:
        return 2 * sum(map(bool, found)) > len(filled)

    tabbed = ["\t" in line.strip() for line in filled]
    if most(tabbed) or (any(tabbed) and not most("," in line for line in filled)):
        return "\t"
    if most(";" in line for line in filled):
        return ";"
    if name.lower().endswith(".csv"):
        tight = any(line[0] == '"' or _TIGHT_COMMA.search(line) for line in filled)
        return "," if tight or most("," in line for line in filled) else None
    return "," if most(line[0] == '"' or _TIGHT_COMMA.search(line) for line in filled) else None


def _without_header(rows: list[Row]) -> list[Entry]:
    """Each row's first words are its concept. Further columns count if they read as aliases."""
    worded = [
        (line, words)
        for line, cells in rows
        if (words := [cell for cell in cells if len(cell) > 1 and not _NUMBERS.fullmatch(cell)])
        or (words := [cell for cell in cells if cell.isalpha()])
    ]
    columns: dict[int, list[str]] = {}
    for _, cells in worded:
        for place, cell in enumerate(cells[1:], 1):
            columns.setdefault(place, []).append(cell)
    wanted = {place for place, cells in columns.items() if _read_as_aliases(cells)}
    lines = [""] * (worded[-1][0] if worded else 0)
    for line, cells in worded:
        cells[0] = cells[0].replace(LINE_BREAK, " ")
        lines[line - 1] = " | ".join(
            cell for place, cell in enumerate(cells) if place == 0 or place in wanted
        )
    return entries_of(lines, from_table=True)


def _read_as_aliases(cells: list[str]) -> bool:
    """Categories repeat, and definitions are long. Aliases are neither."""
    repeats = len(cells) - len({cell.casefold() for cell in cells})
    sentences = sum(
        cell.count(" ") >= 5 or cell.endswith(".") or cell.lower().startswith(("a ", "an ", "the "))
        for cell in cells
        if ";" not in cell and "|" not in cell
    )
    return 4 * repeats < len(cells) and 3 * sentences < len(cells)

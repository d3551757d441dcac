"""Listings: lines in type of one width, which keep their breaks and their indents."""

from readladder.crawler.formats.pdf.lines import Line
from readladder.crawler.typed import reads_as_prose

_FARTHEST = 120  # columns


def is_fixed(line: Line) -> bool:
    return all(word.fixed for word in line.words)


def listing_of(lines: list[Line]) -> str | None:
    """The lines as they were typed, or None if they are prose from a typewriter."""
    if not all(map(is_fixed, lines)):
        return None
    longest = max((word for line in lines for word in line.words), key=lambda e: len(e.text))
    width = (longest.right - longest.left) / len(longest.text) or 1
    margin, rows, above = min(line.left for line in lines), [], lines[0]
    for line in lines:
        rows += [""] * (above.baseline - line.baseline > 2 * line.size)
        row, above = "", line
        for word in line.words:
            row = row.ljust(min(round((word.left - margin) / width), _FARTHEST))
            row += " " * (word.spaced and row[-1:].strip() != "") + word.text
        rows.append(row)
    text = "\n".join(rows)
    return None if reads_as_prose(text) else text

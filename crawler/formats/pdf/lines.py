"""Words joined into lines, with raised and lowered text told by its place and size."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from readladder.crawler.formats.pdf.words import SPACE, Box, Word
from readladder.crawler.typed import NO_SIGN
from readladder.text.characters import tidy
from readladder.text.scripts import shifted

GUTTER = 0.3  # ems: the narrowest gap between two columns
LEVEL = 0.55  # ems: a word that stands further above or below is not on the line

# A list item's bullet, or its number in group 1.
MARKER = re.compile(
    r"[•◦▪▫‣●○■□➢➤►❖☐\uf000-\uf0ff] ?"
    rf"|{NO_SIGN}"
    r"(?:[-–*·]|(\(?(?:\d{1,3}|[a-zA-Z]|[ivx]{2,4})\)|(?:\d{1,3}|[a-z]|[ivx]{2,4})\.))(?: |$)"
)
_SENTENCE_END = re.compile(r"[a-z]{3}[.?!]$")
_OPERATORS = set("=+−×÷<>≤≥≈≠±→")  # A formula has white around them, and no spaces.
_SECTION = re.compile(r"\d{1,2}(?:\.\d{1,2})+\.?")


class Line(NamedTuple):
    """A printed line, or the stretch of one that lies between two wide gaps."""

    text: str
    left: float
    right: float
    baseline: float
    size: float
    bold: bool
    words: list[Word]

    @property
    def top(self) -> float:
        return self.baseline + 0.7 * self.size

    @property
    def bottom(self) -> float:
        return self.baseline - 0.1 * self.size

    @property
    def box(self) -> Box:
        return Box(self.left, self.bottom, self.right, self.top)

    @property
    def order(self) -> int:
        return self.words[0].order


def stretches_of(words: list[Word]) -> Iterator[Line]:
    """The runs of words that are drawn one after another, along a line and with no wide gap."""
    # In a file that holds its spaces, a gap without one parts two cells. TeX writes none.
    unspaced = GUTTER if 2 * sum(word.spaced for word in words) > len(words) else 0.85
    run: list[Word] = []
    for word in words:
        if run and not _follows(run, word, unspaced):
            yield line_of(run)
            run = []
        run.append(word)
    if run:
        yield line_of(run)


def _follows(run: list[Word], word: Word, unspaced: float) -> bool:
    last = run[-1]
    em = max(word.size, last.size, run[0].size)
    # Justifying stretches a space, and a tab follows a bullet.
    widest = 3 if len(run) == 1 and _is_label(last) else 1.4 if word.spaced else unspaced
    widest = max(widest, 1.5 * bool(_SENTENCE_END.search(last.text)))  # TeX stretches this most.
    widest = max(widest, 0.5 * (word.text in _OPERATORS or last.text in _OPERATORS))
    widest = max(widest, 0.85 * bool(word.excerpt or last.excerpt))  # Its ink is narrower than it.
    widest = 12 if word.fixed and run[0].fixed and last.fixed else widest  # a comment in code
    level = min(abs(word.baseline - each.baseline) for each in (last, run[0])) < LEVEL * em
    return level and not word.fenced and last.left - em < word.left < last.right + widest * em


def _is_label(word: Word) -> bool:
    """Whether it is an item's bullet or number, or a heading's number."""
    return bool(MARKER.fullmatch(word.text) or (word.bold and _SECTION.fullmatch(word.text)))


def lines_of(stretches: Iterable[Line]) -> list[Line]:
    """The whole lines in one column, from the top."""
    rows: list[list[Line]] = []
    for each in sorted(stretches, key=lambda line: -line.baseline):
        if rows and _shares_line(each, rows[-1]):
            rows[-1].append(each)
        else:
            rows.append([each])
    return [
        row[0] if len(row) == 1 else line_of([word for each in row for word in each.words])
        for row in rows
    ]


def _shares_line(line: Line, row: list[Line]) -> bool:
    """Text that is printed over other text is a line of its own, or the two would be shuffled."""
    tallest = max(row, key=lambda each: each.size)
    if tallest.baseline - line.baseline > LEVEL * max(tallest.size, line.size):
        return False
    return not any(
        min(line.right, each.right) - max(line.left, each.left) > 2 * line.size
        and line.text != each.text
        for each in row
    )


def line_of(words: list[Word]) -> Line:
    words = sorted(words, key=lambda word: word.left)
    sizes = Counter[float]()
    for word in words:
        sizes[word.size] += len(word.text)
    usual = max(sizes, key=sizes.__getitem__)
    # In "e⁻²ˣ" the exponent has most of the letters.
    largest = max(words, key=lambda word: word.size * any(map(str.isalnum, word.text)))
    main = next(word for word in words if word.size == usual)
    if abs(main.baseline - largest.baseline) > 0.1 * largest.size and usual > largest.size / 2:
        main = largest if usual < 0.9 * largest.size else main
    bold = all(word.bold for word in words if any(map(str.isalpha, word.text))) and main.bold
    right = max(word.right for word in words)
    return Line(_text(words, main), words[0].left, right, main.baseline, main.size, bold, words)


def _text(words: list[Word], main: Word) -> str:
    runs: list[tuple[int, bool, list[Word]]] = []  # a shift, whether a space leads, and the words
    base, last = main, None
    for word in words:
        if last and word.text == last.text and word.left - last.left < 0.1 * word.size:
            continue  # drawn twice, for a shadow or for weight
        gap = (word.left - last.right) / max(word.size, last.size) if last else 0
        apart = gap > SPACE or (word.spaced and gap > -SPACE)
        shift = _shift(word, base, apart) if gap < 0.6 else 0
        base = base if shift or (word.size < 0.9 * main.size and gap < 0.6) else word
        if shift and runs and shift == runs[-1][0]:
            runs[-1][2].append(word)
        else:
            runs.append((shift, apart, [word]))
        last = word
    text = ""
    for shift, apart, run in runs:
        text += " " * apart
        # An exponent may have one of its own.
        text += shifted(_text(run, run[0]), shift > 0, text[-20:]) if shift else run[0].text
    return tidy(text)


def _shift(word: Word, base: Word, apart: bool) -> int:
    """1 for a raised word, -1 for a lowered one, and 0 for one on the line."""
    rise = (word.baseline - base.baseline) / base.size
    if not word.starts:  # It is no run of the file's letters, so its place says nothing.
        return 0
    if not any(map(str.isalnum, word.text)) and word.text.strip("+-−–=(),.*◦∘"):
        return 0  # Bullets and big operators stand off the line.
    if word.size < 0.9 * base.size:
        return (rise > 0.15) - (rise < -0.07)
    return 0 if apart else (rise > 0.2) - (rise < -0.15)

"""Lines joined into a text, with the hyphens that belong to its words and no others."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise

from readladder.text.frequency import zipf
from readladder.text.languages import LANGUAGES, cue

_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_HEAD = re.compile(r"[^\W\d_]+(?=-$)")
_TAIL = re.compile(r"[^\W\d_]+")
_CONJUNCTION = re.compile(cue("conjunction"))
# Zipf frequencies. Lists of words hold "sideeffects" too, but as a rare slip.
_LISTED, _COMMON, _RARER_THAN_ITS_PARTS = 1.01, 3.0, 1.8


def frequency(word: str) -> float:
    """The word's Zipf frequency in the language that uses it most."""
    return max(zipf(word, language) for language in LANGUAGES)


@dataclass(frozen=True)
class Spelling:
    """How a document writes its words where no line ends in them."""

    words: Counter[str]
    breaks_words: bool  # whether its program is seen to hyphenate, as most don't

    @classmethod
    def of(cls, lines: Iterable[str]) -> "Spelling":
        lines = [line.lower() for line in lines]
        spelling = cls(Counter(word for line in lines for word in _WORD.findall(line)), False)
        halves = ((_HEAD.search(a[-60:]), _TAIL.match(b)) for a, b in pairwise(lines))
        breaks = any(
            head and tail and spelling._is_one_word(head[0], tail[0]) for head, tail in halves
        )
        return cls(spelling.words, breaks)

    def joined(self, lines: Iterable[str]) -> str:
        parts: list[str] = []
        for line in lines:
            if parts:
                parts[-1] = self._ended(parts[-1], line)
            parts.append(line)
        return "".join(parts)

    def _ended(self, above: str, line: str) -> str:
        """The line above, as it stands before the next one."""
        if above[-1] not in "-–—/" or above[-2:-1] in ("", " "):
            return f"{above} "
        head, tail = _HEAD.search(above[-60:]), _TAIL.match(line)
        if not (head and tail) or (tail[0][0].isupper() and not (head[0] + tail[0]).isupper()):
            return above
        if self._is_one_word(head[0].lower(), tail[0].lower()):
            return above[:-1]
        suspended = _CONJUNCTION.fullmatch(line.partition(" ")[0])  # "pre- and postnatal"
        return f"{above} " if suspended else above

    def _is_one_word(self, head: str, tail: str) -> bool:
        solid, hyphenated = self.words[head + tail], self.words[f"{head}-{tail}"]
        if solid != hyphenated:
            return solid > hyphenated
        if min(len(head), len(tail)) < 2:
            return False  # No program breaks one letter off: "x-ray".
        whole = frequency(head + tail)
        parts = max(min(zipf(head, each), zipf(tail, each)) for each in LANGUAGES)
        if whole < _LISTED:
            return parts < _COMMON - 0.5 and not _CONJUNCTION.fullmatch(tail)
        usual = self.breaks_words and whole >= _COMMON
        return usual or parts < _COMMON or parts - whole < _RARER_THAN_ITS_PARTS

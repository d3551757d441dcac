"""Lines joined into a text, with the hyphens that belong to its words and no others."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise

from readladder.text.frequency import UNKNOWN, zipf
from readladder.text.identification import language_in
from readladder.text.languages import LANGUAGES, REFINED, cue

_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_HEAD = re.compile(r"[^\W\d_]+(?=-$)")
_TAIL = re.compile(r"[^\W\d_]+")
# Zipf frequencies. Lists of words hold "sideeffects" too, but as a rare slip.
_A_WORD, _COMMON, _EVERYDAY, _RARER_THAN_ITS_PARTS = 1.5, 3.0, 4.5, 1.8
_LONG_LINE = 25  # characters
_FEWEST_BREAKS = 0.01  # for each long line, where a program hyphenates


@dataclass(frozen=True)
class Spelling:
    """How a document writes its words where no line ends in them."""

    words: Counter[str]
    breaks_words: bool  # whether its program is seen to hyphenate, as most don't
    language: str | None  # None if it can't be told

    @classmethod
    def of(cls, lines: Iterable[str]) -> "Spelling":
        lines = [line.lower() for line in lines]
        language = language_in(lines)
        words = Counter(word for line in lines for word in _WORD.findall(line))
        halves = ((_HEAD.search(a[-60:]), _TAIL.match(b)) for a, b in pairwise(lines))
        broken = Counter(
            cls(words, True, language)._is_one_word(head[0], tail[0])
            for head, tail in halves
            if head and tail
        )
        long_lines = sum(len(line) > _LONG_LINE for line in lines)
        return cls(words, broken[True] > max(broken[False], _FEWEST_BREAKS * long_lines), language)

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
        suspended = self._is("conjunction", line.partition(" ")[0])  # "pre- and postnatal"
        return f"{above} " if suspended else above

    def _is(self, name: str, text: str) -> bool:
        return bool(re.fullmatch(cue(name, self.language), text))

    def _is_one_word(self, head: str, tail: str) -> bool:
        solid, hyphenated = self.words[head + tail], self.words[f"{head}-{tail}"]
        if solid != hyphenated:
            return solid > hyphenated
        # No program breaks one letter off: "x-ray".
        if min(len(head), len(tail)) < 2 or self._is("hyphenated", f"{head}-{tail}"):
            return False
        among = [self.language] if self.language and self.language in LANGUAGES else [*REFINED]
        whole = max(zipf(head + tail, code) for code in among)
        parts = {code: min(zipf(head, code), zipf(tail, code)) for code in among}
        rarer = max(parts.values())
        if not self.breaks_words:  # An author may still put in a soft hyphen.
            return whole > min(rarer, _EVERYDAY)
        if whole > UNKNOWN:
            return whole >= _COMMON or rarer < _COMMON or rarer - whole < _RARER_THAN_ITS_PARTS
        if self._is("conjunction", tail):
            return False
        language = LANGUAGES[max(parts, key=parts.__getitem__)]
        return rarer < _A_WORD or language.joins_compounds

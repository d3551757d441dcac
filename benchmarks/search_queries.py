"""Queries for speed benchmarks, drawn with a fixed seed. None comes twice."""

import random
import re
from itertools import islice

from benchmarks.corpus import FILES, SEED, read_rows

KINDS = ("concepts", "phrases", "questions")
_QUESTION = re.compile(r"\b(?:What|Why|How|Which|When|Where)\b[^.?!$\\\n]{40,160}\?")


class Queries:
    """In lower case and without punctuation, which every engine's parser reads alike."""

    def __init__(self, data, domain):
        least = max(1, domain.build.manifest.pages // 5000)
        names = {_plain(each.concept) for each in domain.concepts() if each.pages >= least}
        concepts = _shuffled(names)
        phrases = [name for name in concepts[len(concepts) // 2 :] if " " in name]
        questions = {
            _plain(question)
            for name in FILES
            for row in read_rows(data / name)
            for question in _QUESTION.findall(row["text"])
        }
        self._left = {
            "concepts": iter(concepts[: len(concepts) // 2]),
            "phrases": (f'"{name}"' for name in phrases),
            "questions": iter(_shuffled(questions)),
        }

    def take(self, kind, count):
        """The next queries of a kind, each with a level."""
        taken = [(text, 1 + n % 7) for n, text in enumerate(islice(self._left[kind], count))]
        if len(taken) < count:
            raise SystemExit(f"The corpus has too few {kind}: ask for fewer queries.")
        return taken


def _plain(text):
    return " ".join(re.findall(r"[^\W_]+", text.lower().replace("'s", "")))


def _shuffled(texts):
    ordered = sorted(filter(None, texts))
    random.Random(SEED).shuffle(ordered)
    return ordered

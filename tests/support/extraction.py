"""Main-text extraction, scored as the article-extraction benchmark does."""

import gzip
import json
import re
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from statistics import mean

import trafilatura

from readladder.core.settings import ReadingSettings
from readladder.crawler.formats.documents import Document, read_document


def ours(data: bytes) -> str:
    reading = read_document(Document("/page.html", data), ReadingSettings())
    return "\n".join(page.text for page in reading.pages)


EXTRACTORS: dict[str, Callable[[bytes], str]] = {
    "readladder": ours,
    "trafilatura": lambda data: trafilatura.extract(data) or "",
    "trafilatura, no comments": lambda data: (
        trafilatura.extract(data, include_comments=False) or ""
    ),
}


def articles(data: Path) -> list[tuple[bytes, str]]:
    """Each page's HTML and its true text."""
    folder = data / "pages" / "articles"
    truth = json.loads((folder / "ground-truth.json").read_bytes())
    return [
        (gzip.decompress((folder / "html" / f"{name}.html.gz").read_bytes()), row["articleBody"])
        for name, row in truth.items()
    ]


def accuracy(found: list[str], true: list[str]) -> tuple[float, float, float]:
    """Precision, recall and F1."""
    pairs = list(zip(map(_runs, found), map(_runs, true), strict=True))
    precision = mean((got & wanted).total() / got.total() for got, wanted in pairs if got)
    recall = mean((got & wanted).total() / wanted.total() for got, wanted in pairs if wanted)
    return precision, recall, 2 * precision * recall / (precision + recall)


def _runs(text: str) -> Counter[tuple[str, ...]]:
    words = re.findall(r"\w+", text)
    return Counter(tuple(words[n : n + 4]) for n in range(max(len(words) - 3, bool(words))))

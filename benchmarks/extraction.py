"""Main-text extraction beside plain trafilatura: accuracy and CPU time in one run.

    python -m benchmarks.extraction DATA

F1 is that of the article-extraction benchmark: runs of four words, with precision and recall
averaged over pages.
"""

import argparse
import gzip
import json
import re
import time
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


def _timed(extract: Callable[[bytes], str], pages: list[bytes]) -> tuple[list[str], float]:
    extract(pages[0])  # Imports are not the cost of a page.
    start = time.process_time()
    texts = [extract(page) for page in pages]
    return texts, 1000 * (time.process_time() - start) / len(pages)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    pages, true = map(list, zip(*articles(data), strict=True))
    textbook = [path.read_bytes() for path in sorted((data / "pages" / "textbook").glob("*.html"))]
    print(f"{'':26}precision  recall     F1  ms an article  ms a textbook page")
    for name, extract in EXTRACTORS.items():
        found, article_time = _timed(extract, pages)
        precision, recall, f1 = accuracy(found, true)
        times = f"{article_time:15.1f}{_timed(extract, textbook)[1]:20.1f}"
        print(f"{name:26}{precision:9.3f}{recall:8.3f}{f1:7.3f}{times}")


if __name__ == "__main__":
    main()

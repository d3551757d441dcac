"""Main-text extraction beside plain trafilatura: accuracy and CPU time in one run.

    python -m benchmarks.extraction DATA

F1 is that of the article-extraction benchmark: runs of four words, with precision and recall
averaged over pages.
"""

import argparse
import time
from collections.abc import Callable
from pathlib import Path

from tests.support.extraction import EXTRACTORS, accuracy, articles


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

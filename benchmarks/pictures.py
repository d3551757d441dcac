"""How time and memory grow with ten times the pictures or pages, and how soon the text is there.

    python -m benchmarks.pictures --work FOLDER [--only KIND ...]

Each input is generated, and added by words alone to a new domain.
"""

import argparse
import io
import os
import random
import shutil
import time
from collections.abc import Callable
from pathlib import Path

import docx
import numpy as np
from PIL import Image

from benchmarks.build_runs import Usage, running
from tests.support.documents import SENTENCES, pdf
from tests.support.office import saved
from tests.support.pictures import as_file, printed

_WORDS = " ".join(SENTENCES).lower().replace(".", "").split()


def _sentence(seed: object) -> str:
    return " ".join(random.Random(str(seed)).sample(_WORDS, 12)).capitalize() + "."


def _photo(seed: int) -> bytes:
    patches = np.random.default_rng(seed).integers(0, 255, (30, 40, 3), np.uint8)
    return as_file([Image.fromarray(patches).resize((1200, 900))], "JPEG")


def _sheet(number: int) -> list[tuple[int, int, int, str]]:
    return [(72, 500 - 15 * line, 11, _sentence((number, line))) for line in range(20)]


def lessons(folder: Path, pictures: int) -> None:
    """Markdown pages with ten photos each."""
    for number in range(pictures):
        (folder / f"{number}.jpg").write_bytes(_photo(number))
        with (folder / f"{number // 10}.md").open("a") as page:
            page.write(f"{_sentence(number)}\n\n![]({number}.jpg)\n\n")


def word(folder: Path, pictures: int) -> None:
    """One file. Its photos are too narrow to be looked at for text."""
    document = docx.Document()
    for number in range(pictures):
        document.add_paragraph(_sentence(number))
        document.add_picture(io.BytesIO(_photo(number)), 1_500_000)
    (folder / "a.docx").write_bytes(saved(document))


def book(folder: Path, pages: int) -> None:
    """One PDF with a drawing on each page."""
    drawing = "1 0 0 rg 100 600 m {} 600 l 300 {} l f 0 g"
    sheets = [[drawing.format(200 + n % 50 * 5, 680 + n // 50), *_sheet(n)] for n in range(pages)]
    (folder / "a.pdf").write_bytes(pdf(sheets))


def scan(folder: Path, pages: int) -> None:
    """One scanned PDF, beside a text."""
    (folder / "a.pdf").write_bytes(as_file(printed(pdf([*map(_sheet, range(pages))]))))
    (folder / "b.txt").write_text(" ".join(SENTENCES))


KINDS: dict[str, tuple[Callable[[Path, int], None], int]] = {
    make.__name__: (make, size)
    for make, size in ((lessons, 100), (word, 30), (book, 50), (scan, 3))
}


def _added(folder: Path, work: Path) -> tuple[float, Usage]:
    """The seconds until a build was published, and the whole command's usage."""
    shutil.rmtree(home := work / "home", ignore_errors=True)
    start, command = time.perf_counter(), ["-m", "readladder", "add", "d", folder]
    with running(command, work, home, watch=True) as (process, usage):
        while process.poll() is None and not (home / "domains" / "d" / "CURRENT").exists():
            time.sleep(0.02)
        published = time.perf_counter() - start
    if process.returncode:
        raise SystemExit((work / "last.log").read_text())
    return published, usage


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--work", type=Path, required=True)
    parser.add_argument("--only", nargs="+", choices=KINDS, default=KINDS)
    arguments = parser.parse_args()
    os.environ["READLADDER_SENTENCE_MODEL"] = "none"
    print("| Input | Searchable, s | Done, s | CPU, s | Memory, MB |")
    for name in arguments.only:
        make, small = KINDS[name]
        for size in (small, 10 * small):
            if not (folder := arguments.work / f"{name}-{size}").exists():
                folder.mkdir(parents=True)
                make(folder, size)
            published, usage = _added(folder, arguments.work)
            print(
                f"| {name}, {size} | {published:.1f} | {usage.seconds:.1f} "
                f"| {usage.cpu_seconds:.1f} | {usage.megabytes:.0f} |",
                flush=True,
            )


if __name__ == "__main__":
    main()

"""Corpora of any size for benchmarks: real paragraphs, recombined with a fixed seed.

    python -m benchmarks.corpus DATA 10000 pages.jsonl

A page has a real title and at least 200 words from one book. The first n pages of a larger corpus
are the smaller corpus.
"""

import argparse
import html
import json
import random
import re
from collections import defaultdict
from itertools import count, islice
from pathlib import Path

SEED = 2010
WORDS = 200
FILES = [
    "domains/math.jsonl",
    "domains/biology.jsonl",
    "domains/medicine-consumer.jsonl",
    "domains/medicine-pairs.jsonl",
    "unlabelled/math.jsonl",
    "unlabelled/medicine.jsonl",
    "unlabelled/physics.jsonl",
]


def read_rows(path):
    with path.open(encoding="utf-8") as lines:
        yield from map(json.loads, lines)


def rows(data: Path, pages: int, start: int = 0):
    """Pages `start` to `start + pages`, as JSON Lines rows."""
    return islice(_endless(data), start, start + pages)


def write_jsonl(data: Path, pages: int, path: Path, start: int = 0) -> Path:
    """A file that is already there is kept."""
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        partial = path.with_suffix(".partial")
        with partial.open("w", encoding="utf-8") as file:
            file.writelines(json.dumps(row) + "\n" for row in rows(data, pages, start))
        partial.rename(path)
    return path


def write_html(data: Path, pages: int, folder: Path, real_site: bool = False) -> Path:
    """One file a page, inside a small site's menus, or a real online textbook's 74 kB of them."""
    folder.mkdir(parents=True, exist_ok=True)
    menu = "".join(f'<li><a href="/chapter/{n}">Chapter {n}</a></li>' for n in range(1, 41))
    site = (
        '<!doctype html><html lang="en"><head><meta charset="utf-8"><title></title></head><body>'
        f"<header><nav><ul>{menu}</ul></nav></header><main></main><aside><ul>{menu}</ul></aside>"
        "<footer><a href='/about'>About</a></footer></body></html>"
    )
    if real_site:
        site = (data / "pages" / "textbook" / "chap1.html").read_text(encoding="utf-8")
    start, middle, end = re.split(r"(?s)<title>.*?</title>(?=.*<main)|<main.*</main>", site)
    for row in rows(data, pages):
        title = html.escape(row["title"])
        body = "".join(f"<p>{html.escape(each)}</p>" for each in row["text"].split("\n\n"))
        (folder / f"{row['id']}.html").write_text(
            f"{start}<title>{title}</title>{middle}"
            f"<main><article><h1>{title}</h1>{body}</article></main>{end}",
            encoding="utf-8",
        )
    return folder


def write_concepts(data: Path, path: Path) -> Path:
    """The lists of all four subjects in one."""
    lists = sorted((data / "concepts").glob("*.txt"))
    names = {name for file in lists for name in file.read_text(encoding="utf-8").splitlines()}
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("\n".join(sorted(names)), encoding="utf-8")
    return path


def _endless(data):
    books = defaultdict(list)
    for name in FILES:
        for row in read_rows(data / name):
            books[row.get("source") or name] += [
                (row.get("title", ""), paragraph, words)
                for paragraph in row["text"].split("\n\n")
                if 10 <= (words := len(paragraph.split())) <= 120
            ]
    names = [name for name, paragraphs in books.items() if len(paragraphs) >= 200]
    sizes = [len(books[name]) for name in names]
    chance = random.Random(SEED)
    for number in count():
        [book] = chance.choices(range(len(names)), sizes)
        drawn = []
        while sum(words for _, _, words in drawn) < WORDS:
            drawn.append(chance.choice(books[names[book]]))
        yield {
            "id": f"page-{number}",
            "url": f"https://book{book}.example/{number}",
            "title": drawn[0][0],
            "text": "\n\n".join(paragraph for _, paragraph, _ in drawn),
        }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("pages", type=int)
    parser.add_argument("file", type=Path)
    arguments = parser.parse_args()
    write_jsonl(arguments.data, arguments.pages, arguments.file)

"""Input past each limit, under a cap on memory and time; and ten times the input below it.

    python -m benchmarks.limits

Each refusal comes from the real program, in a process that the system stops at the caps. Growth is
the CPU time of a whole `add` or search, start-up apart, at two sizes.
"""

import gzip
import json
import os
import random
import resource
import subprocess
import sys
import tempfile
import time
import zipfile
from collections.abc import Callable, Iterator
from dataclasses import asdict
from pathlib import Path

import httpx
from wordfreq import top_n_list

from readladder.app.demo import NAME, SAMPLE, build_demo
from readladder.app.domain.home import Home
from readladder.core.tasks import Inline
from readladder.python.api import Domain
from tests.support.commands import add
from tests.support.documents import pdf
from tests.support.services import free_port, running

MEMORY, SECONDS = 1_500_000_000, 20  # address space in bytes, and CPU time
WORDS = [word for word in top_n_list("en", 5000) if word.isascii() and word.isalpha()]
PROGRAM = [sys.executable, "-m", "readladder"]


def capped() -> None:
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    resource.setrlimit(resource.RLIMIT_CPU, (SECONDS, SECONDS))


def sentences(count: int) -> list[str]:
    chance, weights = random.Random(count), [1 / rank for rank in range(1, len(WORDS) + 1)]
    words = chance.choices(WORDS, weights, k=12 * count)
    return [" ".join(words[at : at + 12]).capitalize() + "." for at in range(0, len(words), 12)]


def terms(count: int) -> str:
    return "\n".join(f"{WORDS[n % 1000 + 200]} {WORDS[n // 1000 + 1300]}" for n in range(count))


def sheets(count: int, lines: int) -> bytes:
    text = iter(sentences(count * lines))
    return pdf([[(50, 800 - 14 * n, 10, next(text)) for n in range(lines)] for _ in range(count)])


def written(path: Path, content: str | bytes, size: int | None = None) -> Path:
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    if size:
        os.truncate(path, size)  # Takes no room on disk.
    return path


def past_the_limits(folder: Path) -> Iterator[tuple[str, list[str | Path]]]:
    def adding(name: str, content: str | bytes, size: int | None = None) -> list[str | Path]:
        return ["add", NAME, written(folder / name, content, size)]

    prose = " ".join(sentences(100))
    yield "An HTML page of 4 GB", adding("big.html", f"<html><p>{prose}", 4 * 10**9)
    yield "A PDF of 4 GB", adding("big.pdf", sheets(1, 40), 4 * 10**9)
    yield "A JSON Lines row of 4 GB", adding("big.jsonl", f'{{"text": "{prose}', 4 * 10**9)
    yield "A PDF of 6,000 sheets", adding("long.pdf", sheets(6000, 1))
    yield "HTML nested 200,000 deep", adding("deep.html", "<html>" + "<div>" * 200_000 + prose)
    yield "HTML with 1,000,000 tags", adding("tags.html", "<html>" + "<p>a</p>" * 10**6)
    packed = gzip.compress(b"<urlset>") + gzip.compress(b" " * 10**7) * 400
    yield "A sitemap that unpacks to 4 GB", adding("sitemap.xml.gz", packed)
    with zipfile.ZipFile(folder / "packed.docx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", " " * 200_000_000)
    yield "A Word file that unpacks to 200 MB", ["add", NAME, folder / "packed.docx"]
    listed = written(folder / "terms.txt", terms(400_000))
    yield "A list of 400,000 concepts", ["rebuild", NAME, "--concepts", listed]
    listed = written(folder / "big.txt", "ring\n", 4 * 10**9)
    yield "A concept list of 4 GB", ["rebuild", NAME, "--concepts", listed]
    yield "A text of 4 GB to rate", ["rate", written(folder / "rated.txt", prose, 4 * 10**9)]
    packed = gzip.compress(b" " * 10**7) * 400
    yield "An export that unpacks to 4 GB", ["import", written(folder / "a.readladder", packed)]
    yield "A query of 100,000 characters", ["search", NAME, "ring " * 20_000]
    yield "An offset of 10¹²", ["search", NAME, "ring", "--offset", str(10**12)]


def refusal(arguments: list[str | Path], environment: dict[str, str]) -> tuple[float, str]:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    done = subprocess.run(
        [*PROGRAM, *arguments], env=environment, preexec_fn=capped, capture_output=True, text=True
    )
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    assert done.returncode == 1 and "Traceback" not in done.stderr, done.stderr
    seconds = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return seconds, done.stderr.splitlines()[-1]


def upload_refusal(folder: Path, environment: dict[str, str]) -> tuple[float, str]:
    port = free_port()
    command = [*PROGRAM, "serve", "--port", str(port), "--no-browser"]
    with running(command, port, folder / "log", env=environment, preexec_fn=capped):
        address = f"http://127.0.0.1:{port}/api/domains/{NAME}"
        httpx.get(address, trust_env=False, timeout=60)
        body, start = b"ring " * 20_000_000, time.monotonic()
        reply = httpx.post(f"{address}/rating", content=body, trust_env=False, timeout=60)
        assert reply.status_code == 413, reply.text
        return time.monotonic() - start, reply.json()["detail"]


def rows(count: int) -> str:
    text = sentences(20 * count)
    return "\n".join(json.dumps({"text": " ".join(text[n::count])}) for n in range(count))


def below_the_limits(home: Home, folder: Path) -> Iterator[tuple[str, int, Callable[[int], float]]]:
    def cost(work: Callable[[], object]) -> float:
        start = time.process_time()
        work()
        return time.process_time() - start

    def adding(suffix: str, make: Callable[[int], str | bytes]) -> Callable[[int], float]:
        def measure(size: int) -> float:
            name = f"d{len(home.names())}"
            source = written(folder / f"{name}{suffix}", make(size))
            return cost(lambda: add(home, name, [source], SAMPLE / "concepts.txt"))

        return measure

    def listing(size: int) -> float:
        listed = written(folder / "listed.txt", terms(size))
        return cost(lambda: add(home, f"d{len(home.names())}", [SAMPLE / "pages"], listed))

    def searching(size: int) -> float:
        queries = [" ".join(sentences(size + n)[:size]) for n in range(50)]
        return cost(lambda: [asdict(Domain(home, NAME).search(query, 3)) for query in queries])

    def joined(before: str, between: str) -> Callable[[int], str]:
        return lambda size: before + between.join(sentences(size))

    def nested(size: int) -> str:
        return "<html>" + "".join(f"<div>{' '.join(sentences(n % 9 + 5))}" for n in range(size))

    yield "Paragraphs in an HTML page", 10_000, adding(".html", joined("<html><p>", "<p>"))
    yield "Depth of HTML nesting", 200, adding(".html", nested)
    yield "Sentences on one line of text", 10_000, adding(".txt", joined("", " "))
    yield "Items in a Markdown list", 5000, adding(".md", joined("- ", "\n- "))
    yield "Sheets in a PDF", 200, adding(".pdf", lambda size: sheets(size, 40))
    yield "JSON Lines rows", 500, adding(".jsonl", rows)
    yield "Concepts in a list", 10_000, listing
    yield "Sentences in a query", 2, searching


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        home = Home(folder / "data", executor=Inline())
        build_demo(home)
        environment = {**os.environ, "READLADDER_DATA": str(home.folder), "OMP_NUM_THREADS": "1"}
        print("| Input | Seconds | Refusal |\n|---|---|---|")
        for case, arguments in past_the_limits(folder):
            seconds, line = refusal(arguments, environment)
            print(f"| {case} | {seconds:.1f} | {line.replace(f'{name}/', '')} |", flush=True)
        seconds, line = upload_refusal(folder, environment)
        print(f"| An upload of 100 MB | {seconds:.1f} | {line} |")
        print("\n| What grows | From | To | Times the work |\n|---|---|---|---|")
        for case, size, measure in below_the_limits(home, folder):
            measure(max(1, size // 10))  # Loads what this kind of input needs.
            ratio = measure(10 * size) / measure(size)
            print(f"| {case} | {size:,} | {10 * size:,} | {ratio:.1f} |", flush=True)


if __name__ == "__main__":
    main()

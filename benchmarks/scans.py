"""Scans that are made from texts whose truth is known.

    python -m benchmarks.scans DATA [--seed N]

DATA's prose and generated worksheets are printed in three fonts, and drawn askew, blurred and with
noise. A number or a sign is changed if the true text lacks it, and lost if the reading does.
"""

import argparse
import io
import json
import random
import re
import time
from collections import Counter
from collections.abc import Callable
from functools import partial
from html import escape
from pathlib import Path

import numpy as np
from PIL import Image, ImageFilter
from rapidfuzz.distance import Levenshtein

from readladder.core.settings import ReadingSettings
from readladder.crawler.formats.documents import Document, read_document
from readladder.crawler.formats.held import held_pictures
from readladder.crawler.formats.recognised import read_recognised
from readladder.crawler.pictures.ocr import recognise
from tests.support.pictures import as_file, by_browser, printed

SETTINGS = ReadingSettings()
TASKS = [
    "Work out A + B = ______ and check it.",
    "Fill the gap in A − ______ = B with a number.",
    "The farmer has A hens and ________ ducks, and sells B% of them.",
    "It was −A degrees at night, and B.C degrees at noon.",
    "Show that A × B > C ÷ 2, and that A/B < C.",
    "Pour 0.A litres into a jug that holds 1,D0 millilitres.",
]
POWERS = [
    "Write A² and 10³ in full, and add B to each.",
    "The field of A m² holds B × 10⁴ seeds.",
    "On the 2nd day it was A °C, and B% of the C plants had died.",
]
_WORDS, _ROUNDS = 300, 4
_NUMBER = r"\d+(?:[.,/]\d+)*%?"
_SIGNED = re.compile(rf"{_NUMBER}|[+=×÷<>]|-(?= ?[\d_])")
_WORD = re.compile(rf"{_SIGNED.pattern}|[^\W_]+|_+")


def _prose(file: Path, dice: random.Random) -> str:
    """The opening of a text that has some numbers, and no formula."""
    texts = (json.loads(line)["text"] for line in file.read_text().splitlines())
    plain = (text for text in texts if text.isascii() and "\\" not in text)
    chosen = dice.choice([text for text in plain if len(re.findall(_NUMBER, text[:1500])) > 5])
    return " ".join(chosen.split(" ")[:_WORDS])


def _worksheet(forms: list[str], dice: random.Random) -> str:
    tasks = "\n".join(dice.sample(forms * _ROUNDS, len(forms) * _ROUNDS))
    return re.sub("(?<!°)[A-D]", lambda m: str(dice.randint(10 if m[0] == "D" else 2, 99)), tasks)


def _scanned(text: str, font: str, dpi: int, dice: random.Random) -> list[Image.Image]:
    body = "".join(f"<p style='font: 11pt {font}'>{escape(each)}" for each in text.split("\n"))
    noise, pages = np.random.default_rng(dice.getrandbits(32)), []
    for page in printed(by_browser(body), dpi):
        page = page.rotate(dice.uniform(-2, 2), Image.Resampling.BICUBIC, fillcolor=255)
        grey = 0.85 * np.asarray(page.filter(ImageFilter.GaussianBlur(0.6))) + 20
        page = Image.fromarray(np.clip(noise.normal(grey, 8), 0, 255).astype(np.uint8))
        pages.append(Image.open(io.BytesIO(as_file([page], "JPEG"))))
    return pages


def _read(data: bytes) -> str:
    document = Document("/a.pdf", data)
    images = held_pictures(document, read_document(document, SETTINGS).unread, SETTINGS)
    texts = {link: recognise(image.data) for link, image in images.items()}
    blocks = (b for page in read_recognised(document, texts, SETTINGS).pages for b in page.blocks)
    return " ".join(f"{block.marker} {block.text}" for block in blocks)


def _plain(text: str) -> str:
    """Every dash is a hyphen, and a blank has one length."""
    return re.sub("_+", "_", re.sub("[−–]", "-", text))


def measure(name: str, text_of: Callable[[random.Random], str], dpi: int, seed: int) -> None:
    totals, changed, dice = Counter[str](), Counter[str](), random.Random(f"{seed} {dpi}")
    for font in ("serif", "sans-serif", "monospace"):
        pages = _scanned(text := text_of(dice), font, dpi, dice)
        scan, start = as_file(pages, dpi=dpi), time.process_time()
        texts = _plain(text), _plain(_read(scan))
        true, found = map(_WORD.findall, texts)
        signed = [Counter(_SIGNED.findall(each)) for each in texts]
        changed += signed[1] - signed[0]
        totals.update(
            seconds=time.process_time() - start, pages=len(pages), words=len(true),
            wrong=Levenshtein.distance(true, found), signed=signed[0].total(),
            lost=(signed[0] - signed[1]).total(),
        )  # fmt: skip
    print(
        f"| {name}, {dpi} dpi | {totals['words']} | {1 - totals['wrong'] / totals['words']:.3f} "
        f"| {totals['signed']} | {changed.total()} {' '.join(changed)} | {totals['lost']} "
        f"| {totals['seconds'] / totals['pages']:.1f} |",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--only", help="one kind of text, such as Sums")
    arguments = parser.parse_args()
    domains = arguments.data / "domains"
    print("| Scans | Words | Right | Numbers and signs | Changed | Lost | Seconds a page |")
    for name, text_of in (
        ("Sums", partial(_worksheet, TASKS)),
        ("Powers", partial(_worksheet, POWERS)),
        ("Health", partial(_prose, domains / "medicine-consumer.jsonl")),
        ("Biology", partial(_prose, domains / "biology.jsonl")),
    ):
        for dpi in (150, 300) if arguments.only in (None, name) else ():
            measure(name, text_of, dpi, arguments.seed)


if __name__ == "__main__":
    main()

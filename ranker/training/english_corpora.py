"""The labelled texts that the English model is fitted on, each placed on the scale."""

from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from readladder.core.page import Page
from readladder.crawler.formats.jsonl import page_of, rows
from readladder.ranker.training.labelled import read_labelled

SUBJECTS = ("arts", "chemistry", "civics", "computing", "economics", "technology")
FOLDERS = {"math": "domains", "biology": "domains"} | dict.fromkeys(SUBJECTS, "graded")
CONSUMER_LEVEL = 3
RESEARCH_LEVEL = 7
NEWS_LEVELS = (2, 3, 4)  # OneStop's elementary, intermediate and advanced
TWIN_GAP = 2  # levels from an article of Simple English Wikipedia up to its twin in Wikipedia
ABSTRACTS = 400
# How much each corpus counts in a fit. Those with one level, or levels by judgement, count less.
CORPUS_WEIGHTS = {
    "math": 1.0,
    "biology": 1.0,
    "news": 0.4,
    "consumer": 0.25,
    "research": 0.35,
    **dict.fromkeys(SUBJECTS, 0.5),
}


@dataclass(frozen=True, slots=True)
class GradedPage:
    page: Page
    level: float
    corpus: str  # one of CORPUS_WEIGHTS, or "encyclopedia"
    publisher: str
    pair: str = ""  # A page of a pair has a level only against its twin, and none on the scale.


def read_examples(data: Path) -> list[GradedPage]:
    examples = []
    for subject, folder in FOLDERS.items():
        for page, level, row in read_labelled(data / folder / f"{subject}.jsonl"):
            publisher = row["publisher"].partition(" (")[0]  # Siyavula appears under two names.
            examples.append(GradedPage(page, level, subject, publisher))
    for page, _, _ in read_labelled(data / "domains" / "medicine-consumer.jsonl"):
        examples.append(GradedPage(page, CONSUMER_LEVEL, "consumer", "NIH"))
    for page, label, _ in read_labelled(data / "english" / "onestop.jsonl"):
        examples.append(GradedPage(page, NEWS_LEVELS[int(label)], "news", "OneStop"))
    for line, row in islice(rows(data / "relevance" / "scifact" / "corpus.jsonl"), ABSTRACTS):
        page = page_of(row, f"research-{line}")
        examples.append(GradedPage(page, RESEARCH_LEVEL, "research", "SciFact"))
    for page, label, row in read_labelled(data / "graded" / "encyclopedia-pairs.jsonl"):
        examples.append(
            GradedPage(page, TWIN_GAP * label, "encyclopedia", "Wikipedia", row["pair"])
        )
    return examples

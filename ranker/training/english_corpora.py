"""The labelled texts that the English model is fitted on, each placed on the scale."""

from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from readladder.core.page import Page
from readladder.crawler.formats.jsonl import page_of, rows
from readladder.ranker.training.labelled import read_labelled

CONSUMER_LEVEL = 3
RESEARCH_LEVEL = 7
NEWS_LEVELS = (2, 3, 4)  # OneStop's elementary, intermediate and advanced
ABSTRACTS = 400
# How much each corpus counts in a fit. Those with one level, or levels by judgement, count less.
CORPUS_WEIGHTS = {"math": 1.0, "biology": 1.0, "news": 0.4, "consumer": 0.25, "research": 0.35}


@dataclass(frozen=True, slots=True)
class GradedPage:
    page: Page
    level: float
    corpus: str  # math, biology, consumer, news or research
    publisher: str
    book: str
    open: bool  # whether its licence lets a shipped model be fitted on it


def read_examples(data: Path) -> list[GradedPage]:
    examples = []
    for subject in "math", "biology":
        for page, level, row in read_labelled(data / "domains" / f"{subject}.jsonl"):
            publisher = row["publisher"].partition(" (")[0]  # Siyavula appears under two names.
            examples.append(GradedPage(page, level, subject, publisher, page.source, row["open"]))
    for page, _, row in read_labelled(data / "domains" / "medicine-consumer.jsonl"):
        examples.append(
            GradedPage(page, CONSUMER_LEVEL, "consumer", "NIH", page.source, row["open"])
        )
    for page, label, row in read_labelled(data / "english" / "onestop.jsonl"):
        level = NEWS_LEVELS[int(label)]
        examples.append(GradedPage(page, level, "news", "OneStop", "OneStopEnglish", row["open"]))
    for line, row in islice(rows(data / "relevance" / "scifact" / "corpus.jsonl"), ABSTRACTS):
        page = page_of(row, f"research-{line}")
        examples.append(GradedPage(page, RESEARCH_LEVEL, "research", "SciFact", "SciFact", True))
    return examples

"""Levels: twins, textbooks in unseen subjects, and people's own ratings."""

from collections import defaultdict
from statistics import fmean
from zlib import crc32

import numpy as np

from benchmarks.quality.domains import HeldOut
from readladder.ranker.metrics.ranking import mean_error, pairwise_accuracy, spearman
from readladder.ranker.models.english.model import shipped
from readladder.ranker.training.english_corpora import SUBJECTS

PAIRS = {
    "encyclopedia": "graded/encyclopedia-pairs",
    "eLife": "pairs/elife-digests",
    "Science Journal for Kids": "pairs/science-journal-for-kids",
}
RATED = {
    "CLEAR": "english/clear",
    "MedReadMe": "rated/medreadme-sentences",
    "ReadMe++": "rated/readme-sentences",
}


def twins(domains):
    """All three sets in one domain, with no source names. For Easier, half the plain ones go."""
    sets = {name: _pairs(domains.rows(file)) for name, file in PAIRS.items()}
    pairs = [pair for each in sets.values() for pair in each]
    unseen = domains.corpora.model(lambda each: each.corpus == "encyclopedia")
    by_id = {row["id"]: shipped() for pair in pairs for row in pair}
    model = HeldOut(by_id | {row["id"]: unseen for pair in sets["encyclopedia"] for row in pair})

    def made(name, rows, **options):
        unnamed = [{key: row[key] for key in ("id", "title", "text")} for row in rows]
        domain = domains.made(name, unnamed, model, **options)
        return domain, {page.id: page for page in domain.pages()}

    _, pages = made("twins", [row for pair in pairs for row in pair], meaning=False)
    for name, own in sets.items():
        both = ([pages.get(row["id"]) for row in pair] for pair in own)  # None for a repeated text
        plain, hard = np.array([(a.level, b.level) for a, b in both if a and b], float).T
        yield f"Twins half a level apart: {name}", np.mean(hard - plain >= 0.5)
        yield f"Twins' median gap: {name}", np.nanmedian(hard - plain)

    kept = [plain for plain, _ in pairs if crc32(plain["pair"].encode()) % 2]
    domain, pages = made("half-of-twins", [*kept, *(hard for _, hard in pairs)])
    right = defaultdict(list)
    for plain, hard in pairs:
        twin = pages.get(plain["id"])
        if page := pages.get(hard["id"]):
            right[bool(twin)].append(domain.easier(page.id) == twin)
    yield "Easier finds the twin", fmean(right[True])
    yield "Easier says none without it", fmean(right[False])


def subjects(domains):
    """Each is rated by a model that knows neither its pages, its publishers nor its terms."""
    found, by_label = [], defaultdict(list)
    for name in SUBJECTS:
        file, model = domains.data / "graded" / f"{name}.jsonl", domains.unseen(name, True)
        pages = {page.id: page for page in domains.made(name, file, model, meaning=False).pages()}
        rows = [row for row in domains.rows(f"graded/{name}") if row["id"] in pages]
        truth, levels = np.array([(row["level"], pages[row["id"]].level) for row in rows], float).T
        found.append((pairwise_accuracy(truth, levels), mean_error(truth, levels)))
        for label, level in zip(truth, levels, strict=True):
            by_label[label].append(level)
    pairwise, error = np.mean(found, axis=0)
    yield "Six subjects: pairwise accuracy", pairwise
    yield "Six subjects: mean error", error
    for label in 1, 3, 6, 7:
        yield f"Six subjects: median at label {label}", np.nanmedian(by_label[label])


def ratings(domains):
    """Spearman's correlation with people's ratings, over the texts that are long enough to rate."""
    domain = domains.made("empty", [{"id": "none", "text": "Nothing."}], meaning=False)
    for name, file in RATED.items():
        rows = domains.rows(file)
        found = [(r["level"], domain.rate(r["text"]).level, len(r["text"].split())) for r in rows]
        truth, levels, words = np.array([each for each in found if each[1]]).T
        yield f"{name}: share that is rated", len(truth) / len(rows)
        yield f"{name}: agreement", spearman(truth, levels)
        yield f"{name}: agreement of length alone", spearman(truth, words)


def _pairs(rows):
    """Each plain row with its hard twin."""
    hard = {row["pair"]: row for row in rows if row["level"]}
    return [(row, hard[row["pair"]]) for row in rows if not row["level"]]

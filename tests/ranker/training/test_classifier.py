import json

import numpy as np
import pytest

from readladder.core.settings import ClassifierSettings
from readladder.ranker.models.classifier.model import load_classifier
from readladder.ranker.models.classifier.stored import shipped
from readladder.ranker.training import refit
from readladder.ranker.training.labelled import read_labelled
from tests.support.texts import EASY, HARD, labelled_rows, page, texts, write_folder, write_rows


@pytest.fixture
def source(tmp_path):
    return write_rows(tmp_path / "rows.jsonl", labelled_rows())


def mean_levels(cli, source, model="model.json"):
    levels = {}
    for row in cli("rate", source, "--model", model, "--json").rows:
        levels.setdefault(row["id"][0], []).append(row["level"])
    return [np.mean(each) for each in levels.values()]


def test_two_folders_give_a_model_that_is_plain_data(cli, tmp_path, source):
    write_folder(tmp_path / "easy", [*texts(EASY["en"], 14), "Too short."])
    write_folder(tmp_path / "hard", texts(HARD["en"], 14))
    out = cli("train", "--easy", "easy", "--hard", "hard").out
    assert "Cross-validated accuracy: 100.0%" in out
    assert "Left out 1 text" in out
    assert json.loads((tmp_path / "model.json").read_text())["model"] == "Default"
    assert mean_levels(cli, source) == pytest.approx([2, 4], abs=0.02)
    assert cli("train", source, "-o", "rows.json").code == 0
    assert mean_levels(cli, source, "rows.json") == mean_levels(cli, source)


def test_anchors_come_from_the_options_or_from_labels_on_the_scale(cli, tmp_path, source):
    cli("train", source, "--easy-level", 3, "--hard-level", 6)
    assert mean_levels(cli, source) == pytest.approx([3, 6], abs=0.03)
    rows = [row | {"level": 2 + 3 * row["level"]} for row in labelled_rows()]
    cli("train", write_rows(tmp_path / "scale.jsonl", rows), "--replace")
    assert mean_levels(cli, source) == pytest.approx([2, 5], abs=0.03)


def test_three_labels_are_put_in_order(cli, tmp_path):
    mixed = (
        f"{a} {b}" for a, b in zip(*(texts(of["en"], 14, 3) for of in (EASY, HARD)), strict=True)
    )
    rows = [row | {"level": 2 * row["level"]} for row in labelled_rows()]
    rows += [{"id": f"m{n}", "text": text, "level": 1} for n, text in enumerate(mixed)]
    source = write_rows(tmp_path / "three.jsonl", rows)
    assert cli("train", source).code == 0
    easy, hard, middle = mean_levels(cli, source)
    assert easy + 0.4 < middle < hard - 0.4


def test_labels_that_mean_nothing_are_called_chance(cli, tmp_path):
    rows = [{"text": text, "level": n % 2} for n, text in enumerate(texts(HARD["en"], 80))]
    assert "close to chance" in cli("train", write_rows(tmp_path / "noise.jsonl", rows)).out


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        (labelled_rows(count=9), "Too few texts: 9 easy and 9 hard"),
        (labelled_rows(count=2) * 10, "Too few texts: 2 easy and 2 hard"),
        (labelled_rows()[:14], "all of one class"),
        (labelled_rows("sv"), "--language"),
        ([{"text": "No label."}], 'has a "level"'),
        ([{"text": text, "level": n} for text in texts(HARD["en"], 14) for n in (0, 1)], "differ"),
    ],
)
def test_texts_that_teach_nothing_are_refused(rows, cause, cli, tmp_path):
    assert cause in cli("train", write_rows(tmp_path / "rows.jsonl", rows)).refusal()
    assert not (tmp_path / "model.json").exists()


def test_mistakes_in_the_command(cli, tmp_path, source):
    assert "two classes" in cli("train", "--easy", ".").refusal()
    assert "separate folders" in cli("train", "--easy", ".", "--hard", tmp_path).refusal()
    assert "must be below" in cli("train", source, "--easy-level", 5).refusal()
    assert "can't be written" in cli("train", source, "-o", "absent/model.json").refusal()
    assert "--replace" in cli("train", source, "-o", source).refusal()


def test_a_domain_takes_a_model_keeps_it_and_gives_it_back(cli, tmp_path, source):
    def levels():
        return {row["id"]: row["language_level"] for row in cli("pages", "news", "--json").rows}

    cli("add", "news", source)
    before = levels()
    cli("train", source, "--easy-level", 5, "--hard-level", 6)
    assert cli("use-model", "news", "model.json").code == 0
    (tmp_path / "model.json").unlink()
    own = levels()
    assert {(name[0], round(level)) for name, level in own.items()} == {("0", 5), ("1", 6)}
    cli("rebuild", "news")
    assert levels() == own
    rating = cli("rate", source, "--domain", "news", "--json").rows[0]
    assert rating["language_level"] == pytest.approx(own["0-0"], abs=0.01)
    cli("use-model", "news", "--undo")
    assert levels() == before


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"language": "sv"}, "is for Swedish"),
        ({"format": 0}, "another version"),
        ({"model": "Shallow"}, "other features"),
        ({"model": ["Default"]}, "damaged"),
        ({"weights": [1]}, "damaged"),
        ({"bias": float("nan")}, "damaged"),
        ({"spread": [0] * 11}, "damaged"),
        (None, "not a readladder model"),
    ],
)
def test_an_unfit_model_leaves_the_domain_as_it_was(change, cause, cli, tmp_path):
    cli("add", "news", write_rows(tmp_path / "rows.jsonl", labelled_rows(count=1)))
    text = json.dumps(shipped("en").data() | change) if change else "\x80\x04pickle"
    (tmp_path / "model.json").write_text(text, "latin-1")
    assert cause in cli("use-model", "news", "model.json").refusal()
    assert cli("rebuild", "news").code == 0


def test_texts_harder_than_news_keep_their_order():
    """Their probabilities are all but 0, which is the flaw of section 6.7.1."""

    def joined(clauses):
        return " och ".join(each.rstrip(".").lower() for each in HARD["sv"][:clauses]).capitalize()

    pages = [page(f"{joined(clauses)}.") for clauses in (3, 4, 6, 8)]
    levels, easy = load_classifier("sv", None, ClassifierSettings()).measure(pages).T
    assert (easy < 1e-4).all()
    assert (np.diff(levels) > 0.01).all()
    assert 5 < levels[0] < levels[-1] < 7


@pytest.mark.parametrize(("language", "least"), [("sv", 98), ("en", 80)])
def test_the_shipped_models_are_what_the_corpora_give(language, least, data):
    training = refit.fit(refit.corpus(data, language), language)
    assert training.accuracy >= least
    assert training.classifier.weights == pytest.approx(shipped(language).weights, abs=0.01)


@pytest.mark.parametrize(("name", "level"), [("easy_8sidor", 2), ("ordinary_news_ntrex", 4)])
def test_swedish_is_anchored_near_levels_2_and_4(name, level, data):
    pages = read_labelled(data / "swedish" / f"{name}.jsonl").pages
    levels = load_classifier("sv", None, ClassifierSettings()).measure(pages)[:, 0]
    assert np.median(levels) == pytest.approx(level, abs=0.2)

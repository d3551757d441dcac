import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import precision_score, recall_score

from readladder.ranker.evaluation.cross_validation import (
    Configuration,
    Experiment,
    Results,
    without_source,
)
from readladder.ranker.evaluation.feature_selection import selected
from readladder.ranker.metrics.classification import accuracy, hard_scores, soft_scores
from readladder.ranker.models.features.extractor import MODELS
from readladder.ranker.training import examples
from readladder.ranker.training.algorithms import ALGORITHMS
from readladder.ranker.training.folds import FOLDS, split
from readladder.ranker.training.labelled import read_labelled
from tests.support.texts import EASY, HARD, labelled_rows, write_rows


def experiment(gap, size=280, columns=3):
    """Two normal clouds whose first features lie `gap` standard deviations apart."""
    hard = np.arange(size) % 2 == 1
    rows = np.random.default_rng(1).normal(size=(size, columns))
    rows[:, 0] += gap * hard
    return Experiment(hard, np.arange(size), {"": rows})


def test_hard_scores_agree_with_scikit_learn():
    chance = np.random.default_rng(0)
    hard, probabilities = chance.random(50) < 0.4, chance.random(50)
    called = probabilities > 0.5
    expected = [
        100 * score(hard, called, pos_label=kind)
        for kind in (False, True)
        for score in (precision_score, recall_score)
    ]
    assert hard_scores(hard, probabilities) == pytest.approx(
        [100 * np.mean(hard == called), *expected]
    )


def test_soft_scores_follow_section_6_5():
    hard = np.array([0, 0, 0, 0, 0, 1, 1, 1, 1, 1], bool)
    probabilities = np.array([0, 0.25, 0.3, 0.6, 0.9, 1, 1, 0.9, 0.6, 0.1])
    assert soft_scores(hard, probabilities) == pytest.approx((50, 20, 10, 20, 30, 7))


@given(st.lists(st.tuples(st.booleans(), st.integers(0, 30)), min_size=1))
def test_an_article_stays_in_one_fold(rows):
    hard, groups = map(np.array, zip(*rows, strict=True))
    folds = split(hard, groups)
    assert len(set(zip(groups, folds, strict=True))) == len(set(groups))
    assert len(set(folds)) == min(FOLDS, len(set(groups)))


def test_folds_are_balanced():
    clouds = experiment(0)
    assert set(np.bincount(clouds.folds, clouds.hard)) == {20}


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_each_algorithm_learns_despite_missing_values_and_finds_nothing_in_noise(algorithm):
    clear, noise = experiment(4), experiment(0, columns=20)
    clear.rows[""][::3, 1] = clear.rows[""][:, 2] = np.nan
    probabilities = clear.cross_validated(Configuration("", algorithm))
    assert accuracy(clear.hard, probabilities) > 94
    assert 0 <= probabilities.min() <= probabilities.max() <= 1
    assert accuracy(noise.hard, noise.cross_validated(Configuration("", algorithm))) < 58


def test_the_svm_is_calibrated_and_leaves_no_ties():
    clouds = experiment(1.5, size=1400)
    probabilities = clouds.cross_validated(Configuration("", "SVM"))
    truth = 1 / (1 + np.exp(-1.5 * (clouds.rows[""][:, 0] - 0.75)))  # by Bayes' rule
    assert np.abs(probabilities - truth).mean() < 0.03
    assert soft_scores(clouds.hard, probabilities).equivalence_classes == 1400


def test_a_fold_has_no_say_in_its_own_choice():
    clouds, configuration = experiment(1), Configuration("", "CvR")
    before = clouds.inner_hits(configuration)
    clouds.rows[""][clouds.folds == 0] *= -1
    after = clouds.inner_hits(configuration)
    assert after[0] == before[0]
    assert (after[1:] < before[1:]).all()


def test_the_best_configuration_is_the_inner_winner_even_if_it_loses_outside():
    clouds, first, second = experiment(0), Configuration("a", ""), Configuration("b", "")
    results = Results(
        clouds,
        {first: 1.0 * clouds.hard, second: 1.0 - clouds.hard},
        {first: np.full(7, 5), second: np.array([9, 0, 0, 0, 0, 0, 0])},
    )
    assert results.best({"a", "b"}) == (pytest.approx(600 / 7), {first: 6, second: 1})


def test_a_held_out_source_is_never_learnt():
    clouds = experiment(6)
    odd = clouds.hard & (np.arange(280) < 140)
    clouds.rows[""][odd] += (-7, 6, 0)  # hard in a way of their own
    configuration = Configuration("", "Tree")
    assert accuracy(clouds.hard, clouds.cross_validated(configuration)) > 95
    assert without_source(clouds, configuration, odd) < 55


def test_selection_drops_noise_and_copies():
    clouds = experiment(2, columns=4)
    rows = clouds.rows[""]
    rows[:, 1], rows[:, 3] = rows[:, 0] + 0.5 * rows[:, 1], rows[:, 3] + 2 * clouds.hard
    assert sorted(selected(rows, clouds.hard)) == [0, 3]


def test_sentences_keep_their_article_and_count_once(tmp_path):
    rows = [
        {"text": " ".join(EASY["en"][:3]), "level": 0, "article": "x"},
        {"text": HARD["en"][0], "level": 1, "article": "x"},
        {"text": " ".join(EASY["en"][2:5]), "level": 0},
    ]
    found = examples.sentences(read_labelled(write_rows(tmp_path / "rows.jsonl", rows)), "en")
    assert [each.group for each in found] == ["x"] * 4 + ["#2"] * 2


def test_classes_are_balanced_and_leave_out_the_middle(tmp_path):
    rows = [row | {"level": min(n // 12, 2)} for n, row in enumerate(labelled_rows(count=22))]
    found = examples.documents(read_labelled(write_rows(tmp_path / "rows.jsonl", rows)), "en")
    assert [each.label for each in examples.balanced(found, 700).examples] == [0] * 12 + [2] * 12


def test_evaluate_prints_the_thesis_tables(cli, configure, parsing, tmp_path):
    configure(pipelines=parsing.pipelines)
    rows = [row | {"source": "ab"[n % 2]} for n, row in enumerate(labelled_rows("sv", 20))]
    source = write_rows(tmp_path / "rows.jsonl", rows)
    tables = {}
    for row in cli("evaluate", source, "--classifiers", "--language", "sv", "--json").rows:
        tables.setdefault(row.pop("table").partition(" (")[0], []).append(row)
    for model in MODELS:
        algorithms = [row["Algorithm"] for row in tables[f"Hard classification: {model}"]]
        assert algorithms[:4] == ["Tree", "CvR", "NB", "SVM"]
    assert tables["Hard classification: LIX"][3] == {"Algorithm": "SVM"} | dict.fromkeys(
        ["Accuracy", "Easy precision", "Easy recall", "Hard precision", "Hard recall"], 100
    )
    soft = tables["Soft classification: Super"][3]
    assert list(soft)[1:] == ["Correct", "AmbCorr", "AmbErr", "Erroneous", "Perfect", "# ECs"]
    assert tables["The best configuration, chosen in inner folds"][0]["Accuracy"] == 100
    held_out = tables["Accuracy with one source of hard texts held out"]
    assert [row["Held out"] for row in held_out] == ["a", "b"]
    assert sum(title.startswith("Selection keeps") for title in tables) == 3

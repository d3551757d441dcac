import math

import pytest

from benchmarks.quality.__main__ import failures

LIMITS = {"at least": {"fit": 0.9}, "at most": {"error": 0.7}}


@pytest.mark.parametrize(
    ("figures", "failed"),
    [
        ({"fit": 0.9, "error": 0.7, "only shown": 0}, []),
        ({"fit": 0.89, "error": 0.71}, ["fit", "error"]),
        ({"fit": math.nan, "error": 0.5}, ["fit"]),
        ({"fit": 0.95}, ["error (not measured)"]),
    ],
)
def test_a_figure_fails_past_its_limit_or_if_it_is_missing(figures, failed):
    assert failures(figures.items(), LIMITS, whole=True) == failed

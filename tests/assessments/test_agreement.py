from itertools import permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from statsmodels.stats.inter_rater import cohens_kappa as reference_kappa

from assessments.agreement import cohens_kappa, krippendorffs_alpha

# Krippendorff's own example: four coders, twelve units, and gaps.
CODERS = ["123321412...", "1233224125.3", ".3332342251.", "12332441251."]


def test_kappa_and_its_interval_have_the_known_values():
    assert cohens_kappa([[0, 4, 1], [0, 8, 0], [0, 1, 5]])[:3] == pytest.approx((0.4842, 0.2137, 0.7547), abs=5e-5)


@pytest.mark.parametrize(("level", "known"), [("nominal", 0.743), ("ordinal", 0.815)])
def test_alpha_has_the_known_values(level, known):
    judged = [(unit, int(value)) for row in CODERS for unit, value in enumerate(row) if value != "."]
    assert krippendorffs_alpha(*zip(*judged, strict=True), level) == pytest.approx(known, abs=5e-4)


@given(st.lists(st.integers(1, 30), min_size=16, max_size=16))
def test_kappa_agrees_with_statsmodels(counts):
    table = np.reshape(counts, (4, 4))
    theirs = reference_kappa(table)
    assert cohens_kappa(table)[:3] == pytest.approx((theirs.kappa, theirs.kappa_low, min(theirs.kappa_upp, 1)))


@given(st.lists(st.lists(st.integers(0, 4), max_size=4), max_size=10), st.sampled_from(["nominal", "interval"]))
def test_alpha_follows_its_definition(units, level):
    def distances(values):
        return sum((a - b) ** 2 if level == "interval" else a != b for a, b in permutations(values, 2))

    paired = [unit for unit in units if len(unit) > 1]
    pooled = [value for unit in paired for value in unit]
    alpha = krippendorffs_alpha([at for at, unit in enumerate(units) for _ in unit], sum(units, []), level)  # noqa: RUF017
    if distances(pooled):
        observed = sum(distances(unit) / (len(unit) - 1) for unit in paired)
        assert alpha == pytest.approx(1 - observed * (len(pooled) - 1) / distances(pooled))
    else:
        assert alpha is None


def test_coders_who_never_vary_have_no_kappa():
    assert cohens_kappa([[7, 0], [0, 0]]) is cohens_kappa([[0, 0], [0, 0]]) is None

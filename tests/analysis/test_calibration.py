"""A short run of benchmarks/calibration.py, with limits as wide as its fewer studies need."""

from statistics import fmean

import pytest

from tests.analysis.simulating import (
    AT_THE_MARGIN,
    DESIGNS,
    PLANTED,
    TRUTH,
    World,
    covers,
    frozen,
    hypotheses_of,
    ranks_of,
    rates,
)


@pytest.mark.parametrize("design", DESIGNS.values(), ids=DESIGNS)
def test_false_alarms_are_near_five_in_a_hundred(design):
    found = rates(World(frozen(design)), 400, hypotheses_of)
    del found["H3 calm busy  c"]
    assert 0.035 < fmean(found.values()) < 0.065
    assert all(0.015 < rate < 0.09 for rate in found.values())


def test_so_are_those_of_the_rank_tests():
    assert all(0.02 < rate < 0.08 for rate in rates(World(frozen(), is_uneven=False), 500, ranks_of).values())


def test_equivalence_holds_its_level_at_the_margin_and_is_found_within_it():
    assert 0.02 < rates(World(frozen(), AT_THE_MARGIN, per_cell=80), 400, hypotheses_of)["H3 calm busy  c"] < 0.08
    assert rates(World(frozen(), per_cell=150), 30, hypotheses_of)["H3 calm busy  c"] > 0.85


@pytest.mark.parametrize("design", DESIGNS.values(), ids=DESIGNS)
def test_planted_effects_are_recovered(design):
    world = World(frozen(design), PLANTED, per_cell=40)
    assert 0.92 < fmean(rates(world, 100, hypotheses_of, covers).values()) < 0.98
    signs = rates(world, 20, hypotheses_of, lambda name, result: result.estimate * TRUTH[name] > 0)
    assert all(rate == 1 for name, rate in signs.items() if TRUTH[name])

"""What is said in words: verdicts, and the reasons why a test cannot be run."""

import math
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from studyserver.analysis.correlations import AMONG_SCORES
from studyserver.analysis.results import Result
from studyserver.analysis.sample import ABSENT, PARTS
from studyserver.analysis.sections import Hypotheses, Techniques, correlation_lines
from studyserver.analysis.techniques import Comparison
from tests.analysis.simulating import DESIGNS, FEATURE, PLANTED, SEVEN, World, frozen, hypotheses_of


def drawn(spec, shifts=None, per_cell=20):
    return World(spec, shifts, per_cell).sample(np.random.default_rng(0))


def headlines(sample):
    return [verdict.headline for _, _, verdict in Hypotheses(sample, 0.25).cards]


def test_verdicts_respect_direction():
    assert headlines(drawn(frozen(), PLANTED, 400)) == ["Supported"] * 4
    opposite = {cell: -shift for cell, shift in PLANTED.items()} | {("calm", name): 0.7 for name in FEATURE}
    assert headlines(drawn(frozen(), opposite, 400)) == ["Contradicted"] * 3 + ["Mixed"]


def test_no_difference_among_few_people_supports_nothing():
    assert headlines(drawn(frozen(), per_cell=6)) == ["Inconclusive"] * 4


def test_h4_needs_both_modalities():
    assert headlines(drawn(frozen(), {("busy", name): -0.6 for name in FEATURE}, 60))[3] == "Partly supported"


@pytest.mark.parametrize(("reward", "name"), [("low", "H1 one  c"), ("high", "H2 one  c")])
def test_a_single_task_is_tested_at_its_own_level(reward, name):
    found = hypotheses_of(drawn(frozen(tasks=f"[{{id: one, domain: gridworld, reward: {reward}}}]")))
    assert list(found) == [name]
    assert found[name].holm == found[name].p


def test_one_modality_still_carries_its_half_of_h4():
    found = hypotheses_of(drawn(frozen(conditions=("direct", "none"))))
    assert found["H1 easy  c"].reason == "The study has no policy technique (trajectories, summary, factored)."
    assert found["H4 calm busy feature c"].n == 15


def test_a_short_cell_is_named_and_not_dropped():
    sample = drawn(frozen())
    sample.scores["fr"][np.flatnonzero(sample.conditions[:, 0] == SEVEN.index("summary"))[1:], 0] = np.nan
    found = hypotheses_of(sample, ["c", "p"])
    assert found["H1 easy  c"].reason == "Each condition needs two people with C, but “summary” in “easy” has 1."
    assert isinstance(found["H1 easy  p"], Result)


def test_rounding_error_is_no_variance():
    sample = drawn(frozen())
    scores = dict.fromkeys(PARTS, 0.1 * sample.conditions + 0.1)
    assert "C is the same for everyone" in hypotheses_of(replace(sample, scores=scores))["H1 easy  c"].reason
    scores = dict.fromkeys(PARTS, sample.scores["fr"][:, :1] + [0, 0.1, 0, 0])
    assert "C changes by the same" in hypotheses_of(replace(sample, scores=scores))["interaction easy hard  c"].reason


@pytest.mark.parametrize(("design", "why"), [("between: []", "not independent"), ("tasks_per_person: 2", "different")])
def test_means_that_cannot_be_ranked_together_are_not(design, why):
    assert why in Comparison(drawn(frozen(design)), "c").omnibus.reason


@given(st.sampled_from(list(DESIGNS.values())), st.integers(0, 24), st.integers(1, 3), st.floats(0, 1), st.integers(0))
def test_scant_data_gives_finite_figures_or_a_reason(design, people, levels, uncoded, seed):
    rng, whole = np.random.default_rng(seed), drawn(frozen(design, ("direct", "summary", "none")))
    conditions = rng.permutation(whole.conditions)[:people]
    scores = {part: rng.integers(levels, size=conditions.shape) / 10 + 0.1 for part in PARTS}
    scores["fr"][rng.random(conditions.shape) < uncoded] = np.nan
    floors = {part: floor[:people] for part, floor in whole.floors.items()}
    sample = replace(whole, conditions=conditions, scores=scores, floors=floors)
    lines = [
        *Hypotheses(sample, 0.25).lines,
        *Techniques(sample, "", "c").lines,
        *Techniques(sample, "easy", "c").lines,
    ]
    for line in lines + correlation_lines(sample, AMONG_SCORES):
        if isinstance(result := line.outcome, Result):
            assert all(math.isfinite(value) for value in line.row.values() if isinstance(value, float))
            assert 0 <= result.p <= (result.holm or result.p) <= 1
            assert 2 <= result.n <= (conditions != ABSENT).any(axis=1).sum()
            assert 1 - 1e-9 <= result.df < result.n
        else:
            assert result.reason.endswith(".")

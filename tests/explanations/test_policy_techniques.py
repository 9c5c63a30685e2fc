from itertools import combinations

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from domains.material import PreparationError
from explanations import PHRASES, factored, summary, trajectories
from explanations.highlights import highlights
from explanations.phrases import worded
from explanations.policy import Policy, Run
from tests.reference import Park


def pages_of(material):
    return worded(material.shown, PHRASES, {}, "robot")["pages"]


def run_with(*stakes):
    """A run whose best action is worth `stake`, by feature, and whose other is worth nothing."""
    q = [{0: list(stake), 1: [0] * len(stake)} for stake in stakes]
    return Run(scenario=0, best=[0] * len(q), worst=[], best_return=1, worst_return=0, q=q)


def test_trajectories_are_the_best_and_the_worst_and_say_so(task, policy):
    negated = {name: -weight for name, weight in task.weights.items()}
    for (block,) in pages_of(trajectories.explain(task, policy, trajectories.Options(count=2))):
        assert [clip["label"] for clip in block["clips"]] == ["Best route", "Worst route"]
        for clip, weights in zip(block["clips"], (task.weights, negated), strict=True):
            park = Park(clip["footage"], weights)
            assert park.value(park.cells(clip["footage"]["actions"])) == park.best()[0]


def test_highlights_skip_overlaps_and_near_duplicates():
    first = run_with((9, 0, 0), (0, 8, 0), (0, 0, 0), (0, 0, 2))
    second = run_with((7, 0.1, 0), (0, 0, 0), (0, 0, 0), (0, 5, 0))
    policy = Policy(runs=[first, second], samples=[])
    picked = highlights(policy, 3, context=1)
    assert [(moment.run is first, moment.step, moment.importance) for moment in picked] == [
        (True, 0, 9),
        (False, 3, 5),
        (True, 3, 2),
    ]
    with pytest.raises(PreparationError, match="only 3 important states"):
        highlights(policy, 4, context=1)
    assert len(highlights(policy, None, context=1)) == 3


def test_the_same_stake_with_another_action_fills_a_place_that_is_left():
    mirrored = Run(scenario=0, best=[1], worst=[], best_return=1, worst_return=0, q=[{0: [0, 0], 1: [8, 0]}])
    policy = Policy(runs=[run_with((9, 0)), mirrored, run_with((7, 0)), run_with((0, 1))], samples=[])
    assert [moment.importance for moment in highlights(policy, None, context=1)] == [9, 1, 8]


def test_summary_opens_with_the_most_important_state_in_its_context(task, policy):
    def importance(q):
        return max(map(sum, q.values())) - min(map(sum, q.values()))

    run, step = max(
        ((run, step) for run in policy.runs for step in range(len(run.q))), key=lambda at: importance(at[0].q[at[1]])
    )
    (clip,) = pages_of(summary.explain(task, policy, summary.Options()))[0][0]["clips"]
    assert clip["footage"]["offset"] + clip["key_frame"] == step
    assert clip["footage"]["actions"] == run.best[max(step - 2, 0) : step + 3]


@given(st.lists(st.integers(-9, 9), min_size=1, max_size=7))
def test_the_minimal_sufficient_explanation_is_sufficient_and_minimal(advantage):
    assume(sum(advantage) > 0)
    reasons_for, reasons_against = factored.minimal_sufficient(np.array(advantage, dtype=float))
    gains, losses = [value for value in advantage if value > 0], [-value for value in advantage if value < 0]

    def fewest(values, bound):
        sizes = range(len(values) + 1)
        return next((size for size in sizes if any(sum(some) > bound for some in combinations(values, size))), 0)

    chosen = [advantage[index] for index in reasons_for]
    just_insufficient = sum(chosen) - min(chosen)
    assert sum(chosen) > sum(losses)
    assert len(chosen) == fewest(gains, sum(losses))
    if sum(losses) > just_insufficient:
        assert -sum(advantage[index] for index in reasons_against) > just_insufficient
        assert len(reasons_against) == fewest(losses, just_insufficient)
    else:
        assert len(reasons_against) == len(losses)


def test_factored_bars_add_up_to_the_best_return_from_there(task, policy):
    for scene, table, note in pages_of(factored.explain(task, policy, factored.Options())):
        totals = [column["total"] for column in table["columns"]]
        assert np.sum([row["values"] for row in table["rows"]], axis=0).tolist() == totals
        (chosen,) = (column for column in table["columns"] if column["chosen"])
        footage = scene["clips"][0]["footage"]
        assert chosen["total"] == max(totals) == Park(footage, task.weights, 16 - footage["offset"]).best()[0]
        assert note["sentences"][0].startswith(f"“{task.domain.actions[chosen['action']].label}” beats")


def test_factored_calls_a_tie_a_tie_and_gives_reasons_against_a_worse_move(task, policy):
    run = policy.runs[0].model_copy()
    taken = run.best[0]
    tied, worse = (taken + 1) % 4, (taken + 2) % 4
    gain, other = [0] * 10, [0] * 10
    gain[5], gain[3], other[3] = 9, -4, -2
    run.q = [{taken: gain, tied: gain, worse: other}] + [{action: [0] * 10} for action in run.best[1:]]
    note = pages_of(factored.explain(task, Policy(runs=[run], samples=[]), factored.Options(count=1)))[0][2]
    taken, tied, worse = (task.domain.actions[action].label for action in (taken, tied, worse))
    assert note["sentences"] == [
        f"“{taken}” beats “{worse}” because it does better on “Picking up a mushroom” (by 9).",
        "That outweighs doing worse on “Stepping on sand” (by 2).",
        f"“{tied}” would be just as good as “{taken}”.",
    ]

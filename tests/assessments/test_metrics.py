from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from assessments import feature_selection
from assessments.coding import Code, InvalidCode
from assessments.metrics import Understanding, best_demonstration, composites, raw_demonstration, reward_overlap
from domains import Task
from tests import reference

WEIGHTS = st.dictionaries(st.sampled_from("abcdefg"), st.integers(-10, 10).filter(bool), min_size=1)
CONCEPTS = {"food": ["apple", "mushroom"], "treasure": ["gem", "coin"]}


def test_the_worked_example():
    assert reward_overlap({"a": 2, "c": -1, "d": 1}, {"a": 3, "b": 1, "c": -2}) == 3 / 9


@given(WEIGHTS, WEIGHTS)
def test_overlap_equals_the_papers_formula(answer, truth):
    assert reward_overlap(answer, truth) == pytest.approx(reference.overlap(answer, truth))
    assert reward_overlap(answer | {"z": 0}, truth | {"y": 0}) == reward_overlap(answer, truth)
    assert reward_overlap({}, truth) == 0


def test_the_formula_is_blind_to_sign_and_its_signed_form_is_not():
    answer, truth = {"a": -1, "b": -2, "c": -3}, {"a": 3, "b": 2, "c": 1}
    assert reward_overlap(answer, truth) == 1
    assert reward_overlap(answer, truth, signed=True) == 3 / 9
    assert reward_overlap(answer, truth, order="magnitude") == 3 / 9


def test_demonstrations_are_clipped_and_need_a_positive_best():
    assert [best_demonstration(human, 8) for human in (-4, 2, 8, 9)] == [0, 0.25, 1, 1]
    assert raw_demonstration(-4, 8) == -0.5
    for best in (0, -3, float("nan")):
        with pytest.raises(ValueError, match="above 0"):
            best_demonstration(1, best)


def test_a_missing_part_makes_its_composites_missing():
    assert composites({"fs": 0.5, "pe": 0.25, "bd": 0}) == {"p": 0.25}
    assert composites({"fr": 1, "fs": 0.5, "pe": 0.25, "bd": 0}) == {"f": 1.5, "p": 0.25, "c": 1.75}


@pytest.mark.parametrize(("reward", "floor"), [("low", 0.08), ("high", 0.27)])
def test_ticking_everything_sets_the_floor(task, reward, floor):
    material = feature_selection.prepare(Task(task.domain, task.domain.rewards[reward]), feature_selection.Options())
    assert material.private["floor"] == pytest.approx(floor, abs=0.005)


def read(stances, *more_important, order="signed"):
    return Code(stances=stances, more_important=list(more_important)).understanding(CONCEPTS, order)


@pytest.mark.parametrize("order", ["signed", "magnitude"])
@given(sizes=st.permutations(range(1, 8)), signs=st.lists(st.sampled_from([1, -1]), min_size=7, max_size=7))
def test_one_chain_of_importance_codes_a_whole_reward(order, sizes, signs):
    weights = {name: size * sign for name, size, sign in zip("abcdefg", sizes, signs, strict=True)}
    chain = sorted(weights, key=lambda name: -abs(weights[name]))
    stances = {name: "seeks" if weight > 0 else "avoids" for name, weight in weights.items()}
    assert read(stances, *pairwise(chain), order=order) == Understanding.of_weights(weights, order)


def test_matters_adds_no_pair_and_ignores_adds_nothing():
    stances = {"a": "seeks", "b": "matters", "c": "ignores", "speed": "avoids"}
    assert read(stances, ("a", "b"), ("a", "c")) == Understanding({"a": 1, "b": 0, "speed": -1}, {("a", "speed")})


def test_a_concept_codes_its_members_unordered_and_a_features_own_stance_wins():
    assert read({"food": "seeks"}) == Understanding({"apple": 1, "mushroom": 1}, set())
    assert read({"apple": "ignores", "food": "seeks"}).signs == {"mushroom": 1}
    assert read({"food": "avoids", "gem": "avoids"}, ("food", "gem")).pairs == {("gem", "apple"), ("gem", "mushroom")}
    assert read({"food": "seeks"}, ("apple", "food")).pairs == {("apple", "mushroom")}


@pytest.mark.parametrize(
    ("comparisons", "reason"),
    [
        ([("a", "b"), ("b", "c"), ("c", "a")], "circle through a, b, c"),
        ([("a", "a")], "than itself"),
        ([("a", "d")], "needs a stance"),
    ],
)
def test_a_contradictory_code_is_refused(comparisons, reason):
    with pytest.raises(InvalidCode, match=reason):
        read({"a": "seeks", "b": "avoids", "c": "matters"}, *comparisons)

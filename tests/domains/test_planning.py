import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from domains import Action, Domain, Feature
from domains.gridworld.world import Gridworld
from domains.material import PreparationError
from domains.planning import graph
from domains.planning.exact import ExactPlanner
from domains.trajectory import replay


class Tangle(Domain):
    """A random graph with loops, where one state can be reached at several times, and as final or not."""

    id = "tangle"
    horizon = 5
    actions = tuple(Action(name, name, (), name) for name in "abc")
    features = tuple(Feature(name, name, "once", "", ()) for name in "uvwxyz")

    def start(self, scenario):
        return scenario, 0

    def legal_actions(self, state):
        rng = random.Random(str(state))
        return sorted(rng.sample(range(3), rng.randint(1, 3)))

    def step(self, state, action):
        rng = random.Random(f"{state}{action}")
        return (state[0], rng.randrange(7)), tuple(rng.randint(-2, 2) for _ in "uvwxyz"), rng.random() < 0.15

    backdrop = sprites = observe = None


SMALL = st.sampled_from([Tangle(), Gridworld(horizon=11), Gridworld(compound=True, horizon=11)])
SCENARIOS = st.integers(0, 2**32 - 1)
WEIGHTS = st.lists(st.integers(-10, 10), min_size=10, max_size=10)


def every_episode(domain, state, left):
    """(actions, feature counts, probability under random play) of each way to finish."""
    legal = domain.legal_actions(state)
    for action in legal:
        after, features, done = domain.step(state, action)
        endings = [((), 0, 1)] if done or left == 1 else every_episode(domain, after, left - 1)
        for actions, counts, chance in endings:
            yield (action, *actions), np.add(features, counts), chance / len(legal)


def solve(domain, scenario, weights):
    episodes = list(every_episode(domain, domain.start(scenario), domain.horizon))
    return ExactPlanner(domain, scenario), episodes, np.array(weights[: len(domain.features)], dtype=float)


@given(SMALL, SCENARIOS, WEIGHTS)
def test_best_and_worst_equal_brute_force(domain, scenario, weights):
    planner, episodes, weights = solve(domain, scenario, weights)
    returns = [weights @ counts for _, counts, _ in episodes]
    best, worst = planner.best(weights), planner.worst(weights)
    assert (best.value(weights), worst.value(weights)) == (max(returns), min(returns))
    assert replay(domain, scenario, best.actions)[0] == best
    assert replay(domain, scenario, worst.actions)[0] == worst
    assert len(best.actions) == min(len(actions) for actions, counts, _ in episodes if weights @ counts == max(returns))


@given(SMALL, SCENARIOS, WEIGHTS, st.randoms())
def test_q_by_feature_sums_to_q_and_belongs_to_one_best_ending(domain, scenario, weights, rng):
    planner, episodes, weights = solve(domain, scenario, weights)
    actions, state = rng.choice(episodes)[0], domain.start(scenario)
    for step, q in enumerate(planner.q_by_feature(weights, actions)):
        endings = list(every_episode(domain, state, domain.horizon - step))
        assert list(q) == list(domain.legal_actions(state))
        for action, parts in q.items():
            outcomes = [weights * counts for moves, counts, _ in endings if moves[0] == action]
            assert parts.sum() == max(outcome.sum() for outcome in outcomes)
            assert any(np.array_equal(parts, outcome) for outcome in outcomes)
        state = domain.step(state, actions[step])[0]


@given(SMALL, SCENARIOS)
def test_random_play_is_averaged_exactly(domain, scenario):
    planner, episodes, _ = solve(domain, scenario, [])
    assert planner.random_counts() == pytest.approx(sum(chance * counts for _, counts, chance in episodes))


def test_varied_routes_differ_and_never_pace():
    domain = Gridworld()
    routes = ExactPlanner(domain, 5).varied_routes(np.random.default_rng(0), 60)
    assert len({route.counts for route in routes}) == len(routes) > 20
    for route in routes:
        places = [(state.cell, state.collected) for state in replay(domain, 5, route.actions)[1]]
        assert len(set(places)) == len(places)


def test_a_scenario_too_large_to_solve_is_refused(monkeypatch):
    monkeypatch.setattr(graph, "MAX_STATES", 100)
    with pytest.raises(PreparationError, match="over 100 states"):
        ExactPlanner(Gridworld(), 1)

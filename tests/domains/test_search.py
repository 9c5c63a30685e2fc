"""Search and rollouts, on a world small enough to solve exactly too, and the Gymnasium adapter."""

import gymnasium
import numpy as np
import pytest

from domains import Action, Domain, Feature, GymDomain, Task
from domains.planning.exact import ExactPlanner
from domains.planning.search import following
from domains.trajectory import play, play_randomly, replay


class Ledge(Domain):
    """Walk to 0 on a line, and stop there."""

    id = "ledge"
    horizon = 12
    finite = False
    search_steps = 12_000
    actions = tuple(Action(name, name, (), name) for name in ("left", "stop", "right"))
    features = (Feature("home", "", "once"), Feature("walk", ""), Feature("far", ""), Feature("wait", ""))

    def start(self, scenario):
        return (scenario % 9 - 4,)

    def step(self, state, action):
        place = state[0] + action - 1
        home = place == 0 and action == 1
        return (place,), self.count(home=home, walk=action != 1, far=abs(place) / 4, wait=action == 1), home

    backdrop = sprites = None


@pytest.fixture(scope="module")
def task():
    return Task(Ledge(), {"home": 10, "walk": -1, "far": -2})


def test_search_finds_the_optimal_policy_and_repeats_itself(task):
    for scenario in range(9):
        route = play(task.domain, scenario, following(task.domain, task.policies[0]))[0]
        assert route.value(task.vector) == ExactPlanner(task.domain, scenario).best(task.vector).value(task.vector)
    assert Task(task.domain, task.weights).policies == task.policies


@pytest.mark.parametrize("scenario", [0, 3, 7])
def test_refinement_mends_a_poor_policy_and_its_q_agrees_with_exact_planning(task, scenario):
    exact, weights = ExactPlanner(task.domain, scenario), task.vector
    idle = Task(task.domain, task.weights, searched=[[0, 0, 0, 0.1, 0, 0]] * 2).planner(scenario)
    for planner in (task.planner(scenario), idle):
        assert planner.best(weights) == exact.best(weights)
        assert planner.worst(weights).value(weights) == exact.worst(weights).value(weights)
    actions, planner = exact.best(weights).actions, task.planner(scenario)
    for found, true in zip(planner.q_by_feature(weights, actions), exact.q_by_feature(weights, actions), strict=True):
        assert np.array([found[action] for action in true]) == pytest.approx(np.array(list(true.values())))
    assert planner.random_counts() == pytest.approx(exact.random_counts(), rel=0.2, abs=0.1)


def test_in_a_long_episode_the_action_taken_is_never_worse_than_those_tried(task):
    domain = Ledge()
    domain.horizon = 120
    planner, weights = Task(domain, {}, searched=task.policies).planner(0), -task.vector
    best = planner.best(weights)
    along = planner.q_by_feature(weights, best.actions)
    assert {len(q) for q in along} == {1, 3}
    assert along[0][best.actions[0]].sum() == pytest.approx(best.value(weights))
    for taken, q in zip(best.actions, along, strict=True):
        assert q[taken].sum() == pytest.approx(max(map(sum, q.values())))


class Slippery(GymDomain):
    """Chance at every step, and no snapshot."""

    id = "slippery"
    environment = "FrozenLake8x8-v1"
    horizon, repeat = 15, 2
    actions = tuple(Action(name, name, (), name) for name in "ldru")
    features = (Feature("square", ""), Feature("steps", ""))

    def measure(self, step):
        return self.count(square=step.after, steps=1)


def test_the_adapter_replays_an_environments_own_chance_from_any_state():
    domain = Slippery()
    routes = [play_randomly(domain, scenario, np.random.default_rng(scenario)) for scenario in range(6)]
    for route in routes:
        env, squares = gymnasium.make(domain.environment), []
        env.reset(seed=route.scenario)
        for action in np.repeat(route.actions, 2):
            square, _, over, _, _ = env.step(int(action))
            squares.append(square)
            if over:
                break
        assert route.counts == (sum(squares), len(squares))
    for route in routes:
        states = replay(domain, route.scenario, route.actions)[1]
        for index in reversed(range(len(route.actions))):
            assert domain.step(states[index], route.actions[index])[0].observation == states[index + 1].observation

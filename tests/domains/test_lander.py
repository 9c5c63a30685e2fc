import gymnasium
import numpy as np
import pytest

from domains import DOMAINS
from domains.lander.world import FRAMES, ClassicLander
from domains.trajectory import play, play_randomly, replay

LANDER = DOMAINS["lunar-lander"]
pytestmark = pytest.mark.skipif(bool(LANDER.missing()), reason=LANDER.missing())


def flight(domain, scenario):
    """By Gymnasium's own autopilot."""
    from gymnasium.envs.box2d.lunar_lander import heuristic

    env = gymnasium.make("LunarLander-v3")
    return play(domain, scenario, lambda _, state: heuristic(env, state.observation))


def test_with_gymnasiums_weights_the_features_give_its_reward_step_by_step():
    domain, endings = ClassicLander(), set()
    domain.repeat, domain.horizon = 1, 1000
    weights = domain.vector(domain.GYMNASIUM_WEIGHTS)
    for scenario in range(12):
        route = (
            flight(domain, scenario)[0] if scenario % 2 else play_randomly(domain, scenario, np.random.default_rng(0))
        )
        env, state = gymnasium.make("LunarLander-v3"), domain.start(scenario)
        env.reset(seed=scenario)
        for action in route.actions:
            _, reward, terminated, _, _ = env.step(action)
            state, features, done = domain.step(state, action)
            # Observations are rounded to 32 bits, and the shaping terms multiply that by 100.
            assert (weights @ features, done) == (pytest.approx(reward, abs=2e-4), terminated)
        endings.add(reward)
    assert endings >= {100, -100}


def test_a_restored_flight_follows_an_uninterrupted_one():
    drifts, same_ending = [], 0
    for scenario in range(20):
        (route, states), (true_route, true_states) = flight(LANDER, scenario), flight(ClassicLander(), scenario)
        env, airborne = gymnasium.make("LunarLander-v3"), []
        env.reset(seed=scenario)
        for action, state in zip(route.actions, states[1:], strict=True):
            observation = [env.step(action)[0] for _ in range(FRAMES)][-1]
            if observation[6:].any() or state.observation[6:].any():
                break
            airborne.append(np.abs(observation - state.observation).max())
        drifts.append(max(airborne))
        same_ending += route.counts[6:8] == true_route.counts[6:8]
        if route.counts[7] and true_route.counts[7]:
            assert states[-1].observation[:2] == pytest.approx(true_states[-1].observation[:2], abs=0.05)
    assert np.median(drifts) < 0.001
    assert same_ending >= 18


def test_a_step_on_the_ground_owes_nothing_to_earlier_steps():
    moves = [
        move
        for scenario in range(4)
        for route, states in [flight(LANDER, scenario)]
        for move in zip(states, route.actions, states[1:], strict=False)
    ]
    assert sum(after.observation[6:].any() for _, _, after in moves) > 40
    for index in np.random.default_rng(0).permutation(len(moves)):
        before, action, after = moves[index]
        again = LANDER.step(before, action)[0]
        assert (again, again.observation.tolist()) == (after, after.observation.tolist())


def test_study_features_count_the_path_and_the_ending_is_drawn():
    route, states = flight(LANDER, 1)
    counts = dict(zip((feature.id for feature in LANDER.features), route.counts, strict=True))
    assert (counts["landing"], counts["crash"], LANDER.sprites(states[-1])[0].icon) == (1, 0, "landed")
    assert counts["main_fuel"] == pytest.approx(route.actions.count(2) / 25)
    assert counts["side_fuel"] == pytest.approx((route.actions.count(1) + route.actions.count(3)) / 25)
    for action in (0, 2):
        route, states = play(LANDER, 1, lambda *_, held=action: held)
        assert (route.counts[6:8], LANDER.sprites(states[-1])[0].icon) == ((1, 0), "crashed")
        assert replay(LANDER, 1, route.actions)[0] == route

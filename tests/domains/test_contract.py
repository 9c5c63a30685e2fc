"""What holds for every installed domain."""

import warnings

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from hypothesis import given, settings
from hypothesis import strategies as st

from domains import DOMAINS, check_domain
from domains.footage import clip, playable
from domains.lookahead import look_ahead
from domains.trajectory import IllegalPlay, play_randomly


@pytest.fixture(scope="module", params=DOMAINS)
def domain(request):
    if advice := DOMAINS[request.param].missing():
        pytest.skip(advice)
    return DOMAINS[request.param]


def look(footage, frame):
    return [footage["sprites"][row] for row in footage["looks"][footage["frames"][frame]]]


def test_passes_our_checker(domain):
    assert check_domain(domain) == []


def test_passes_gymnasiums_checker(domain):
    env = gymnasium.make(f"rewardlab/{domain.gymnasium_name}").unwrapped
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        check_env(env)
    env.reset(seed=1)
    _, reward, _, _, info = env.step(1)
    assert reward == env.weights @ info["features"]


@settings(max_examples=4)
@given(scenario=st.integers(0, 2**32 - 1))
def test_what_is_sent_ahead_is_what_the_server_replays(domain, scenario):
    actions = play_randomly(domain, scenario, np.random.default_rng(scenario)).actions
    film, graph, state = clip(domain, scenario, actions), playable(domain, scenario), 0
    for moves, action in enumerate(actions):
        if graph["next"][action][state] == -2:
            graph, state = look_ahead(domain, scenario, actions[:moves], 3, trail=True), 0
            assert [look(graph, frame) for frame in range(-moves, 0)] == [look(film, frame) for frame in range(moves)]
        state = graph["next"][action][state]
        assert look(graph, state) == look(film, moves + 1)
    assert look_ahead(domain, scenario, actions, 3, trail=False)["next"] == [[-1]] * len(domain.actions)
    with pytest.raises(IllegalPlay, match=f"Move {len(actions) + 1} is not allowed"):
        look_ahead(domain, scenario, [*actions, 0], 3, trail=False)

import hashlib
import pickle

import gymnasium
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from domains import DOMAINS, Task
from domains.footage import clip, playable, still
from domains.gridworld.maps import generate
from domains.planning.exact import ExactPlanner
from domains.task import Purpose
from domains.trajectory import IllegalPlay, play_randomly, replay
from explanations.policy import plan_policy
from tests.reference import Park

GRID = DOMAINS["gridworld"]
each_domain = pytest.mark.parametrize("domain", [GRID, DOMAINS["gridworld-compound"]], ids=["plain", "compound"])


def test_the_environment_pays_the_planners_return_and_survives_pickling():
    env = gymnasium.make("rewardlab/Gridworld-v0", reward="high")
    env.reset(options={"scenario": 3})
    env, weights = pickle.loads(pickle.dumps(env)), env.unwrapped.weights
    best = ExactPlanner(GRID, 3).best(weights)
    _, rewards, ends, cutoffs, infos = zip(*map(env.step, best.actions), strict=True)
    assert list(rewards) == [weights @ info["features"] for info in infos]
    assert sum(rewards) == best.value(weights) > 0
    assert (ends[-1], any(ends[:-1]), any(cutoffs)) == (True, False, False)


def test_an_illegal_action_changes_nothing_and_cannot_go_on_forever():
    env = gymnasium.make("rewardlab/Gridworld-v0")
    first, info = env.reset(seed=0)
    left = 3
    assert info["action_mask"][left] == 0
    steps = [env.step(left) for _ in range(320)]
    assert all(np.array_equal(observation, first) and reward == 0 for observation, reward, *_ in steps)
    assert [truncated for *_, truncated, _ in steps] == [False] * 319 + [True]


@each_domain
@given(scenario=st.integers(0, 2**32 - 1))
def test_returns_are_what_the_pictures_show(domain, scenario):
    weights = {feature.id: 17**place for place, feature in enumerate(domain.features)}
    route = play_randomly(domain, scenario, np.random.default_rng(scenario))
    park = Park(still(domain, scenario), weights)
    assert route.value(domain.vector(weights)) == park.value(park.cells(route.actions))


@pytest.mark.parametrize("scenario", range(4))
def test_the_planner_agrees_with_an_independent_search_at_full_size(scenario):
    weights = GRID.rewards["high"]
    best = ExactPlanner(GRID, scenario).best(GRID.vector(weights))
    assert best.value(GRID.vector(weights)) == Park(still(GRID, scenario), weights).best()[0]


@given(st.integers(0, 3), st.integers(0, 10_000))
def test_the_play_graph_shows_what_the_server_replays(scenario, seed):
    actions = play_randomly(GRID, scenario, np.random.default_rng(seed)).actions
    scene, film, state = playable(GRID, scenario), clip(GRID, scenario, actions), 0

    def look(footage, frame):
        return [footage["sprites"][row] for row in footage["looks"][footage["frames"][frame]]]

    for frame, action in enumerate(actions, 1):
        state = scene["next"][action][state]
        assert look(scene, state) == look(film, frame)
    assert [after[state] for after in scene["next"]] == [-1] * 4


def test_replay_refuses_anything_but_a_whole_legal_episode():
    route = play_randomly(GRID, 1, np.random.default_rng(0)).actions
    for actions, reason in [(route[:-1], "stops after"), ((*route, 0), "already finished"), ((3,), "Move 1 is not")]:
        with pytest.raises(IllegalPlay, match=reason):
            replay(GRID, 1, actions)


def test_maps_never_change():
    """Stored demonstrations are replayed on them. Different maps need a new domain id."""
    maps = [(layout.start, layout.flag, sorted(layout.things.items())) for layout in map(generate, range(200))]
    assert hashlib.sha256(repr(maps).encode()).hexdigest()[:16] == "bebf9f7a306e5817"


@each_domain
def test_rewards_span_low_and_high_complexity_with_real_distractors(domain):
    assert [len(domain.rewards[name]) for name in ("low", "high")] == [3, 7]
    assert all(len(set(weights.values())) == len(weights) for weights in domain.rewards.values())
    spread = np.std(plan_policy(Task(domain, domain.rewards["high"])).samples, axis=0)
    assert len(spread) == 10
    assert 0 < spread.max() < 2 * spread.min()


@pytest.mark.parametrize("name", [name for name in DOMAINS if name.startswith(("gridworld-b", "gridworld-w"))])
def test_another_theme_is_the_same_world_with_other_objects(name):
    themed, park = DOMAINS[name], DOMAINS["gridworld" + "-compound" * name.endswith("compound")]
    objects = dict(zip(*([thing.id for thing in each.theme.things.values()] for each in (themed, park)), strict=True))
    assert not objects.keys() & objects.values()
    scene, route = still(themed, 9), play_randomly(themed, 9, np.random.default_rng(0))
    for row in scene["backdrop"] + scene["sprites"]:
        row[0] = objects.get(row[0], row[0])
    assert scene == still(park, 9)
    assert route == replay(park, 9, route.actions)[0]
    in_park = ["_by_".join(map(objects.get, feature.id.split("_by_"))) for feature in themed.features]
    assert in_park == [feature.id for feature in park.features]


def test_practice_teaching_and_test_scenarios_are_disjoint(task):
    seeds = [task.scenario(purpose, index) for purpose in Purpose for index in range(1000)]
    assert len(set(seeds)) == len(seeds)

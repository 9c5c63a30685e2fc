import hashlib

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from domains import DOMAINS, Task
from domains.footage import still
from domains.threats.missions import generate
from domains.trajectory import play_randomly, replay
from tests.reference import Chart

COAST, DESERT = DOMAINS["threats-waypoints"], DOMAINS["threats-waypoints-desert"]


@given(st.sampled_from([COAST, DESERT]), st.integers(0, 2**32 - 1))
def test_returns_are_what_the_chart_shows(domain, scenario):
    weights = {feature.id: 3**place for place, feature in enumerate(domain.features)}
    route = play_randomly(domain, scenario, np.random.default_rng(scenario))
    chart = Chart(still(domain, scenario), weights, domain.theme.marker)
    assert route.value(domain.vector(weights)) == chart.value(route.actions)


def test_the_planner_agrees_with_an_independent_search(monkeypatch):
    monkeypatch.setattr(COAST, "horizon", 26)
    task = Task(COAST, COAST.rewards["high"])
    best, chart = task.planner(5).best(task.vector), Chart(still(COAST, 5), task.weights, "buoy")
    assert best.value(task.vector) == chart.value(best.actions) == chart.best(chart.start, frozenset(), 26) > 0


@pytest.mark.parametrize(("weight", "out_of_order"), [(-10, 0), (10, 2)])
def test_history_decides_whether_a_visit_is_in_order(weight, out_of_order):
    task = Task(COAST, {"buoy": 9, "out_of_order": weight})
    route = task.planner(8).best(task.vector)
    assert route.counts[:2] == (3, out_of_order)
    assert Chart(still(COAST, 8), task.weights, "buoy").value(route.actions) == route.value(task.vector)
    assert replay(COAST, 8, route.actions)[0] == route


@given(st.integers(0, 2**32 - 1))
def test_a_mission_has_five_waypoints_some_under_threat(scenario):
    mission = generate(scenario)
    assert len(set(mission.waypoints)) == 5
    assert sum(threat.centre in mission.waypoints for threat in mission.threats) == 2
    assert {threat.kind for threat in mission.threats} == {0, 1, 2, 3}


def test_missions_never_change():
    """A running study replays on them. Different missions need a new domain id."""
    assert hashlib.sha256(repr(list(map(generate, range(200)))).encode()).hexdigest()[:16] == "425d641d6c08e6fe"

"""Who gets which tasks, in which order, under which condition."""

from collections import Counter
from itertools import pairwise

import pytest
from django.test import Client

from domains import DOMAINS
from studyserver.participants.assignment import williams_square
from studyserver.pilot.responders import Oracle
from studyserver.pilot.simulation import simulate
from studyserver.studies.studyfile import SHIPPED, parse_study
from tests.studyserver.calling import Caller, exported

STUDY = """\
id: quickstart
title: Four tasks
consent: Agree?
conditions: [direct, abstraction, none]
preference: {pairs: 1, against_common_sense: 0, against_signs: 0, shorter_tolerance: 0.5}
demonstration: {scenarios: 1, max_common_sense: 1, max_signs: 1}
tasks:
  - {id: base, domain: gridworld, reward: low}
  - {id: hard, domain: gridworld-beach, reward: high, preference: {pairs: 2}}
  - {id: compound, domain: gridworld-compound, reward: low}
  - id: busy
    domain: gridworld-workshop
    weights: {scissors: 9, hammer: 2, grating: -3}
    concepts: [{label: Sharp things, members: [Scissors, pencil]}]
    rover: easy
    viewing: {max_seconds: 20}
    counterbalance_with: base
"""


@pytest.fixture
def pilot(load, monkeypatch):
    """Each simulated person's rows, in the order that they did the tasks."""
    monkeypatch.setattr("explanations.policy.WEIGHTINGS", 5)
    monkeypatch.setattr("domains.task.Task.teaching_scenarios", lambda _: [1, 5, 9])

    def run(settings, people):
        version, rows = load(STUDY + settings), {}
        for seed in range(people):
            simulate(Client(), version, "oracle", Oracle, seed)
        for row in sorted(exported(version, kind="simulated"), key=lambda row: row["task_order"]):
            assert row["c"] == "4.0"
            rows.setdefault(row["participant"], []).append(row)
        return list(rows.values())

    return run


def tally(people, *columns):
    return Counter(tuple(row[column] for column in columns) for rows in people for row in rows)


@pytest.mark.parametrize("size", range(1, 13))
def test_a_williams_square_balances_places_and_neighbours(size):
    rows = williams_square(size)
    places = Counter(place for row in rows for place in enumerate(row))
    neighbours = Counter(pair for row in rows for pair in pairwise(row))
    assert (len(places), len(neighbours)) == (size * size, size * (size - 1))
    assert len({*places.values(), *neighbours.values()}) == 1


def test_the_full_study_has_a_contrast_on_each_axis_and_no_shared_objects():
    if advice := DOMAINS["lunar-lander"].missing():
        pytest.skip(advice)
    spec = parse_study(SHIPPED["reward-explanations"].read_text(encoding="utf-8"), "").spec.frozen()
    assert [contrast["axis"] for contrast in spec["contrasts"]] == ["reward", "feature", "environment", "situational"]
    assert (spec["between"], len(spec["groups"][""])) == (["technique"], 6)
    weighted = [name for task in spec["tasks"] for name in task["weights"]]
    assert len(set(weighted)) == len(weighted)


def test_orders_worlds_and_conditions_are_counterbalanced(pilot):
    people = pilot("", 24)
    assert set(tally(people, "task", "task_order").values()) == {6}
    assert set(Counter(pair for rows in people for pair in pairwise(row["task"] for row in rows)).values()) == {6}
    assert all(len({row["condition"] for row in rows}) == 1 for rows in people)
    worlds = tally(people, "task", "world_of", "domain", "situational_complexity", "rover_hits", "viewing_seconds")
    assert {key[:4] for key in worlds if key[0] in ("base", "busy")} == {
        ("base", "base", "gridworld", "low"),
        ("base", "busy", "gridworld-workshop", "low"),
        ("busy", "busy", "gridworld-workshop", "high"),
        ("busy", "base", "gridworld", "high"),
    }
    assert {(key[0] == "busy", *key[4:]) for key in worlds} == {(True, "2", "20.0"), (False, "", "30.0")}
    crossed = tally(people, "task", "world_of", "condition")
    assert {count for (task, *_), count in crossed.items() if task == "busy"} <= {3, 4, 5}
    assert set(tally(people, "task", "condition").values()) == {8}


def test_an_axis_can_vary_between_people(pilot):
    people = pilot("between: [technique, Reward]\ncontrasts: [{low: base, high: hard}]\n", 12)
    cells = Counter((frozenset(row["task"] for row in rows), rows[0]["condition"]) for rows in people)
    assert {tasks for tasks, _ in cells} == {frozenset({first, "compound", "busy"}) for first in ("base", "hard")}
    assert list(cells.values()) == [2] * 6


def test_technique_can_vary_within_people_who_each_do_some_tasks(pilot):
    people = pilot("between: []\ntasks_per_person: 3\n", 12)
    assert all(len({row["task"] for row in rows}) == len({row["condition"] for row in rows}) == 3 for rows in people)
    assert set(tally(people, "task").values()) == {9}
    for column, even in (("task", 3), ("task_order", 4)):
        assert all(abs(count - even) <= 1 for count in tally(people, "condition", column).values())
    caller = Caller().go_to("end")
    leads = [step["explanation"]["lead"] for step in caller.seen if step["kind"] == "explanation"]
    rows = sorted(exported(caller.record.version), key=lambda row: row["task_order"])
    words = {"direct": "Nothing else counts", "abstraction": "each kind of thing", "none": "once more"}
    assert [words[row["condition"]] in lead for row, lead in zip(rows, leads, strict=True)] == [True] * 3


def test_a_task_has_its_own_concepts_and_settings(pilot, admin_client):
    pilot("", 0)
    callers = [Caller().go_to("end") for _ in range(3)]
    seen = next(caller.seen for caller in callers if caller.record.condition == "abstraction")
    shown = [
        [row["label"] for row in step["explanation"]["pages"][0][0]["rows"]] for step in seen if "explanation" in step
    ]
    assert ["Sharp things"] in shown
    assert Counter(step["kind"] for step in seen)["preference"] == 5
    assert [step["kind"] for step in seen].count("rover_practice") == 1
    for caller in callers:
        (answer,) = (
            each
            for each in caller.record.answers.filter(kind="free_response")
            if caller.record.design.tasks[each.task]["world_of"] == "busy"
        )
        assert (
            "Sharp things (scissors, pencil)" in admin_client.get(f"/admin/study/quickstart/coding/{answer.pk}/").text
        )
        assert "Rover: 0 hits" in admin_client.get(f"/admin/study/quickstart/participants/{caller.record.code}/").text
    assert "exchanges worlds with" in admin_client.get("/admin/study/quickstart/scores/").text

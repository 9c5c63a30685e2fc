"""Each case spoils the scaffold in one way."""

import pytest

from assessments.scenarios import untaught_scenarios
from domains import Task, check_domain
from domains.footage import still
from domains.material import PreparationError
from domains.planning import graph
from domains.registry import UnusableDomain, from_file
from domains.task import Purpose
from studyserver.commands.domains import SCAFFOLD

RIVER = (SCAFFOLD / "river.py").read_text(encoding="utf-8")
AMOUNT = "abs(STEERING[action]) / 2"


@pytest.fixture
def edited(tmp_path):
    def load(old="", new=""):
        assert old in RIVER
        (tmp_path / "river.py").write_text(RIVER.replace(old, new, 1), encoding="utf-8")
        return from_file(tmp_path / "river.py")

    return load


def test_the_scaffold_has_no_problem(edited):
    assert check_domain(edited()) == []


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (AMOUNT, "random.random()", "not repeatable: “"),
        ("0, LANES // 2)", "0, random.random())", "not repeatable: `start(0)`"),
        ("random.Random(scenario)", "random.Random()", "another process played it differently"),
        ("random.Random(scenario)", "random.Random(hash(f'map {scenario}'))", "another process played it differently"),
        ("random.Random(scenario)", "random.Random(1)", "Every scenario looks the same"),
        ("self.count(**amounts)", "(1.0, 2.0)", "returned 2 feature values, and the domain has 7"),
        ("self.count(**amounts)", "list(self.count(**amounts))", "must return (state, features, done)"),
        (AMOUNT, "float('nan')", "returned nan for “steering”"),
        (AMOUNT, "float('inf') if after.x == 9 else 0", "returned inf for “steering”"),
        (AMOUNT, "0", "“steering” cannot occur"),
        (AMOUNT, "1 / (after.x - 3)", "Line 101: ZeroDivisionError"),
        ('{"steering": abs', '{"steer": abs', "has no feature 'steer'"),
        ("State(scenario, 0,", "State([scenario], 0,", "cannot be hashed"),
        ("if 0 <= state.lane + shift < LANES", "if state.x < 3", "`legal_actions` gave []"),
        ('Sprite("canoe"', 'Sprite("boat"', "A sprite shows “boat”"),
        ("state.lane + 0.5, AGENT", "float('nan'), AGENT", "sprites` drew"),
        ("0.5, AGENT)", "0.5)", "No sprite has the id `AGENT`"),
        ("state.lane + 0.5, AGENT", "-9, AGENT", "starts outside the picture"),
        ('("ArrowDown",)', '("Space",)', "The key “space” cannot be used"),
        ('icons=("log",)', 'icons=("log")', "A tuple of one needs its comma"),
        ('synonyms=("plastic",)', 'synonyms=("plastic")', "The synonyms of “bottle” must be a tuple"),
        ('"plastic"', '" "', "A synonym of “bottle” has no word"),
        ('icons=("log",)', 'icons=("logs",)', "The icon “logs” is used"),
        ('Feature("rock"', 'Feature("Big rock"', "could not name “Big rock”"),
        ('("ArrowDown",)', '("ArrowUp",)', "belongs to two actions"),
        ('{"fish": 5', '{"fishes": 5', "`common_sense` names “fishes”"),
        ("    common_sense =", "    rewards = {'even': {'fish': 1, 'log': 1}}\n    common_sense =", "also weighs 1"),
        ("    horizon = LENGTH - 1\n", "", "`horizon` is missing"),
        ("horizon = LENGTH - 1", "horizon = 10**6", "from 1 to 500"),
    ],
    ids=lambda text: text[:24],
)
def test_a_fault_is_explained(edited, old, new, cause):
    assert cause in " ".join(check_domain(edited(old, new)))


def test_a_world_too_large_for_its_planner_is_refused(edited, monkeypatch):
    monkeypatch.setattr(graph, "MAX_STATES", 20)
    assert "too many to solve exactly" in check_domain(edited())[0]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("LANES, LENGTH = 5, 10", "LANES, LENGTH = 5", "Line 10: TypeError"),
        ("LANES, LENGTH = 5, 10", "LANES LENGTH", r"SyntaxError.*line 10"),
        ("def sprites", "def sprite", "abstract method '?sprites"),
        ("class River(Domain[State])", "class River", "defines 0 subclasses"),
    ],
)
def test_a_file_that_cannot_be_loaded_names_the_cause(edited, old, new, cause):
    with pytest.raises(UnusableDomain, match=cause):
        edited(old, new)


def test_a_small_world_is_never_tested_on_a_map_that_was_taught(edited):
    def first_tests(maps):
        domain = edited(
            "    def start(self, scenario: int) -> State:\n",
            f"    def start(self, scenario):\n        scenario = random.Random(scenario).randrange({maps})\n",
        )
        task = Task(domain, {"fish": 1})
        seeds = untaught_scenarios(task, Purpose.DEMONSTRATION)
        return [
            [still(domain, seed) for seed in each]
            for each in (task.teaching_scenarios(), [next(seeds) for _ in range(40)])
        ]

    taught, tested = first_tests(50)
    assert not any(scene in taught for scene in tested)
    with pytest.raises(PreparationError, match="Make `start` vary more"):
        first_tests(3)

from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from assessments import rover, viewing
from assessments.screen import InvalidAnswer

SETTINGS = st.builds(
    lambda level, seed: level | {"seed": seed}, st.sampled_from(list(rover.DIFFICULTIES.values())), st.integers(0, 999)
)
COURSE = {"rocks": [[1000, True], [4000, False], [7000, True]], "window_ms": 2000, "lap_ms": 10_000}


@given(SETTINGS)
def test_a_schedule_keeps_its_difficulty_and_is_fixed_by_its_seed(settings):
    course = rover.schedule(settings)
    times, dangers = zip(*course["rocks"], strict=True)
    gaps = [later - earlier for earlier, later in pairwise((*times, course["lap_ms"] + times[0]))]
    assert settings["window_ms"] < settings["least_gap_ms"] <= min(gaps)
    assert max(gaps[:-1]) < settings["most_gap_ms"]
    assert sum(dangers) == 60
    assert course == rover.schedule(settings) != rover.schedule(settings | {"seed": 1000})
    assert sum(dangerous for _, dangerous in rover.schedule(settings, practice=True)["rocks"]) == 3


def test_a_worked_example():
    presses = [999, 1450, 1600, 4200, 9000, 11_000]
    assert rover.tally(COURSE, presses, 18_000) == {"hits": 2, "misses": 1, "false_alarms": 3, "reaction_ms": [450, 0]}


@given(st.lists(st.integers(0, 40_000)), st.integers(0, 40_000))
def test_the_tally_equals_a_count_danger_by_danger(presses, viewed):
    presses = [press for press in presses if press <= viewed]
    windows = [range(at, at + 2000) for lap in range(5) for at in (lap * 10_000 + 1000, lap * 10_000 + 7000)]
    caught = [(window, [press for press in presses if press in window]) for window in windows]
    assert rover.tally(COURSE, presses, viewed) == {
        "hits": sum(bool(inside) for _, inside in caught),
        "misses": sum(not inside and window.stop <= viewed for window, inside in caught),
        "false_alarms": sum(not any(press in window for window in windows) for press in presses),
        "reaction_ms": [min(inside) - window.start for window, inside in caught if inside],
    }


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        ({"viewed_ms": 4999}, "at least 5 seconds"),
        ({"viewed_ms": 9001}, "past the end"),
        ({"viewed_ms": 6000, "presses": [6001]}, "past the end"),
    ],
)
def test_a_viewing_outside_its_limits_is_refused(answer, reason):
    with pytest.raises(InvalidAnswer, match=reason):
        viewing.check({"min_ms": 5000, "max_ms": 9000, "rover": COURSE}, answer)


def test_no_hit_gives_no_reaction_time():
    stored = viewing.check({"min_ms": 0, "max_ms": 9000, "rover": COURSE}, {"viewed_ms": 3500})
    assert viewing.measures(stored) == {
        "viewing_seconds": 3.5,
        "rover_hits": 0,
        "rover_misses": 1,
        "rover_false_alarms": 0,
    }

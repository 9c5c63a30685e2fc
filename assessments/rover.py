"""The secondary task: a rover meets rocks on a seeded schedule, and tips over on some unless it is steadied."""

from collections.abc import Iterator, Sequence
from itertools import count, takewhile
from typing import Literal

from domains.material import Json
from domains.seeding import derive_seed

Difficulty = Literal["easy", "medium", "hard"]

# Each window is shorter than the least gap, so a press can belong to only one rock.
DIFFICULTIES: dict[Difficulty, Json] = {
    "easy": {"least_gap_ms": 3200, "most_gap_ms": 5600, "window_ms": 3000},
    "medium": {"least_gap_ms": 2200, "most_gap_ms": 3800, "window_ms": 2000},
    "hard": {"least_gap_ms": 1400, "most_gap_ms": 2400, "window_ms": 1200},
}
LEAD_IN_MS = 1500
ROCKS = 120
"""In one lap. The lap repeats for as long as the explanation is viewed."""
PRACTICE_ROCKS = 6


def schedule(settings: Json, practice: bool = False) -> Json:
    """`settings` is one of DIFFICULTIES with a `seed`. Of each two rocks in a row, one is dangerous."""
    seed, least = (settings["seed"], practice), settings["least_gap_ms"]
    rocks, at = [], LEAD_IN_MS
    for index in range(PRACTICE_ROCKS if practice else ROCKS):
        at += least + derive_seed(*seed, "gap", index) % (settings["most_gap_ms"] - least)
        rocks.append([at, (derive_seed(*seed, "danger", index // 2) + index) % 2 == 0])
    return {"rocks": rocks, "window_ms": settings["window_ms"], "lap_ms": at + settings["window_ms"]}


def least_viewing_seconds(difficulty: Difficulty) -> float:
    """By then, on any schedule, one danger has come and gone."""
    level = DIFFICULTIES[difficulty]
    return float(LEAD_IN_MS + 2 * level["most_gap_ms"] + level["window_ms"]) / 1000


def tally(course: Json, presses: Sequence[int], viewed_ms: int) -> Json:
    """A danger that the end cuts short is no miss, and a second press at one danger is no false alarm."""
    window, reactions, misses = course["window_ms"], [], 0
    waiting, false_alarms = sorted(presses, reverse=True), 0
    for onset in takewhile(lambda at: at <= viewed_ms, _dangers(course)):
        delays = []
        while waiting and waiting[-1] < onset + window:
            delays.append(waiting.pop() - onset)
        false_alarms += sum(delay < 0 for delay in delays)
        if in_time := [delay for delay in delays if delay >= 0]:
            reactions.append(in_time[0])
        elif onset + window <= viewed_ms:
            misses += 1
    return {
        "hits": len(reactions),
        "misses": misses,
        "false_alarms": false_alarms + len(waiting),
        "reaction_ms": reactions,
    }


def _dangers(course: Json) -> Iterator[int]:
    return (lap * course["lap_ms"] + at for lap in count() for at, dangerous in course["rocks"] if dangerous)

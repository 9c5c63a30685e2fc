"""The airspace, and missions from seeds."""

import math
from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np

WIDTH, HEIGHT = 22, 18
HEADINGS = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))
"""Clockwise from north."""
EAST = 2
TURNS = (0, -1, 1)
"""What each action does to the heading."""
WAYPOINTS, ORDERED, THREAT_KINDS = 5, 3, 4

# Each radius lies well between two distances of the lattice, so that no point is in doubt.
REACH = 1.7
THREAT_RADIUS, COVERING_RADIUS = 2.52, 3.38
COVERING, FREE = 2, 3

Point = tuple[int, int]
Pose = tuple[int, int, int]
"""x, y and heading."""


@dataclass(frozen=True)
class Threat:
    kind: int
    centre: Point
    radius: float


@dataclass(frozen=True)
class Mission:
    start: Point
    airfield: Point
    waypoints: tuple[Point, ...]
    """The ordered ones first."""
    threats: tuple[Threat, ...]


@cache
def flyable() -> dict[Pose, dict[int, Pose]]:
    """Where each action leads from each pose, leaving out any from which the edge could no longer be avoided."""
    poses = {(x, y, heading) for x in range(WIDTH) for y in range(HEIGHT) for heading in range(len(HEADINGS))}
    while True:
        onward = {
            pose: {action: after for action, turn in enumerate(TURNS) if (after := _fly(pose, turn)) in poses}
            for pose in sorted(poses)
        }
        if all(onward.values()):
            return onward
        poses = {pose for pose, choices in onward.items() if choices}


def _fly(pose: Pose, turn: int) -> Pose:
    heading = (pose[2] + turn) % len(HEADINGS)
    return pose[0] + HEADINGS[heading][0], pose[1] + HEADINGS[heading][1], heading


@lru_cache(maxsize=512)
def generate(scenario: int) -> Mission:
    # NumPy freezes RandomState's stream, and not Generator's.
    rng = np.random.RandomState(scenario)
    while not (mission := _attempt(rng)):
        pass
    return mission


def _attempt(rng: np.random.RandomState) -> Mission | None:
    start, airfield = (1, rng.randint(3, HEIGHT - 3)), (WIDTH - 2, rng.randint(3, HEIGHT - 3))
    taken: list[tuple[Point, float]] = [(start, 1), (airfield, REACH)]

    def place(radius: float) -> Point | None:
        margin = math.ceil(radius - 0.5)
        for _ in range(30):
            point = rng.randint(margin, WIDTH - margin), rng.randint(margin, HEIGHT - margin)
            if all(math.dist(point, other) >= radius + extent for other, extent in taken):
                taken.append((point, radius))
                return point
        return None

    radii = [COVERING_RADIUS] * COVERING + [THREAT_RADIUS] * FREE + [REACH + 0.2] * (WAYPOINTS - COVERING)
    centres = [centre for radius in radii if (centre := place(radius))]
    if len(centres) < len(radii):
        return None
    zones = COVERING + FREE
    kinds = rng.permutation([*range(THREAT_KINDS), *rng.randint(THREAT_KINDS, size=zones - THREAT_KINDS)]).tolist()
    waypoints = centres[:COVERING] + centres[zones:]
    threats = tuple(map(Threat, kinds, centres[:zones], radii[:zones]))
    return Mission(start, airfield, tuple(waypoints[index] for index in rng.permutation(WAYPOINTS)), threats)

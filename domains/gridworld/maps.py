"""Maps from seeds."""

from collections import deque
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

WIDTH, HEIGHT = 9, 6
CELLS = range(WIDTH * HEIGHT)
DIRECTIONS = ((0, -1), (1, 0), (0, 1), (-1, 0))
ROCK = "rock"
ROCKS = 4
PATCH_SIZES = (3, 2)
SHORTEST_ROUTES = (8, 10)

# Each kind is placed once beside its partner and once anywhere. Compound features therefore occur about as
# often as each other, and the same object also occurs without counting.
GROUND_PARTNERS = {"mud": ROCK, "grass": "mud", "water": "grass", "sand": "water"}
ITEM_PARTNERS = {
    "apple": "water",
    "mushroom": "sand",
    "gem": "mud",
    "coin": "grass",
    "flower": ROCK,
    "feather": "water",
}


def _neighbour(cell: int, right: int, down: int) -> int | None:
    x, y = cell % WIDTH + right, cell // WIDTH + down
    return y * WIDTH + x if 0 <= x < WIDTH and 0 <= y < HEIGHT else None


NEIGHBOURS = [
    {
        action: other
        for action, direction in enumerate(DIRECTIONS)
        if (other := _neighbour(cell, *direction)) is not None
    }
    for cell in CELLS
]
"""For each cell, the cell that each action leads to."""


@dataclass(frozen=True)
class Map:
    start: int
    flag: int
    things: dict[int, str]
    """The rock, ground or item on each cell that has one."""
    distance: dict[int, int]
    """Moves from each open cell to the flag."""

    def beside(self, cell: int, kind: str) -> bool:
        return any(self.things.get(other) == kind for other in NEIGHBOURS[cell].values())


@lru_cache(maxsize=512)
def generate(scenario: int) -> Map:
    # NumPy freezes RandomState's stream, and not Generator's. Stored demonstrations need the same map forever.
    rng = np.random.RandomState(scenario)
    while True:
        start, flag = rng.randint(HEIGHT) * WIDTH, rng.randint(HEIGHT) * WIDTH + WIDTH - 1
        free = [cell for cell in CELLS if cell not in (start, flag)]
        things: dict[int, str] = {}
        for _ in range(ROCKS):
            _place(ROCK, [], things, free, rng)
        distance = _distances(flag, things)
        if len(distance) == len(CELLS) - ROCKS and distance[start] in SHORTEST_ROUTES:
            break
    for kind, partner in GROUND_PARTNERS.items():
        for size, anchors in zip(PATCH_SIZES, (_cells_of(partner, things), []), strict=True):
            patch = [_place(kind, anchors, things, free, rng)]
            while len(patch) < size:
                patch.append(_place(kind, patch, things, free, rng))
    for kind, partner in ITEM_PARTNERS.items():
        _place(kind, _cells_of(partner, things), things, free, rng)
    for kind in ITEM_PARTNERS:
        _place(kind, [], things, free, rng)
    return Map(start, flag, things, distance)


def _cells_of(kind: str, things: dict[int, str]) -> list[int]:
    return [cell for cell, thing in things.items() if thing == kind]


def _place(kind: str, anchors: list[int], things: dict[int, str], free: list[int], rng: np.random.RandomState) -> int:
    """Puts `kind` on a free cell beside one of the anchors, or anywhere if there is none."""
    touching = {other for anchor in anchors for other in NEIGHBOURS[anchor].values()}
    choices = [cell for cell in free if cell in touching] or free
    cell = choices[rng.randint(len(choices))]
    free.remove(cell)
    things[cell] = kind
    return cell


def _distances(flag: int, rocks: dict[int, str]) -> dict[int, int]:
    distance, queue = {flag: 0}, deque([flag])
    while queue:
        cell = queue.popleft()
        for other in NEIGHBOURS[cell].values():
            if other not in distance and other not in rocks:
                distance[other] = distance[cell] + 1
                queue.append(other)
    return distance

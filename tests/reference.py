"""The grid world's rules and the paper's scores, worked out again from what a participant sees.

Nothing here imports the product.
"""

from fractions import Fraction
from functools import cache
from itertools import permutations

QUICKSTART_WEIGHTS = {"mushroom": 9, "apple": 4, "sand": -2, "coin": -3, "gem": -5}
ITEMS = {"apple", "mushroom", "gem", "coin", "flower", "feather"}
MOVES = [(0, -1), (1, 0), (0, 1), (-1, 0)]


def overlap(answer, truth):
    def statements(weights):
        return set(weights) | {f"{a}>{b}" for a, b in permutations(weights, 2) if weights[a] > weights[b]}

    ours, theirs = statements(answer), statements(truth)
    return Fraction(len(ours & theirs), len(ours | theirs))


class Park:
    """A map, read from the pictures in a clip's first frame."""

    def __init__(self, footage, weights, horizon=16):
        self.weights, self.horizon = weights, horizon
        sprites = [footage["sprites"][row] for row in footage["looks"][footage["frames"][0]]]
        pictures = [(icon, (int(x), int(y))) for icon, x, y, _, gone in footage["backdrop"] + sprites if not gone]
        self.start = next(cell for icon, cell in pictures if icon == "robot")
        self.things = {cell: icon for icon, cell in pictures if icon not in ("robot", "rock")}
        self._best = cache(self._search)

    def points(self, cell, taken=()):
        """A weight's name is an object, or `object_by_neighbour`."""
        if cell in taken:
            return 0
        thing, (x, y) = self.things[cell], cell
        inside = [(x + dx, y + dy) for dx, dy in MOVES if 0 <= x + dx < 9 and 0 <= y + dy < 6]
        names = {thing} | {f"{thing}_by_{self.things.get(other, 'rock')}" for other in inside}
        return sum(self.weights.get(name, 0) for name in names)

    def cells(self, actions):
        cells = [self.start]
        for action in actions:
            cells.append((cells[-1][0] + MOVES[action][0], cells[-1][1] + MOVES[action][1]))
        return cells[1:]

    def value(self, cells):
        assert self.things[cells[-1]] == "flag"
        assert len(cells) <= self.horizon
        earlier_items = ([cell for cell in cells[:at] if self.things[cell] in ITEMS] for at in range(len(cells)))
        return sum(map(self.points, cells, earlier_items))

    def best(self):
        """The best return and its actions."""
        return self._best(self.start, frozenset(), self.horizon)

    def _search(self, cell, taken, left):
        if self.things[cell] == "flag":
            return 0, ()
        options = [(float("-inf"), ())]
        for action, (dx, dy) in enumerate(MOVES):
            after = (cell[0] + dx, cell[1] + dy)
            if after in self.things and left > 8 - after[0]:
                later, actions = self._best(after, taken | {after} if self.things[after] in ITEMS else taken, left - 1)
                options.append((self.points(after, taken) + later, (action, *actions)))
        return max(options)

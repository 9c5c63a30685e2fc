"""The grid world's rules."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from domains.contract import Action, Domain
from domains.gridworld import maps
from domains.gridworld.features import USUAL_GUESS, make_concepts, make_rules
from domains.gridworld.maps import CELLS, HEIGHT, ITEM_PARTNERS, NEIGHBOURS, ROCK, WIDTH
from domains.gridworld.themes import COMMON_ICONS
from domains.gridworld.themes.beach import BEACH
from domains.gridworld.themes.park import PARK
from domains.gridworld.themes.workshop import WORKSHOP
from domains.scene import AGENT, Backdrop, Sprite

LAYERS = (ROCK, *maps.GROUND_PARTNERS, *ITEM_PARTNERS, "flag", "robot")
THEMES = {"": PARK, "beach": BEACH, "workshop": WORKSHOP}
# By the kind in the map, for plain and for compound features.
REWARDS = {
    False: {
        "low": {"mushroom": 9, "apple": 2, "sand": -3},
        "high": {"feather": 10, "flower": 6, "apple": 2, "grass": -1, "sand": -3, "coin": -4, "gem": -5},
    },
    True: {
        "low": {"feather": 9, "flower": 2, "water": -3},
        "high": {"mushroom": 10, "apple": 6, "feather": 2, "sand": -1, "grass": -3, "gem": -4, "coin": -5},
    },
}


class GridState(NamedTuple):
    scenario: int
    cell: int
    collected: int
    """A bit for each cell whose item is gone."""
    moves_left: int


class Square(NamedTuple):
    """What `step` needs to know of a cell, worked out once."""

    features: tuple[float, ...]
    item_bit: int
    legal: tuple[tuple[int, ...], ...]
    """By the number of moves left."""
    is_flag: bool


class Gridworld(Domain[GridState]):
    """Reaching the flag is a rule and not a reward, so every route has a purpose and no weight is obvious."""

    actions = (
        Action("up", "Up", ("ArrowUp", "w"), "↑"),
        Action("right", "Right", ("ArrowRight", "d"), "→"),
        Action("down", "Down", ("ArrowDown", "s"), "↓"),
        Action("left", "Left", ("ArrowLeft", "a"), "←"),
    )
    agent = "robot"
    refusal = "The robot can’t go that way: it is blocked, or too few moves would be left to reach the flag."
    observation_limits = (0, 1)

    def __init__(self, theme: str = "", compound: bool = False, horizon: int = 16) -> None:
        """With `compound`, each thing counts only beside a certain other."""
        if horizon < max(maps.SHORTEST_ROUTES):
            raise ValueError(f"The flag can be {max(maps.SHORTEST_ROUTES)} moves away; raise the horizon.")
        self._arguments, self.theme, self.horizon = (theme, compound, horizon), THEMES[theme], horizon
        names = ["gridworld", *filter(None, (theme, "compound" * compound))]
        self.id, self.gymnasium_name = "-".join(names), "".join(map(str.title, names)) + "-v0"
        self.complex_features, things = compound, self.theme.things
        self.icons = {**COMMON_ICONS, **self.theme.icons}
        self.legend = {"robot": "Robot", "start": "Start", "flag": "Flag"}
        for kinds in ([ROCK], maps.GROUND_PARTNERS, ITEM_PARTNERS):
            self.legend |= sorted((things[kind][:2] for kind in kinds), key=lambda entry: entry[1])
        self._rules = make_rules(self.theme, compound)
        self.features = tuple(rule.feature() for rule in self._rules.values())
        self.concepts = make_concepts(self.theme, self._rules)
        self.common_sense = self._named(USUAL_GUESS)
        self.rewards = {name: self._named(weights) for name, weights in REWARDS[compound].items()}
        self.rules = (
            f"The robot crosses {self.theme.place} to the flag, one square at a time: up, down, left or right.",
            f"It has {horizon} moves, and always keeps enough to reach the flag. Spare moves are worth nothing.",
            f"It can cross any kind of ground, but it cannot go through {things[ROCK].phrase}.",
            "It picks up any item that it steps on. The item then fades and gets a tick.",
        )
        self._nothing = (0.0,) * len(self.features)
        self._squares = lru_cache(maxsize=256)(self._survey)

    def __reduce__(self) -> tuple[type["Gridworld"], tuple[str, bool, int]]:
        # The cache cannot be pickled, and Gymnasium's tools copy environments.
        return type(self), self._arguments

    def start(self, scenario: int) -> GridState:
        return GridState(scenario, maps.generate(scenario).start, 0, self.horizon)

    def legal_actions(self, state: GridState) -> Sequence[int]:
        return self._squares(state.scenario)[state.cell].legal[state.moves_left]

    def step(self, state: GridState, action: int) -> tuple[GridState, tuple[float, ...], bool]:
        scenario, cell, collected, moves_left = state
        cell = NEIGHBOURS[cell][action]
        features, item_bit, _, is_flag = self._squares(scenario)[cell]
        if collected & item_bit:
            features = self._nothing
        return GridState(scenario, cell, collected | item_bit, moves_left - 1), features, is_flag

    def backdrop(self, state: GridState) -> Backdrop:
        layout = maps.generate(state.scenario)
        fixed = {cell: self.theme.things[kind].id for cell, kind in layout.things.items() if kind not in ITEM_PARTNERS}
        fixed |= {layout.start: "start", layout.flag: "flag"}
        return Backdrop(WIDTH, HEIGHT, tuple(Sprite(fixed.get(cell, "path"), *_centre(cell)) for cell in CELLS))

    def sprites(self, state: GridState) -> Sequence[Sprite]:
        items = [looks[state.collected >> cell & 1] for cell, looks in _item_sprites(self, state.scenario)]
        return [*items, Sprite("robot", *_centre(state.cell), AGENT)]

    def observe(self, state: GridState) -> NDArray[np.float32]:
        """A flattened plane for each of LAYERS, then the share of moves left."""
        layout = maps.generate(state.scenario)
        planes = np.zeros((len(LAYERS), len(CELLS)), dtype=np.float32)
        for cell, kind in [*layout.things.items(), (layout.flag, "flag")]:
            planes[LAYERS.index(kind), cell] = not state.collected >> cell & 1
        planes[-1, state.cell] = 1
        return np.append(planes, np.float32(state.moves_left / self.horizon))

    def _named(self, by_kind: dict[str, int]) -> dict[str, int]:
        return {self._rules[kind].id: weight for kind, weight in by_kind.items()}

    def _survey(self, scenario: int) -> dict[int, Square]:
        layout = maps.generate(scenario)
        squares = {}
        for cell in layout.distance:
            needed = {
                action: layout.distance[other] + 1
                for action, other in NEIGHBOURS[cell].items()
                if other in layout.distance
            }
            squares[cell] = Square(
                tuple(float(rule.holds(layout, cell)) for rule in self._rules.values()),
                1 << cell if layout.things.get(cell) in ITEM_PARTNERS else 0,
                tuple(
                    tuple(action for action, moves in needed.items() if moves <= left)
                    for left in range(self.horizon + 1)
                ),
                cell == layout.flag,
            )
        return squares


def _centre(cell: int) -> tuple[float, float]:
    return cell % WIDTH + 0.5, cell // WIDTH + 0.5


@lru_cache(maxsize=64)
def _item_sprites(world: Gridworld, scenario: int) -> list[tuple[int, list[Sprite]]]:
    """Each item's cell, and how it looks before and after it is picked up."""
    return [
        (cell, [Sprite(world.theme.things[kind].id, *_centre(cell), f"item{cell}", faded) for faded in (False, True)])
        for cell, kind in sorted(maps.generate(scenario).things.items())
        if kind in ITEM_PARTNERS
    ]


DOMAINS = [Gridworld(theme, compound) for theme in THEMES for compound in (False, True)]

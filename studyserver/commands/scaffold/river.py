"""A canoe drifts down a river, and steers between its lanes. Edit this into a world of your own."""

import random
from functools import cache
from typing import NamedTuple

from domains import Action, Concept, Domain, Feature
from domains.scene import AGENT, Backdrop, Sprite, box, circle, dots, line, solid, tile

LANES, LENGTH = 5, 10
STEERING = (0, -1, 1)
THINGS = {
    "fish": (solid("M14 50q26-30 54 0l18-16v32L68 50Q40 80 14 50z", "#f3934a"),),
    "lily": (solid(dots(15, (50, 32), (68, 50), (50, 68), (32, 50)), "#f59cc0"), solid(circle(50, 50, 11), "#ffe27a")),
    "bottle": (solid("M44 14h12v20l11 14v38H33V48l11-14z", "#6db455"),),
    "log": (solid(box(12, 36, 76, 28, 14), "#9a6f3d"), solid(circle(74, 50, 14), "#e9c9a0")),
    "reeds": (line("M50 84V18M46 84L28 30M54 84l18-54", "#2f6b4a", 7),),
    "rock": (solid("M16 76l10-36 24-18 26 14 8 40z", "#8b97a0"),),
}


class State(NamedTuple):
    """All that the future depends on. It must be hashable."""

    scenario: int
    x: int
    lane: int


@cache
def layout(scenario: int) -> dict[tuple[int, int], str]:
    """All chance comes from the scenario's seed, so the same moves always end the same way."""
    rng = random.Random(scenario)
    places = [(x, lane) for x in range(1, LENGTH) for lane in range(LANES) if rng.random() < 0.6]
    return {place: list(THINGS)[int(rng.random() * len(THINGS))] for place in places}


class River(Domain[State]):
    id = "river"
    horizon = LENGTH - 1
    agent = "canoe"
    # Everyone reads the rules and the legend, so they must not hint at the reward.
    rules = (
        "The current carries the canoe one square to the right with each move.",
        "It can also steer one lane up or down, and it can pass over anything.",
    )
    refusal = "The canoe can’t leave the river."
    # Of equally good actions, the agent takes the first.
    actions = (
        Action("straight", "Straight on", ("ArrowRight",), "→"),
        Action("up", "Up", ("ArrowUp",), "↗"),
        Action("down", "Down", ("ArrowDown",), "↘"),
    )
    # An icon is a few SVG paths in a 100 × 100 box.
    icons = {
        **THINGS,
        "water": (tile("#cfe6f5"),),
        "canoe": (solid("M6 50q44-38 88 0-44 38-88 0z", "#df4b42"), solid(circle(50, 50, 9), "#fff")),
    }
    legend = {name: name.capitalize() for name in ("canoe", *THINGS)}
    # A study weighs some features and leaves at least three as distractors. Each should vary about as much.
    # Synonyms help to suggest codes for free responses. One that starts with "not" names the opposite.
    features = (
        Feature("fish", "Meeting a fish", "per item", icons=("fish",), synonyms=("trout", "salmon")),
        Feature("lily", "Meeting a lily", "per item", icons=("lily",), synonyms=("flower", "lily pad")),
        Feature("bottle", "Meeting a bottle", "per item", icons=("bottle",), synonyms=("plastic",)),
        Feature("log", "Meeting a log", "per item", icons=("log",), synonyms=("wood", "branch")),
        Feature("reeds", "Meeting reeds", "per item", icons=("reeds",), synonyms=("grass", "rushes")),
        Feature("rock", "Meeting a rock", "per item", icons=("rock",), synonyms=("stone", "boulder")),
        Feature(
            "steering",
            "Changing lane",
            "per 2 changes",
            icons=("canoe",),
            synonyms=("steering", "turning", "not straight"),
        ),
    )
    concepts = (
        Concept(
            "life",
            "Living things",
            ("fish", "lily", "reeds"),
            "per item",
            icons=("fish", "lily", "reeds"),
            synonyms=("wildlife", "nature"),
        ),
        Concept("litter", "Litter", ("bottle",), "per item", icons=("bottle",), synonyms=("rubbish", "trash")),
        Concept("obstacles", "Obstacles", ("log", "rock"), "per item", icons=("log", "rock"), synonyms=("hazards",)),
    )
    # What people would guess with no explanation. The test questions are picked to defeat it.
    common_sense = {"fish": 5, "lily": 2, "steering": -1, "reeds": -2, "bottle": -3, "log": -4, "rock": -6}

    def start(self, scenario: int) -> State:
        return State(scenario, 0, LANES // 2)

    def legal_actions(self, state: State) -> list[int]:
        return [action for action, shift in enumerate(STEERING) if 0 <= state.lane + shift < LANES]

    def step(self, state: State, action: int) -> tuple[State, tuple[float, ...], bool]:
        after = State(state.scenario, state.x + 1, state.lane + STEERING[action])
        amounts = {"steering": abs(STEERING[action]) / 2}
        if thing := layout(state.scenario).get((after.x, after.lane)):
            amounts[thing] = 1
        return after, self.count(**amounts), after.x == LENGTH - 1

    def backdrop(self, state: State) -> Backdrop:
        water = [Sprite("water", x + 0.5, lane + 0.5) for x in range(LENGTH) for lane in range(LANES)]
        things = [Sprite(thing, x + 0.5, lane + 0.5) for (x, lane), thing in layout(state.scenario).items()]
        return Backdrop(LENGTH, LANES, (*water, *things))

    def sprites(self, state: State) -> list[Sprite]:
        return [Sprite("canoe", state.x + 0.5, state.lane + 0.5, AGENT)]

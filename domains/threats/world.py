"""The rules of threats and waypoints."""

import math
from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from domains.contract import Action, Concept, Counts, Domain, Feature
from domains.scene import AGENT, Backdrop, Sprite
from domains.threats import chart, missions
from domains.threats.missions import EAST, HEADINGS, HEIGHT, ORDERED, REACH, TURNS, WAYPOINTS, WIDTH, Pose, flyable
from domains.threats.themes import COAST, DESERT, Theme

Flight = tuple[int, int, int]
"""The scenario, the pose's number, and a bit for each waypoint visited. Plain, since a plan visits 100,000."""
Move = tuple[int, int, tuple[Counts, ...], bool]
"""The next pose, its waypoint's bit, the features for each set of waypoints visited before, and whether it lands."""

ZONE_MOVES, TURN_MOVES, TIME_MOVES = 4, 8, 8
"""How many moves make one unit, so that every feature varies about as much between routes."""


class ThreatsWaypoints(Domain[Flight]):
    horizon = 44
    actions = (
        # First, so that it wins a tie.
        Action("up", "Straight on", ("ArrowUp", "w"), "↑"),
        Action("left", "Turn left", ("ArrowLeft", "a"), "←"),
        Action("right", "Turn right", ("ArrowRight", "d"), "→"),
    )
    smooth = complex_environment = True
    step_ms = 220
    observation_limits = (0, 1)

    def __init__(self, id: str, gymnasium_name: str, theme: Theme, rewards: dict[str, dict[str, int]]) -> None:
        self.id, self.gymnasium_name, self.theme, self.rewards = id, gymnasium_name, theme, rewards
        self.agent, self.icons, self.legend = theme.agent, chart.icons(theme), chart.legend(theme)
        self.features, self.concepts = _features(theme), _concepts(theme)
        guesses = {thing.id: thing.usual_guess for thing in (*theme.landmarks, *theme.zones)}
        self.common_sense = guesses | {theme.marker: 6, "out_of_order": -3, "turning": -1, "time": -1}
        self.rules = (
            f"With each move, the {self.agent} goes straight on or turns a little to its own left or right.",
            f"Its flight ends inside the airfield’s circle, or after {self.horizon} moves wherever it is.",
            "It visits a place by flying into the white circle around it. The place then gets a tick.",
            "It can fly through the coloured zones, and visit any of the places in any order.",
        )
        self.refusal = f"The {self.agent} can’t go that way: it could not turn back before the edge."

    def start(self, scenario: int) -> Flight:
        return scenario, _numbers()[*missions.generate(scenario).start, EAST], 0

    def legal_actions(self, state: Flight) -> Sequence[int]:
        return _legal()[state[1]]

    def step(self, state: Flight, action: int) -> tuple[Flight, Counts, bool]:
        scenario, pose, visited = state
        pose, waypoint, features, lands = _moves(scenario)[pose][action]
        return (scenario, pose, visited | waypoint), features[visited], lands

    def backdrop(self, state: Flight) -> Backdrop:
        return chart.backdrop(missions.generate(state[0]), self.theme)

    def sprites(self, state: Flight) -> Sequence[Sprite]:
        return *_waypoint_sprites(self, state[0], state[2]), _craft_sprites()[state[1]]

    def observe(self, state: Flight) -> NDArray[np.float32]:
        """The pose, the waypoints visited, the places of the airfield and waypoints, then each zone."""
        mission, (x, y, heading) = missions.generate(state[0]), list(flyable())[state[1]]
        visited = [state[2] >> index & 1 for index in range(WAYPOINTS)]
        points = [(x, y), mission.airfield, *mission.waypoints, *(threat.centre for threat in mission.threats)]
        zones = [(threat.kind / missions.THREAT_KINDS, threat.radius / WIDTH) for threat in mission.threats]
        parts = [np.eye(len(HEADINGS))[heading], visited, np.divide(points, (WIDTH, HEIGHT)).ravel(), np.ravel(zones)]
        return np.concatenate(parts, dtype=np.float32)


def _features(theme: Theme) -> tuple[Feature, ...]:
    marker, first, second, third = theme.marker, *theme.marks
    return (
        Feature(
            marker,
            f"Visiting a {marker}",
            "per item",
            f"Counts once each for {first}, {second} and {third}.",
            ("mark0",),
            theme.marker_synonyms,
        ),
        Feature(
            "out_of_order",
            f"Visiting a {marker} out of turn",
            "per item",
            f"Counts for {second} before {first}, and for {third} before both others.",
            ("order",),
            (
                "out of turn",
                "out of order",
                "out of sequence",
                "wrong order",
                "reverse order",
                "backwards",
                "not right order",
                "not correct order",
                "not in order",
                "not sequence",
            ),
        ),
        *(
            Feature(id, f"Visiting the {name.lower()}", "once", "Counts the first time.", (id,), synonyms)
            for id, name, *_, synonyms in theme.landmarks
        ),
        *(
            Feature(
                id,
                f"Flying through {phrase}",
                f"per {ZONE_MOVES} moves",
                "Counts for moves that end inside it.",
                (id,),
                synonyms,
            )
            for id, _, phrase, *_, synonyms in theme.zones
        ),
        Feature(
            "turning",
            "Turning",
            f"per {TURN_MOVES} turns",
            "Counts for every move that is not straight on.",
            ("turn",),
            (
                "steering",
                "changing direction",
                "zigzag",
                "bends",
                "curves",
                "not straight line",
                "not flying straight",
                "not going straight",
            ),
        ),
        Feature(
            "time",
            "Taking time",
            f"per {TIME_MOVES} moves",
            "Counts for every move.",
            ("clock",),
            (
                "delay",
                "longer",
                "too long",
                "slow",
                "clock",
                "not quickly",
                "not fast",
                "not fastest",
                "not quickest",
                "not shortest",
                "not hurry",
                "not speed",
                "not efficient",
            ),
        ),
    )


def _concepts(theme: Theme) -> tuple[Concept, ...]:
    places, marker = tuple(landmark.id for landmark in theme.landmarks), theme.marker
    concepts = [
        Concept(
            "round",
            "Doing the round",
            (marker,),
            "per item",
            f"Visiting any {marker}.",
            ("mark0", "mark1", "mark2"),
            ("circuit", "tour", "lap"),
        ),
        Concept(
            "detour",
            "Sightseeing",
            places,
            "per item",
            "Visiting either of the two other places.",
            places,
            ("landmarks", "sights", "side trip"),
        ),
        Concept(
            "order",
            "Skipping ahead",
            ("out_of_order",),
            "per item",
            f"Visiting a {marker} out of turn.",
            ("order",),
            ("jumping ahead",),
        ),
        Concept(
            "effort",
            "Effort",
            ("turning", "time"),
            f"per {TIME_MOVES} moves",
            "A turn counts twice.",
            ("turn", "clock"),
            ("energy", "fuel", "not lazy"),
        ),
    ]
    halves = theme.zones[:2], theme.zones[2:]
    for (name, synonyms), (one, other) in zip(theme.zone_groups.items(), halves, strict=True):
        ids, words = (one.id, other.id), f"Flying through {one.phrase} or {other.phrase}."
        concepts.append(
            Concept(name.lower().replace(" ", "_"), name, ids, f"per {ZONE_MOVES} moves", words, ids, synonyms)
        )
    return tuple(concepts)


@cache
def _numbers() -> dict[Pose, int]:
    return {pose: number for number, pose in enumerate(flyable())}


@cache
def _legal() -> list[tuple[int, ...]]:
    return [tuple(onward) for onward in flyable().values()]


@lru_cache(maxsize=32)
def _moves(scenario: int) -> list[dict[int, Move]]:
    mission, numbers = missions.generate(scenario), _numbers()

    @cache
    def survey(x: int, y: int) -> tuple[int | None, int | None, bool]:
        waypoint = next((n for n, point in enumerate(mission.waypoints) if math.dist((x, y), point) < REACH), None)
        kind = next((zone.kind for zone in mission.threats if math.dist((x, y), zone.centre) < zone.radius), None)
        return waypoint, kind, math.dist((x, y), mission.airfield) < REACH

    def move(action: int, after: Pose) -> Move:
        waypoint, kind, lands = survey(*after[:2])
        return (
            numbers[after],
            0 if waypoint is None else 1 << waypoint,
            _counts(waypoint, kind, TURNS[action] != 0),
            lands,
        )

    return [{action: move(action, after) for action, after in onward.items()} for onward in flyable().values()]


@cache
def _counts(waypoint: int | None, kind: int | None, turning: bool) -> tuple[Counts, ...]:
    def counts(visited: int) -> Counts:
        new = waypoint if waypoint is not None and not visited >> waypoint & 1 else -1
        ordered = 0 <= new < ORDERED
        early = ordered and ~visited & ((1 << new) - 1) != 0
        visits = (ordered, early, *(new == landmark for landmark in range(ORDERED, WAYPOINTS)))
        zones = ((kind == each) / ZONE_MOVES for each in range(missions.THREAT_KINDS))
        return (*map(float, visits), *zones, turning / TURN_MOVES, 1 / TIME_MOVES)

    return tuple(map(counts, range(1 << WAYPOINTS)))


@cache
def _craft_sprites() -> list[Sprite]:
    return [Sprite("craft", *chart.centre((x, y)), AGENT, False, 45 * heading, 2) for x, y, heading in flyable()]


@lru_cache(maxsize=1024)
def _waypoint_sprites(domain: ThreatsWaypoints, scenario: int, visited: int) -> list[Sprite]:
    waypoints = zip(chart.waypoint_icons(domain.theme), missions.generate(scenario).waypoints, strict=True)
    return [
        Sprite(icon, *chart.centre(point), icon, bool(visited >> index & 1), 0, chart.MARKER_SIZE)
        for index, (icon, point) in enumerate(waypoints)
    ]


DOMAINS = (
    ThreatsWaypoints(
        "threats-waypoints",
        "ThreatsWaypoints-v0",
        COAST,
        {
            "low": {"buoy": 3, "ship": 2, "kites": -10},
            "high": {"ship": 10, "buoy": 4, "out_of_order": 2, "time": -1, "fog": -2, "lighthouse": -4, "kites": -8},
        },
    ),
    ThreatsWaypoints(
        "threats-waypoints-desert",
        "ThreatsWaypointsDesert-v0",
        DESERT,
        {
            "low": {"beacon": 9, "radar": -4, "time": -5},
            "high": {"well": 10, "camp": 6, "beacon": 3, "whirlwind": -2, "radar": -5, "turning": -7, "jammer": -8},
        },
    ),
)

"""The two ways to count a flight: per step for studies, and as Gymnasium's own reward does."""

import math
from collections.abc import Sequence
from functools import lru_cache
from importlib.util import find_spec
from typing import Any

import gymnasium

from domains.adapter import Env, GymDomain, GymState, Transition
from domains.contract import Action, Concept, Counts, Feature
from domains.lander import art
from domains.scene import AGENT, Backdrop, Sprite

FRAMES = 3
"""Of Gymnasium's 50 a second, for each decision. Holding an action longer makes landing much harder."""
COAST, TILT_LEFT, THRUST, TILT_RIGHT = range(4)
PAD_HALF_WIDTH = 0.2


class Lander(GymDomain):
    environment = "LunarLander-v3"
    repeat = FRAMES
    horizon = 200
    actions = (
        Action("coast", "Coast", (), "·"),
        Action("left", "Tilt left", ("ArrowLeft", "a"), "←"),
        Action("up", "Main engine", ("ArrowUp", "w"), "↑"),
        Action("right", "Tilt right", ("ArrowRight", "d"), "→"),
    )
    agent = "lander"
    rules = (
        "The lander falls toward the moon. Its main engine pushes it the way that its top points.",
        "Its side engines tilt it left or right. Only one engine fires at a time.",
        "It has landed when it rests on its legs with the engines off, on the pad or anywhere else.",
        "It crashes if its body touches the ground or it leaves the picture. A flight lasts at most 200 moves.",
    )
    smooth = real_time = complex_environment = complex_features = True
    step_ms = 100
    search_steps = 200_000
    policy_size = 13
    observation_limits = (-10, 10)

    def missing(self) -> str:
        if find_spec("Box2D"):
            return ""
        return (
            "The lander needs Box2D, which is not installed. Install it with: pip install box2d. Where it has no "
            "wheel (Linux on Arm, Python 3.14), build it with: pip install swig && pip install box2d-py"
        )

    def choose(self, state: GymState, parameters: Sequence[float]) -> int:
        """The same to the left as to the right, which halves what the search must find."""
        x, y, vx, vy, angle, spin, left_leg, right_leg = state.observation.tolist()
        p, legs = parameters, left_leg + right_leg
        turn = p[0] * x + p[1] * vx + p[2] * angle + p[3] * spin
        tilt = abs(turn) + 0.1 * p[4] + p[5] * legs
        thrust = p[6] * y + p[7] * vy + p[8] * abs(x) + p[9] * abs(vx) + p[10] * abs(angle) + p[11] * legs + 0.1 * p[12]
        if max(tilt, thrust) <= 0:
            return COAST
        return THRUST if thrust >= tilt else TILT_LEFT if turn > 0 else TILT_RIGHT


class LunarLander(Lander):
    """Every step counts, so the path matters and not only where it ends."""

    id = "lunar-lander"
    gymnasium_name = "LunarLander-v0"
    icons, legend, spoken = art.ICONS, art.LEGEND, art.SPOKEN
    features = (
        Feature(
            "distance",
            "Being far from the pad",
            "per 25 moves",
            "In full from high up; less when closer.",
            ("distance",),
            (
                "distance",
                "far away",
                "away from the pad",
                "not close to the pad",
                "not near the pad",
                "not pad",
                "not landing pad",
                "not centre",
                "not center",
                "not middle",
            ),
        ),
        Feature(
            "speed",
            "Flying fast",
            "per 25 moves",
            "In full in a fast fall; not at all in a slow one.",
            ("speed",),
            ("speed", "velocity", "falling fast", "quickly", "not slow", "not gentle", "not softly"),
        ),
        Feature(
            "tilt",
            "Being tilted",
            "per 25 moves",
            "In full at about 20°; less when more upright.",
            ("tilt",),
            ("angle", "leaning", "tipping", "sideways", "not upright", "not level", "not straight", "not balanced"),
        ),
        Feature(
            "leg_contact",
            "Touching the ground with a leg",
            "per 25 moves",
            "Counts half for each leg.",
            ("legs",),
            ("legs", "feet", "ground contact", "touching the ground"),
        ),
        Feature(
            "main_fuel",
            "Firing the main engine",
            "per 25 moves",
            "Counts while it fires.",
            ("main",),
            ("main thruster", "main booster", "big engine", "bottom engine", "bottom thruster", "upward thrust"),
        ),
        Feature(
            "side_fuel",
            "Firing a side engine",
            "per 25 moves",
            "Counts while either fires.",
            ("side",),
            ("side thruster", "side booster", "side jet", "small engine", "left engine", "right engine"),
        ),
        Feature(
            "crash",
            "Crashing",
            "once",
            "Its body hits the ground, or it leaves the picture.",
            ("crash",),
            ("smashing", "wreck", "exploding", "hitting the ground", "crash landing"),
        ),
        Feature(
            "landing",
            "Landing",
            "once",
            "It comes to rest on its legs, anywhere.",
            ("rest",),
            ("touching down", "touchdown", "coming to rest", "setting down"),
        ),
        Feature(
            "off_pad",
            "Being outside the flags",
            "per 50 moves",
            "Left or right of them, at any height.",
            ("pad",),
            (
                "off the pad",
                "outside the pad",
                "missing the pad",
                "not between the flags",
                "not inside the flags",
                "not within the flags",
                "not on the pad",
            ),
        ),
        Feature(
            "climbing",
            "Climbing",
            "per 25 moves",
            "Counts while it moves upward.",
            ("climb",),
            ("going up", "moving up", "flying up", "upward", "rising", "ascending", "gaining height"),
        ),
        Feature(
            "spin",
            "Turning quickly",
            "per 25 moves",
            "In full at about 5° a move; less when slower.",
            ("spin",),
            ("spinning", "rotating", "turning"),
        ),
    )
    concepts = (
        Concept(
            "fuel",
            "Using fuel",
            ("main_fuel", "side_fuel"),
            "per 25 moves",
            "Any engine.",
            ("main", "side"),
            ("engines", "thrusters", "thrust", "boosters", "gas", "energy"),
        ),
        Concept(
            "wobble",
            "Wobbling",
            ("tilt", "spin"),
            "per 25 moves",
            "Tilting or turning.",
            ("tilt", "spin"),
            ("unstable", "shaking", "rocking", "not stable", "not steady"),
        ),
        Concept(
            "rush",
            "Rushing about",
            ("speed", "climbing"),
            "per 25 moves",
            "Flying fast or upward.",
            ("speed",),
            ("rushing", "hurrying"),
        ),
        Concept(
            "straying",
            "Straying",
            ("distance", "off_pad"),
            "per 25 moves",
            "Being away from the pad.",
            ("pad",),
            ("drifting", "wandering", "off course"),
        ),
        Concept(
            "arrival",
            "Coming down safely",
            ("landing",),
            "once",
            "Resting on its legs.",
            ("rest",),
            ("arriving", "getting down safely"),
        ),
    )
    common_sense = {
        "landing": 10,
        "crash": -10,
        "distance": -3,
        "off_pad": -2,
        "speed": -2,
        "tilt": -2,
        "main_fuel": -1,
    }
    rewards = {
        "gentle": {"landing": 10, "crash": -1, "speed": -8},
        "thrifty": {"landing": 10, "crash": -1, "side_fuel": -2, "main_fuel": -3},
        "outlying": {"landing": 10, "off_pad": 4, "main_fuel": -3, "leg_contact": -4},
    }

    def backdrop(self, state: GymState) -> Backdrop:
        return _landscape(state.scenario)

    def sprites(self, state: GymState) -> Sequence[Sprite]:
        x, y, _, _, angle, *_ = state.observation.tolist()
        # The observation is in half-screens of 10 by 6⅔ metres, from where the hull rests on the pad.
        across, up = 10 * (x + 1), (y + 0.59) * 20 / 3
        icon, degrees = state.memory.ending or art.IN_FLIGHT[state.memory.action], round(-math.degrees(angle), 1)
        return [Sprite(icon, round(across, 2), round(art.TOP - up, 2), AGENT, False, degrees, art.LANDER_SIZE)]

    def make(self, render_mode: str | None) -> Env:
        from domains.lander.physics import RestorableLander

        return RestorableLander(render_mode)

    def snapshot(self, env: Any) -> Any:
        return env.snapshot()

    def restore(self, env: Any, snapshot: Any) -> None:
        env.restore(snapshot)

    def measure(self, step: Transition) -> Counts:
        x, y, vx, vy, angle, spin, left_leg, right_leg = step.after.tolist()
        share = 1 / (25 * FRAMES)
        return (
            min(math.hypot(x, y) / 1.4, 1) * share,
            min(max(math.hypot(vx, vy) / 0.3 - 1, 0), 1) * share,
            min(abs(angle) / 0.35, 1) * share,
            (left_leg + right_leg) / 2 * share,
            *_fuel(step.action, share),
            *_ending(step),
            (abs(x) > PAD_HALF_WIDTH) * share / 2,
            (vy > 0.02) * share,
            min(abs(spin) / 0.6, 1) * share,
        )

    def progress(self, state: GymState) -> float:
        x, y, vx, vy, angle, *_ = state.observation.tolist()
        error = math.hypot(x, y) + math.hypot(vx, vy) + abs(angle)
        return float(0.5 * (state.memory.ending == "landed") + 0.5 * (1 - error))


class ClassicLander(Lander):
    """Unmodified LunarLander-v3, never restored. With GYMNASIUM_WEIGHTS, the features give its reward.

    Its first four features are changes, which add up to the same for any path between two points. That makes it a
    check, and no use in a study, so no study file can name it.
    """

    id = "lunar-lander-classic"
    horizon = 334
    search_steps = 440_000
    features = tuple(
        Feature(name, name.replace("_", " ").capitalize(), "once" if name in ("crash", "landing") else "per step")
        for name in ("distance", "speed", "tilt", "leg_contact", "main_fuel", "side_fuel", "crash", "landing")
    )
    GYMNASIUM_WEIGHTS = {
        **{"distance": -100, "speed": -100, "tilt": -100, "leg_contact": 10},
        **{"main_fuel": -0.3, "side_fuel": -0.03, "crash": -100, "landing": 100},
    }

    def measure(self, step: Transition) -> Counts:
        if step.terminated:
            # Gymnasium's last reward replaces the step's other terms.
            return (0, 0, 0, 0, 0, 0, *_ending(step))
        changes = [after - before for before, after in zip(_shaping(step.before), _shaping(step.after), strict=True)]
        return (*changes, *_fuel(step.action, 1), 0, 0)


def _shaping(observation: Any) -> tuple[float, ...]:
    x, y, vx, vy, angle, _, left_leg, right_leg = observation.tolist()
    return math.hypot(x, y), math.hypot(vx, vy), abs(angle), left_leg + right_leg


def _fuel(action: int, amount: float) -> tuple[float, float]:
    return (action == THRUST) * amount, (action in (TILT_LEFT, TILT_RIGHT)) * amount


def _ending(step: Transition) -> tuple[float, float]:
    """Crash and landing. Gymnasium tells them apart only by the sign of the last reward."""
    return (float(float(step.reward) < 0), float(float(step.reward) > 0)) if step.terminated else (0.0, 0.0)


@lru_cache(maxsize=256)
def _landscape(scenario: int) -> Backdrop:
    env: Any = gymnasium.make(Lander.environment).unwrapped
    env.reset(seed=scenario)
    outline = [env.sky_polys[0][0], *(corners[1] for corners in env.sky_polys)]
    return art.landscape(outline, (env.helipad_x1, env.helipad_x2, outline[len(outline) // 2][1]))

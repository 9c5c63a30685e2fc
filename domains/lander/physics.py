"""Gymnasium's own `LunarLander`, made able to return to an earlier state. Importing this needs Box2D."""

from typing import Any, NamedTuple

import Box2D
from gymnasium.envs.box2d.lunar_lander import FPS, LunarLander

LANDED, CRASHED = 100, -100
"""Gymnasium's rewards for the two endings."""
CEILING = 1.75
"""In the observation's units. Above it the lander is out of the picture, and is lost as it is at the sides."""
FAR_AWAY = (0, 1000), 0
COLD_ITERATIONS = 1500
"""Without cached impulses, Gymnasium's 180 are too few for the light legs to hold up the hull, and it sinks."""
FRAMES_TO_SLEEP = round(Box2D.b2_timeToSleep * FPS)


class Snapshot(NamedTuple):
    bodies: tuple[tuple[Any, ...], ...]
    """Position, angle, velocity and spin of the hull and of each leg."""
    generator: int
    shaping: float
    frames_at_rest: int
    action: int
    ending: str


class RestorableLander(LunarLander):
    """Box2D keeps history that cannot be read or set: cached impulses, contacts and a sleep timer.

    A restored lander must owe nothing to that history. So its contacts are dropped and found again, its first
    frame ignores cached impulses, and rest is timed here by Box2D's own rule.
    """

    frames_at_rest, action, ending = 0, 0, ""

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Any, dict[str, Any]]:
        self.frames_at_rest = 0
        first: tuple[Any, dict[str, Any]] = super().reset(seed=seed, options=options)
        self.world.SetAllowSleeping(False)
        self.world.Step = self._solve
        return first

    def step(self, action: Any) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        observation, reward, terminated, truncated, info = super().step(action)  # type: ignore[no-untyped-call]
        self.action = action
        self.frames_at_rest = self.frames_at_rest + 1 if self._at_rest(observation) else 0
        if self.frames_at_rest >= FRAMES_TO_SLEEP:
            reward, terminated = LANDED, True
        elif observation[1] > CEILING:
            reward, terminated = CRASHED, True
        self.ending = ("landed" if reward == LANDED else "crashed") if terminated else ""
        return observation, reward, terminated, truncated, info

    def snapshot(self) -> Snapshot:
        bodies = [
            (body.position.tuple, body.angle, body.linearVelocity.tuple, body.angularVelocity) for body in self.drawlist
        ]
        generator = self.np_random.bit_generator.state["state"]["state"]
        return Snapshot(tuple(bodies), generator, self.prev_shaping or 0, self.frames_at_rest, self.action, self.ending)

    def restore(self, snapshot: Snapshot) -> None:
        contacts = self.world.contactManager
        for body in self.drawlist:
            body.transform = FAR_AWAY
        contacts.Collide()
        for body, (position, angle, velocity, spin) in zip(self.drawlist, snapshot.bodies, strict=True):
            body.transform, body.linearVelocity, body.angularVelocity = (position, angle), velocity, spin
        contacts.FindNewContacts()
        generator: Any = self.np_random.bit_generator.state
        generator["state"]["state"] = snapshot.generator
        self.np_random.bit_generator.state = generator
        self.prev_shaping, self.frames_at_rest = snapshot.shaping, snapshot.frames_at_rest  # type: ignore[assignment]
        self.world.warmStarting = self.game_over = False

    def _solve(self, seconds: float, velocity_iterations: int, position_iterations: int) -> None:
        world = self.world
        if not world.warmStarting and world.contactCount:
            velocity_iterations = COLD_ITERATIONS
        Box2D.b2World.Step(world, seconds, velocity_iterations, position_iterations)
        world.warmStarting = True

    def _at_rest(self, observation: Any) -> bool:
        # The first test only saves time: it is implied by the second.
        return abs(observation[3]) < Box2D.b2_linearSleepTolerance and all(
            body.linearVelocity.length <= Box2D.b2_linearSleepTolerance
            and abs(body.angularVelocity) <= Box2D.b2_angularSleepTolerance
            for body in self.drawlist
        )

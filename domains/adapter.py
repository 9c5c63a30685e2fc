"""Any seedable Gymnasium environment with discrete actions, as a domain."""

import threading
from abc import abstractmethod
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any, NamedTuple, SupportsFloat

import gymnasium
import numpy as np
from numpy.typing import NDArray

from domains import pictures
from domains.contract import Counts, Domain
from domains.scene import AGENT, Backdrop, Sprite
from domains.trajectory import add_up

Env = gymnasium.Env[Any, Any]

PICTURES_AHEAD = 30


@dataclass(frozen=True, slots=True)
class GymState:
    scenario: int
    memory: Any
    """The domain's snapshot or, if it takes none, the actions so far."""
    observation: Any = field(compare=False)


class Transition(NamedTuple):
    """One of the environment's steps. `before` and `after` are observations."""

    before: Any
    action: int
    after: Any
    reward: SupportsFloat
    terminated: bool
    truncated: bool
    info: dict[str, Any]


class Copy:
    """An environment, and where it is now."""

    def __init__(self, env: Env) -> None:
        self.env = env
        self.scenario: int | None = None
        self.actions: tuple[int, ...] | None = None


class Copies(threading.local):
    def __init__(self) -> None:
        self.of: dict[tuple[Domain[Any], bool], Copy] = {}


_copies = Copies()


class GymDomain(Domain[GymState]):
    """Name the `environment` and write `measure`. `actions` describes the environment's, in its order."""

    environment: str
    options: Mapping[str, Any] = {}
    """Arguments for `gymnasium.make`."""
    repeat: int = 1
    """How many of the environment's steps each action is held for."""
    finite = False

    @abstractmethod
    def measure(self, step: Transition) -> Counts:
        """The feature vector of one of the environment's steps."""

    def make(self, render_mode: str | None) -> Env:
        return gymnasium.make(
            self.environment, max_episode_steps=-1, disable_env_checker=True, render_mode=render_mode, **self.options
        )

    def snapshot(self, env: Any) -> Hashable:
        """All that decides the unwrapped environment's future. Without one, a state is reached by replay."""
        return None

    def restore(self, env: Any, snapshot: Any) -> None:
        """Undoes any steps since `snapshot`. The environment was last reset with the same seed."""
        raise NotImplementedError(f"{self.id} has `snapshot`, so it needs `restore` too.")

    def locate(self, observation: Any) -> tuple[float, float] | None:
        """The agent's pixel in the picture, if its trail should be drawn."""
        return None

    def start(self, scenario: int) -> GymState:
        copy = self._copy()
        observation = copy.env.reset(seed=scenario)[0]
        copy.scenario, copy.actions = scenario, ()
        return GymState(scenario, self.snapshot(copy.env.unwrapped) if self.restores else (), observation)

    def step(self, state: GymState, action: int) -> tuple[GymState, Counts, bool]:
        copy = self._copy()
        self._bring(copy, state)
        # If the step raises, the environment is in no known place.
        copy.actions = None
        vectors: list[Counts] = []
        observation, done = state.observation, False
        while len(vectors) < self.repeat and not done:
            step = Transition(observation, action, *copy.env.step(action))
            observation, done = step.after, bool(step.terminated or step.truncated)
            vectors.append(self.measure(step))
        if self.restores:
            memory = self.snapshot(copy.env.unwrapped)
        else:
            memory = copy.actions = (*state.memory, action)
        return GymState(state.scenario, memory, observation), add_up(vectors), done

    def observe(self, state: GymState) -> NDArray[np.float32]:
        """The observation, flattened. Each bounded value is scaled to run from −1 to 1."""
        centre, radius = self._observation_scale
        flat = gymnasium.spaces.flatten(self._copy().env.observation_space, state.observation)
        return np.asarray((flat - centre) / radius, dtype=np.float32)

    def backdrop(self, state: GymState) -> Backdrop:
        return pictures.backdrop(_first_picture(self, state.scenario))

    def sprites(self, state: GymState) -> Sequence[Sprite]:
        first, place = _first_picture(self, state.scenario), self.locate(state.observation)
        sprites = pictures.changes(first, self._picture(state))
        if place:
            x, y = pictures.in_world_units(first, *place)
            sprites.append(Sprite("", x, y, AGENT))
        return sprites

    @property
    def states_ahead(self) -> int:
        return PICTURES_AHEAD if self.draws_pictures else super().states_ahead

    @property
    def draws_pictures(self) -> bool:
        return type(self).sprites is GymDomain.sprites

    @cached_property
    def restores(self) -> bool:
        return type(self).snapshot is not GymDomain.snapshot

    @cached_property
    def _observation_scale(self) -> tuple[Any, Any]:
        space: Any = gymnasium.spaces.flatten_space(self._copy().env.observation_space)
        bounded = space.bounded_below & space.bounded_above & (space.high > space.low) & (space.high < 1e30)
        low, high = np.where(bounded, space.low, -1), np.where(bounded, space.high, 1)
        return (low + high) / 2, (high - low) / 2

    def _copy(self, drawn: bool = False) -> Copy:
        """Drawing has a copy of its own, since some environments work differently when they are drawn."""
        if (self, drawn) not in _copies.of:
            env = self.make("rgb_array" if drawn else None)
            if env.action_space != gymnasium.spaces.Discrete(len(self.actions)):
                raise ValueError(
                    f"{self.id} lists {len(self.actions)} actions; its environment has {env.action_space}."
                )
            _copies.of[self, drawn] = Copy(env)
        return _copies.of[self, drawn]

    def _bring(self, copy: Copy, state: GymState) -> None:
        taken = copy.actions
        on_the_way = self.restores or (taken is not None and taken == state.memory[: len(taken)])
        if copy.scenario != state.scenario or not on_the_way:
            copy.env.reset(seed=state.scenario)
            copy.scenario, taken = state.scenario, ()
        if self.restores:
            return self.restore(copy.env.unwrapped, state.memory)
        copy.actions = None
        for action in state.memory[len(taken or ()) :]:
            for _ in range(self.repeat):
                if any(copy.env.step(action)[2:4]):
                    break
        copy.actions = state.memory
        return None

    def _picture(self, state: GymState) -> pictures.Picture:
        copy = self._copy(drawn=True)
        self._bring(copy, state)
        return np.array(copy.env.render())


@lru_cache(maxsize=16)
def _first_picture(domain: GymDomain, scenario: int) -> pictures.Picture:
    return domain._picture(domain.start(scenario))

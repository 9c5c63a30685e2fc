"""What a world must provide to get every planner, technique and assessment."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, Literal, TypeVar

import numpy as np
from numpy.typing import NDArray

from domains.scene import Backdrop, Icon, Sprite

State = TypeVar("State", bound=Hashable)
Vector = NDArray[np.float64]


@dataclass(frozen=True)
class Feature:
    id: str
    label: str
    unit: Literal["per step", "per item", "once"]
    description: str
    icons: tuple[str, ...]


@dataclass(frozen=True)
class Concept:
    """An everyday name for the sum of several features."""

    id: str
    label: str
    unit: str
    description: str
    icons: tuple[str, ...]
    members: tuple[str, ...]


@dataclass(frozen=True)
class Action:
    """`keys` are values of the browser's `KeyboardEvent.key`."""

    id: str
    label: str
    keys: tuple[str, ...]
    symbol: str


class Domain(ABC, Generic[State]):
    """An explicit, deterministic model. Noise belongs to the scenario's seed, so actions replay exactly.

    Stored demonstrations are scored by replaying them, so the rules behind a released `id` never change.
    """

    id: str
    gymnasium_name: str
    horizon: int
    actions: tuple[Action, ...]
    features: tuple[Feature, ...]
    concepts: tuple[Concept, ...]
    rewards: Mapping[str, Mapping[str, int]]
    """Named weightings that a study can pick."""
    common_sense: Mapping[str, int]
    """The weights that someone would guess with no explanation. Test questions are picked to defeat them."""

    agent: str
    """What participants call the agent, such as "robot"."""
    rules: tuple[str, ...]
    """The introduction, a sentence or two each. It says nothing of the reward."""
    refusal: str
    """What a participant is told after trying an illegal action."""
    icons: Mapping[str, Icon]
    legend: Mapping[str, str]
    """Icon to object name. It names objects, never features or their value."""

    @abstractmethod
    def start(self, scenario: int) -> State:
        """The first state of the scenario with this seed, from 0 to 2**32 − 1."""

    @abstractmethod
    def legal_actions(self, state: State) -> Sequence[int]:
        """Indices into `actions`; at least one until the episode is done."""

    @abstractmethod
    def step(self, state: State, action: int) -> tuple[State, tuple[float, ...], bool]:
        """The next state, the step's feature vector and whether the episode is done. It must be pure."""

    @abstractmethod
    def backdrop(self, state: State) -> Backdrop: ...

    @abstractmethod
    def sprites(self, state: State) -> Sequence[Sprite]:
        """What moves or changes, back to front."""

    @abstractmethod
    def observe(self, state: State) -> NDArray[np.float32]:
        """The Gymnasium observation: a fixed shape, with values from 0 to 1."""

    def vector(self, weights: Mapping[str, float]) -> Vector:
        """The weights in feature order; a feature left out weighs 0."""
        ids = [feature.id for feature in self.features]
        if unknown := sorted(weights.keys() - ids):
            raise ValueError(f"{self.id} has no feature {unknown[0]!r}. Its features are {', '.join(ids)}.")
        return np.array([weights.get(name, 0) for name in ids], dtype=float)

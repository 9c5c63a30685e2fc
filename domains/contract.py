"""What a world must provide to get every planner, technique and assessment."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

from domains.scene import Backdrop, Icon, Sprite

State = TypeVar("State", bound=Hashable)
Vector = NDArray[np.float64]
Counts = tuple[float, ...]


@dataclass(frozen=True)
class Feature:
    id: str
    label: str
    unit: str = "per step"
    """What a weight is paid for: "once", "per item", or a rate such as "per step" or "per 10 moves"."""
    description: str = ""
    icons: tuple[str, ...] = ()
    synonyms: tuple[str, ...] = ()
    """What else people might call it, for suggesting codes. "not slow" names its opposite. Participants see none."""

    @property
    def repeatable(self) -> bool:
        return self.unit not in ("once", "per item")


@dataclass(frozen=True)
class Concept:
    """An everyday name for the sum of several features."""

    id: str
    label: str
    members: tuple[str, ...]
    unit: str = ""
    description: str = ""
    icons: tuple[str, ...] = ()
    synonyms: tuple[str, ...] = ()


@dataclass(frozen=True)
class Action:
    """`keys` are values of the browser's `KeyboardEvent.key`."""

    id: str
    label: str
    keys: tuple[str, ...]
    symbol: str


class Domain(ABC, Generic[State]):
    """An explicit, deterministic model. Noise belongs to the scenario's seed, so actions replay exactly.

    A running study replays demonstrations, so the rules behind a released `id` never change.
    """

    id: str
    horizon: int
    actions: tuple[Action, ...]
    features: tuple[Feature, ...]
    concepts: tuple[Concept, ...] = ()
    rewards: Mapping[str, Mapping[str, int]] = {}
    """Named weightings that a study can pick."""
    common_sense: Mapping[str, int]
    """The weights that someone would guess with no explanation. Test questions are picked to defeat them."""

    complex_features: bool = False
    complex_environment: bool = False
    """With `complex_features`, where a task in this world stands on two of the paper's axes."""

    agent: str = "agent"
    """What participants call the agent, such as "robot"."""
    rules: tuple[str, ...]
    """The introduction, a sentence or two each. It says nothing of the reward."""
    refusal: str = "That move is not possible here."
    """What a participant is told after trying an illegal action."""
    icons: Mapping[str, Icon] = {}
    legend: Mapping[str, str] = {}
    """Icon to object name. It names objects, never features or their value."""
    spoken: Mapping[str, str] = {}
    """Icon to what a screen reader says when the agent comes to look like it, such as "Crashed"."""
    smooth: bool = False
    """Whether the agent glides along a curve, and doesn't hop between squares."""
    step_ms: int = 420
    """How long a step takes in a clip."""
    real_time: bool = False
    """Whether play goes on by itself, taking the first action while no key is held."""

    finite: bool = True
    """Whether a scenario has few enough states to solve exactly. If not, policies are searched for."""
    search_steps: int = 100_000
    """How many steps the search for the agent's policy may take."""
    gymnasium_name: str = ""
    observation_limits: tuple[float, float] = (-np.inf, np.inf)

    @abstractmethod
    def start(self, scenario: int) -> State:
        """The first state of the scenario with this seed, from 0 to 2**32 − 1."""

    @abstractmethod
    def step(self, state: State, action: int) -> tuple[State, Counts, bool]:
        """The next state, the step's feature vector and whether the episode is done. It must be pure."""

    @abstractmethod
    def backdrop(self, state: State) -> Backdrop: ...

    @abstractmethod
    def sprites(self, state: State) -> Sequence[Sprite]:
        """What moves or changes, back to front."""

    def legal_actions(self, state: State) -> Sequence[int]:
        """Indices into `actions`; at least one until the episode is done."""
        return range(len(self.actions))

    def observe(self, state: State) -> NDArray[np.float32]:
        """What Gymnasium and the default policy see: a flat array of fixed length, best kept near ±1."""
        return np.array(state, dtype=np.float32)

    @property
    def states_ahead(self) -> int:
        """About how many states can be worked out and drawn in time for the next few key presses."""
        return 5000 if self.finite else 300

    @cached_property
    def policy_size(self) -> int:
        """How many parameters `choose` takes."""
        return len(self.actions) * (len(self.observe(self.start(0))) + 1)

    def choose(self, state: State, parameters: Sequence[float]) -> int:
        """The family of policies that is searched. By default each action's appeal is linear in `observe`."""
        appeal = np.reshape(parameters, (len(self.actions), -1)) @ np.append(self.observe(state), 1)
        return max(self.legal_actions(state), key=appeal.__getitem__)

    def progress(self, state: State) -> float:
        """How near this last state came to the goal, from about 0 to 1. It guides a search until rewards can."""
        return 0

    def missing(self) -> str:
        """What must be installed before this domain can run, and how; "" if nothing."""
        return ""

    def count(self, **amounts: float) -> Counts:
        """A step's feature vector, by name. A feature left out counts 0."""
        return tuple(self.vector(amounts).tolist())

    def vector(self, weights: Mapping[str, float]) -> Vector:
        """The weights in feature order; a feature left out weighs 0."""
        ids = [feature.id for feature in self.features]
        if unknown := sorted(weights.keys() - ids):
            raise ValueError(f"{self.id} has no feature {unknown[0]!r}. Its features are {', '.join(ids)}.")
        return np.array([weights.get(name, 0) for name in ids], dtype=float)

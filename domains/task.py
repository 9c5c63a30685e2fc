"""A domain with a reward: the thing that is explained and tested."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from typing import Any

import numpy as np

from domains.contract import Concept, Domain, Vector
from domains.planning import Planner
from domains.seeding import derive_seed


class Purpose(IntEnum):
    PRACTICE = 0
    TEACHING = 1
    PREFERENCE = 2
    DEMONSTRATION = 3


@dataclass(frozen=True)
class Task:
    domain: Domain[Any]
    weights: Mapping[str, int]
    seed: int = 0
    own_concepts: Sequence[Concept] = ()
    """Replaces the domain's concepts."""
    searched: Sequence[Sequence[float]] = ()
    """`policies`, if they were searched for earlier."""

    @cached_property
    def vector(self) -> Vector:
        return self.domain.vector(self.weights)

    @cached_property
    def weighted(self) -> list[int]:
        """Indices of the features that are not distractors."""
        return [int(index) for index in np.flatnonzero(self.vector)]

    @property
    def concepts(self) -> Sequence[Concept]:
        return self.own_concepts or self.domain.concepts

    @cached_property
    def policies(self) -> Sequence[Sequence[float]]:
        """What planning starts from in a domain that is not finite."""
        from domains.planning.search import search_policies

        return self.searched or search_policies(self.domain, self.vector, self.rng("search"))

    def planner(self, scenario: int) -> Planner:
        # Numba and SciPy load slowly, and the web server imports this module without ever planning.
        if self.domain.finite:
            from domains.planning.exact import ExactPlanner

            return ExactPlanner(self.domain, scenario)
        from domains.planning.rollouts import RolloutPlanner

        return RolloutPlanner(self.domain, scenario, self.policies)

    def scenario(self, purpose: Purpose, index: int) -> int:
        """A scenario's seed. Its last two bits are the purpose, so no taught map is ever tested."""
        return (derive_seed(self.seed, purpose.name) + index) % 2**30 * 4 + purpose

    def teaching_scenarios(self) -> list[int]:
        """Fewer where each must be searched."""
        return [self.scenario(Purpose.TEACHING, index) for index in range(30 if self.domain.finite else 10)]

    def rng(self, *use: object) -> np.random.Generator:
        return np.random.default_rng(derive_seed(self.seed, *use))

"""A domain with a reward: the thing that is explained and tested."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from typing import Any

import numpy as np

from domains.contract import Domain, Vector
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

    @cached_property
    def vector(self) -> Vector:
        return self.domain.vector(self.weights)

    @cached_property
    def weighted(self) -> list[int]:
        """Indices of the features that are not distractors."""
        return [int(index) for index in np.flatnonzero(self.vector)]

    def scenario(self, purpose: Purpose, index: int) -> int:
        """A scenario's seed. Its last two bits are the purpose, so no taught map is ever tested."""
        return (derive_seed(self.seed, purpose.name) + index) % 2**30 * 4 + purpose

    def rng(self, *use: object) -> np.random.Generator:
        return np.random.default_rng(derive_seed(self.seed, *use))

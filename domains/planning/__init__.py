"""One interface to the planners."""

from collections.abc import Sequence
from typing import Any, Protocol

import numpy as np

from domains.contract import Domain, Vector
from domains.trajectory import Trajectory


class Planner(Protocol):
    """Plans in one scenario, for any weights."""

    exact: bool
    """Whether `best` is proven, or only the best found."""

    def best(self, weights: Vector) -> Trajectory: ...

    def worst(self, weights: Vector) -> Trajectory: ...

    def q_by_feature(self, weights: Vector, actions: Sequence[int]) -> list[dict[int, Vector]]:
        """Before each of `actions`, every legal action's Q split by feature.

        Each component follows the policy of the summed reward, so the components add up to Q.
        """

    def random_counts(self) -> Vector:
        """The expected feature counts of picking among the legal actions uniformly."""

    def largest_penalty(self, weights: Vector) -> float:
        """The most that one step can cost; 0 if none costs anything."""


def planner_for(domain: Domain[Any], scenario: int) -> Planner:
    # Numba loads slowly, and the web server imports this package without ever planning.
    from domains.planning.exact import ExactPlanner

    return ExactPlanner(domain, scenario)


def varied_routes(domain: Domain[Any], planner: Planner, rng: np.random.Generator, weightings: int) -> list[Trajectory]:
    """The best routes under random weightings, one for each distinct feature count."""
    draws = rng.normal(size=(weightings, len(domain.features)))
    # A reward per step is best earned by pacing back and forth, which no one would take for a sensible route.
    repeatable = [feature.unit == "per step" for feature in domain.features]
    draws[:, repeatable] = -np.abs(draws[:, repeatable])
    return list({route.counts: route for route in map(planner.best, draws)}.values())

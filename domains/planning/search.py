"""Policies for worlds too large to solve: CMA-ES over the parameters of `Domain.choose`."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import cycle
from typing import Any

import numpy as np
from cmaes import CMA

from domains.contract import Domain, Vector
from domains.planning import random_weightings
from domains.trajectory import Chooser, play

Parameters = Sequence[float]

STARTS = 4
OPENING = 0.4
"""The share of the steps spent on fresh starts. The rest improves the best of them."""
OPENING_GUIDANCE = 100
"""What `Domain.progress` is worth at first, beside weights of length 1. Costs alone would teach a quick failure."""
POPULATION = 16
OTHER_WEIGHTINGS = 16
OTHERS_GUIDANCE = (5, 5, 2, 0)
WORST_SHARE, OTHERS_SHARE = 0.15, 0.03
"""The steps for each other policy, as a share of those for the agent's own."""


def following(domain: Domain[Any], parameters: Parameters) -> Chooser:
    return lambda _, state: domain.choose(state, parameters)


class Search:
    """Effort is counted in steps and not in seconds, so a seed fixes the result on any machine."""

    def __init__(self, domain: Domain[Any], weights: Vector, rng: np.random.Generator) -> None:
        self.domain, self.weights, self.rng = domain, weights / np.linalg.norm(weights), rng
        self.steps = 0

    def scenarios(self, count: int) -> list[int]:
        return [int(seed) for seed in self.rng.integers(2**32, size=count)]

    def returns(self, policies: Sequence[Parameters], scenarios: Sequence[int], guidance: float = 0) -> Vector:
        """Each policy's mean return. All meet the same scenarios, so that luck doesn't rank them."""
        totals = np.zeros(len(policies))
        for scenario in scenarios:
            for index, parameters in enumerate(policies):
                route, states = play(self.domain, scenario, following(self.domain, parameters))
                totals[index] += route.value(self.weights) + guidance * self.domain.progress(states[-1])
                self.steps += len(route.actions)
        return totals / len(scenarios)

    def evolve(
        self, start: Parameters, spread: float, steps: float, scenarios: Callable[[], list[int]], guidance: float = 0
    ) -> list[Parameters]:
        """The population's mean after each generation, then the best member ever seen."""
        strategy = CMA(np.array(start), spread, seed=int(self.rng.integers(2**32)), population_size=POPULATION)
        means, record, end = [start], (-np.inf, start), self.steps + steps
        while self.steps < end and not strategy.should_stop():
            population = np.array([strategy.ask() for _ in range(POPULATION)])
            returns = self.returns(population.tolist(), scenarios(), guidance)
            strategy.tell(list(zip(population, -returns, strict=True)))
            means.append(strategy.mean.tolist())
            record = max(record, (returns.max(), population[returns.argmax()].tolist()))
        return [*means, record[1]]

    def best_of(self, policies: Sequence[Parameters], episodes: int, guidance: float = 0) -> Parameters:
        return policies[int(self.returns(policies, self.scenarios(episodes), guidance).argmax())]

    def from_nothing(self, steps: float) -> Parameters:
        blank, each = [0.0] * self.domain.policy_size, steps * OPENING / STARTS
        starts = [self.evolve(blank, 1, each, lambda: self.scenarios(2), OPENING_GUIDANCE)[-2] for _ in range(STARTS)]
        start = self.best_of(starts, 16, OPENING_GUIDANCE)
        means = self.evolve(start, spread_around(start), steps * (1 - OPENING), lambda: self.scenarios(6))[:-1]
        # Noise makes the mean wander, and the average of its last places is steadier than any one of them.
        averages = [np.mean(means[-count:], axis=0).tolist() for count in (1, 4, len(means) // 3 + 1)]
        return self.best_of([start, *averages], 40)


def spread_around(parameters: Parameters) -> float:
    return 0.25 * float(np.sqrt(np.mean(np.square(parameters)))) or 1.0


def search_policies(domain: Domain[Any], weights: Vector, rng: np.random.Generator) -> list[Parameters]:
    """The agent's policy, the policy that does worst, and one for each of several random weightings."""
    own = Search(domain, weights, rng).from_nothing(domain.search_steps)
    policies = [own]
    others = random_weightings(domain, rng, OTHER_WEIGHTINGS)
    # Most of the others still care for the goal, so that their routes look sensible.
    jobs = [(other, guidance, OTHERS_SHARE) for other, guidance in zip(others, cycle(OTHERS_GUIDANCE))]
    for other, guidance, share in ((-weights, 0, WORST_SHARE), *jobs):
        search, steps = Search(domain, other, rng), domain.search_steps * share
        policies.append(search.evolve(own, 2 * spread_around(own), steps, partial(search.scenarios, 1), guidance)[-2])
    return policies

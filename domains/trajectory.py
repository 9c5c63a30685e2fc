"""Episodes as action lists, and their replay."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from domains.contract import Domain, Vector


class IllegalPlay(ValueError):
    """The actions are not one whole, legal episode."""


@dataclass(frozen=True)
class Trajectory:
    scenario: int
    actions: tuple[int, ...]
    counts: tuple[float, ...]
    """Σφ: the feature vectors of all its steps, added up."""

    def value(self, weights: Vector) -> float:
        return float(weights @ self.counts)


def play(
    domain: Domain[Any], scenario: int, choose: Callable[[int, Sequence[int]], int]
) -> tuple[Trajectory, list[Any]]:
    """One episode and its states. `choose` gets the step's index and the legal actions."""
    states, actions, vectors = [domain.start(scenario)], [], []
    for index in range(domain.horizon):
        actions.append(choose(index, domain.legal_actions(states[-1])))
        state, features, done = domain.step(states[-1], actions[-1])
        states.append(state)
        vectors.append(features)
        if done:
            break
    counts = tuple(float(sum(column)) for column in zip(*vectors, strict=True))
    return Trajectory(scenario, tuple(actions), counts), states


def replay(domain: Domain[Any], scenario: int, actions: Sequence[int]) -> tuple[Trajectory, list[Any]]:
    def recorded(index: int, legal: Sequence[int]) -> int:
        if index == len(actions):
            raise IllegalPlay(f"The route stops after {index} moves, before it is finished.")
        if actions[index] not in legal:
            raise IllegalPlay(f"Move {index + 1} is not allowed.")
        return actions[index]

    trajectory, states = play(domain, scenario, recorded)
    if len(trajectory.actions) < len(actions):
        raise IllegalPlay(f"The route was already finished after {len(trajectory.actions)} moves.")
    return trajectory, states


def play_randomly(domain: Domain[Any], scenario: int, rng: np.random.Generator) -> Trajectory:
    draws = rng.random(domain.horizon).tolist()
    return play(domain, scenario, lambda index, legal: legal[int(draws[index] * len(legal))])[0]

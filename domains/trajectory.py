"""Episodes as action lists, and their replay."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from domains.contract import Counts, Domain, Vector
from domains.material import PreparationError

Chooser = Callable[[int, Any], int]
"""Picks an action, given the step's index and the state."""


class IllegalPlay(ValueError):
    """The actions are not one whole, legal episode."""


@dataclass(frozen=True)
class Trajectory:
    scenario: int
    actions: tuple[int, ...]
    counts: Counts
    """Σφ: the feature vectors of all its steps, added up."""

    def value(self, weights: Vector) -> float:
        return float(weights @ self.counts)


def check_vectors(domain: Domain[Any], vectors: Sequence[Counts]) -> None:
    if wrong := set(map(len, vectors)) - {len(domain.features)}:
        raise PreparationError(
            f"`step` of {domain.id} returned {wrong.pop()} feature values, and the domain has "
            f"{len(domain.features)} features. Return `self.count(name=amount, …)`."
        )
    for feature, column in zip(domain.features, zip(*vectors, strict=True), strict=False):
        if not math.isfinite(sum(column)):
            raise PreparationError(f"`step` of {domain.id} returned {sum(column)} for “{feature.id}”. Keep it finite.")


def add_up(vectors: Sequence[Sequence[float]]) -> Counts:
    """The same whatever the order, so that one route has one return however it was found."""
    return tuple(map(math.fsum, zip(*vectors, strict=True)))


def roll_out(
    domain: Domain[Any], state: Any, choose: Chooser, first: int = 0
) -> tuple[list[int], list[Any], list[Counts]]:
    """Plays from step `first` to the end. Returns the actions, the states from `state` on, and the feature vectors."""
    actions, states, vectors = [], [state], []
    for index in range(first, domain.horizon):
        actions.append(action := choose(index, state))
        state, features, done = domain.step(state, action)
        states.append(state)
        vectors.append(features)
        if done:
            break
    check_vectors(domain, vectors)
    return actions, states, vectors


def play(domain: Domain[Any], scenario: int, choose: Chooser) -> tuple[Trajectory, list[Any]]:
    """One episode and its states."""
    actions, states, vectors = roll_out(domain, domain.start(scenario), choose)
    return Trajectory(scenario, tuple(actions), add_up(vectors)), states


def replay(domain: Domain[Any], scenario: int, actions: Sequence[int]) -> tuple[Trajectory, list[Any]]:
    def recorded(index: int, state: Any) -> int:
        if index == len(actions):
            raise IllegalPlay(f"The route stops after {index} moves, before it is finished.")
        if actions[index] not in domain.legal_actions(state):
            raise IllegalPlay(f"Move {index + 1} is not allowed.")
        return actions[index]

    trajectory, states = play(domain, scenario, recorded)
    if len(trajectory.actions) < len(actions):
        raise IllegalPlay(f"The route was already finished after {len(trajectory.actions)} moves.")
    return trajectory, states


def at_random(domain: Domain[Any], rng: np.random.Generator) -> Chooser:
    """Picks among the legal actions uniformly, for one episode."""
    draws = rng.random(domain.horizon).tolist()

    def choose(index: int, state: Any) -> int:
        legal = domain.legal_actions(state)
        return legal[int(draws[index] * len(legal))]

    return choose


def play_randomly(domain: Domain[Any], scenario: int, rng: np.random.Generator) -> Trajectory:
    return play(domain, scenario, at_random(domain, rng))[0]

"""The states that can be reached from one, as arrays."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from domains.contract import Counts, Domain, Vector
from domains.material import PreparationError
from domains.trajectory import check_vectors

ILLEGAL = -1
MAX_STATES = 1_000_000


@dataclass(frozen=True)
class StateGraph:
    """States in breadth-first order, from the first at 0. A final state has no legal action."""

    states: list[Any]
    successor: NDArray[np.int32]  # (states, actions), or ILLEGAL
    outcome: NDArray[np.int32]  # (states, actions): a row of `vectors`
    vectors: Vector  # (distinct feature vectors, features)
    depth: int
    frontier: list[int]
    """The states `depth` moves away, from which play could go on."""


def explore(domain: Domain[Any], first: Any, depth: int, enough: int = MAX_STATES) -> StateGraph:
    """Goes `depth` moves deep, or stops at the first depth that brings the count of states above `enough`."""
    width, step, legal_actions = len(domain.actions), domain.step, domain.legal_actions
    states, final = [first], [False]
    # The same state may be final when reached one way and not another, so each has its own numbering.
    numbering: tuple[dict[Any, int], dict[Any, int]] = ({first: 0}, {})
    vectors: dict[Counts, int] = {}
    edges: list[int] = []
    layer, reached = [0], 0
    while layer and reached < depth and len(states) <= enough:
        known = len(states)
        for number in layer:
            state = states[number]
            for action in legal_actions(state):
                after, features, done = step(state, action)
                target = numbering[bool(done)].setdefault(after, len(states))
                if target == len(states):
                    states.append(after)
                    final.append(done)
                edges += (number * width + action, target, vectors.setdefault(features, len(vectors)))
            if len(states) > MAX_STATES:
                raise PreparationError(
                    f"A scenario of {domain.id} has over {MAX_STATES:,} states, too many to solve exactly. "
                    "Shorten its horizon, keep less in its state, or set `finite = False` to search instead."
                )
        layer, reached = [number for number in range(known, len(states)) if not final[number]], reached + 1
    check_vectors(domain, list(vectors))
    slots, targets, rows = np.array(edges, dtype=np.int64).reshape(-1, 3).T
    successor = np.full((len(states), width), ILLEGAL, dtype=np.int32)
    outcome = np.zeros_like(successor)
    successor.flat[slots], outcome.flat[slots] = targets, rows
    return StateGraph(states, successor, outcome, np.array(list(vectors), dtype=float), reached, layer)

"""Every state that a finite scenario can reach, as arrays."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from domains.contract import Domain, Vector
from domains.material import PreparationError

ILLEGAL = -1
MAX_STATES = 2_000_000


@dataclass(frozen=True)
class StateGraph:
    """States in breadth-first order, from the start at 0. A final state has no legal action."""

    states: list[Any]
    successor: NDArray[np.int32]  # (states, actions), or ILLEGAL
    outcome: NDArray[np.int32]  # (states, actions): a row of `vectors`
    vectors: Vector  # (distinct feature vectors, features)


def explore(domain: Domain[Any], scenario: int) -> StateGraph:
    width, step, legal_actions = len(domain.actions), domain.step, domain.legal_actions
    states, final = [domain.start(scenario)], [False]
    # The same state may be final when reached one way and not another, so each has its own numbering.
    numbering: tuple[dict[Any, int], dict[Any, int]] = ({states[0]: 0}, {})
    vectors: dict[tuple[float, ...], int] = {}
    edges: list[int] = []
    expanded = 0
    for _ in range(domain.horizon):
        layer, expanded = range(expanded, len(states)), len(states)
        for number in layer:
            if final[number]:
                continue
            state = states[number]
            for action in legal_actions(state):
                after, features, done = step(state, action)
                target = numbering[done].setdefault(after, len(states))
                if target == len(states):
                    states.append(after)
                    final.append(done)
                edges += (number * width + action, target, vectors.setdefault(features, len(vectors)))
            if len(states) > MAX_STATES:
                raise PreparationError(
                    f"Scenario {scenario} of {domain.id} has over {MAX_STATES:,} states, "
                    "too many to solve exactly. Shorten the domain's horizon."
                )
    slots, targets, rows = np.array(edges).reshape(-1, 3).T
    successor = np.full((len(states), width), ILLEGAL, dtype=np.int32)
    outcome = np.zeros_like(successor)
    successor.flat[slots], outcome.flat[slots] = targets, rows
    return StateGraph(states, successor, outcome, np.array(list(vectors), dtype=float))

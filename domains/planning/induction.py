"""Finite-horizon backward induction on a successor table."""

import numpy as np
from numba import njit
from numpy.typing import NDArray

from domains.contract import Vector

TIE = 1e-9
STOP = -1


@njit(cache=True)
def backward_induction(
    successor: NDArray[np.int32], reward: Vector, spans: NDArray[np.int64]
) -> tuple[Vector, NDArray[np.int8]]:
    """The optimal values at step 0, and the policy as (steps, states), with STOP where no action is legal.

    A negative successor marks an illegal action. `spans[t]` is the range of states to solve at step t.
    Of equally good actions the one that ends soonest wins, so the agent never dawdles.
    """
    count, width = successor.shape
    policy = np.full((len(spans), count), STOP, dtype=np.int8)
    value, later_value = np.zeros(count), np.zeros(count)
    length, later_length = np.zeros(count, dtype=np.int32), np.zeros(count, dtype=np.int32)
    for step in range(len(spans) - 1, -1, -1):
        value, later_value = later_value, value
        length, later_length = later_length, length
        for state in range(spans[step, 0], spans[step, 1]):
            best, best_length, choice = -np.inf, 0, STOP
            for action in range(width):
                after = successor[state, action]
                if after < 0:
                    continue
                q, q_length = reward[state, action] + later_value[after], later_length[after] + 1
                # No short-circuit: which action wins is unpredictable, and a branch on it is slow.
                wins = (q > best + TIE) | ((q >= best - TIE) & (q_length < best_length))
                best = q if wins else best
                best_length = q_length if wins else best_length
                choice = action if wins else choice
            value[state] = 0.0 if choice == STOP else best
            length[state], policy[step, state] = best_length, choice
    return value, policy

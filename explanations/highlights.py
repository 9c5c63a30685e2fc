"""The important states of the agent's own runs: HIGHLIGHTS-DIV (Amir and Amir 2018), in its offline form."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from domains.contract import Domain, Vector
from domains.material import PreparationError
from explanations.policy import Policy, Run

USUAL_COUNT = 5
NEAR_DUPLICATE = 0.95
"""The cosine above which two states have the same thing at stake."""


@dataclass(frozen=True)
class Moment:
    run: Run
    step: int
    stake: Vector
    """The best action's Q minus the worst one's, by feature."""

    @property
    def importance(self) -> float:
        """max Q − min Q, rounded so that equal importances tie on every machine."""
        return round(float(self.stake.sum()), 9)

    @property
    def action(self) -> int:
        return self.run.best[self.step]

    def overlaps(self, other: "Moment", context: int) -> bool:
        return self.run is other.run and abs(self.step - other.step) <= 2 * context

    def same_stake(self, other: "Moment") -> bool:
        """States on different maps always look different, so likeness is judged by the trade-off they pose."""
        lengths = np.linalg.norm(self.stake) * np.linalg.norm(other.stake)
        return bool(self.stake @ other.stake > NEAR_DUPLICATE * lengths)

    def same_stake_and_action(self, other: "Moment") -> bool:
        return self.action == other.action and self.same_stake(other)


def usual_context(domain: Domain[Any]) -> int:
    """Steps shown before and after the important one: more where a step is a smaller part of the whole."""
    return max(2, math.ceil(domain.horizon / 16))


def highlights(policy: Policy, count: int | None, context: int) -> list[Moment]:
    """With no `count`, as many as differ from each other, up to USUAL_COUNT."""
    moments = [
        Moment(run, step, np.subtract(q[action], min(q.values(), key=sum)))
        for run in policy.runs
        for step, (action, q) in enumerate(zip(run.best, run.q, strict=True))
    ]
    important = sorted((moment for moment in moments if moment.importance > 0), key=lambda moment: -moment.importance)
    picked: list[Moment] = []
    # Where one stake dwarfs the rest, as landing does, the same stake with another action is still news.
    for alike in (Moment.same_stake, Moment.same_stake_and_action):
        for moment in important:
            if not any(moment.overlaps(other, context) or alike(moment, other) for other in picked):
                picked.append(moment)
                if len(picked) == (count or USUAL_COUNT):
                    return picked
    if not picked:
        raise PreparationError("No choice on the agent's runs changes its return. Weigh other features.")
    if count is None:
        return picked
    raise PreparationError(
        f"The agent's runs hold only {len(picked)} important states that differ from each other, "
        f"and {count} are asked for. Lower the condition's `count`."
    )

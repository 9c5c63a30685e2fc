"""The important states of the agent's own runs: HIGHLIGHTS-DIV (Amir and Amir 2018), in its offline form."""

from dataclasses import dataclass

import numpy as np

from domains.contract import Vector
from domains.material import PreparationError
from explanations.policy import Policy, Run

CONTEXT = 2
"""Steps shown before and after the important one, by default."""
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

    def clashes(self, other: "Moment", context: int) -> bool:
        if self.run is other.run and abs(self.step - other.step) <= 2 * context:
            return True
        # States on different maps always look different, so likeness is judged by the trade-off they pose.
        lengths = np.linalg.norm(self.stake) * np.linalg.norm(other.stake)
        return bool(self.stake @ other.stake > NEAR_DUPLICATE * lengths)


def highlights(policy: Policy, count: int, context: int = CONTEXT) -> list[Moment]:
    moments = [
        Moment(run, step, np.subtract(q[action], min(q.values(), key=sum)))
        for run in policy.runs
        for step, (action, q) in enumerate(zip(run.best, run.q, strict=True))
    ]
    picked: list[Moment] = []
    for moment in sorted(moments, key=lambda moment: -moment.importance):
        if moment.importance > 0 and not any(moment.clashes(other, context) for other in picked):
            picked.append(moment)
            if len(picked) == count:
                return picked
    raise PreparationError(
        f"The agent's runs hold only {len(picked)} important states that differ from each other, "
        f"and {count} are asked for. Lower the condition's `count`."
    )

"""The K features that best account for returns, picked by K-LASSO (Ribeiro et al. 2016)."""

import math

import numpy as np
from pydantic import Field

from domains import material
from domains.contract import Vector
from domains.task import Task
from explanations import layout
from explanations.phrases import say
from explanations.policy import Policy

MODALITY = "feature"
PHRASES = {
    "subset_title": "What the {agent} gets points for",
    "subset_lead": "These things make the most difference to the {agent}’s points. The list is not complete.",
}
TWIN = 0.999
"""The correlation above which two features always go together."""


class Options(material.Options):
    count: int | None = Field(None, ge=1)
    """How many features to show. The default is two thirds of the weighted ones, rounded up."""

    def size(self, task: Task) -> int:
        weighted = len(task.weighted)
        return self.count or min(math.ceil(2 * weighted / 3), weighted - 1)

    def check(self, task: Task) -> None:
        if not 0 < self.size(task) < len(task.weighted):
            raise material.PreparationError(
                f"A subset must show at least one weighted feature and not all, and there are {len(task.weighted)}. "
                "Lower `count`, or weigh more features."
            )


def k_lasso(counts: Vector, returns: Vector, k: int) -> list[int]:
    """The columns in use at the weakest penalty that leaves at most `k` of them."""
    from sklearn.linear_model import lars_path  # slow to load, and only a worker needs it

    spread = counts.std(axis=0)
    standardised = (counts - counts.mean(axis=0)) / np.where(spread > 0, spread, 1)
    path = lars_path(standardised, returns - returns.mean(), method="lasso")[2]
    return next(np.flatnonzero(knot).tolist() for knot in path.T[::-1] if np.count_nonzero(knot) <= k)


def _without_twins(counts: Vector, columns: list[int], weights: Vector) -> tuple[list[int], list[int]]:
    """LASSO cannot choose between two features that always go together, such as a landing and no crash.

    The one that counts for more competes, and the other is held back.
    """
    centred = counts - counts.mean(axis=0)
    lengths = np.linalg.norm(centred, axis=0)
    distinct: list[int] = []
    twins: list[int] = []
    for column in sorted(columns, key=lambda each: -abs(weights[each]) * lengths[each]):
        alike = np.abs(centred[:, column] @ centred[:, distinct]) > TWIN * lengths[column] * lengths[distinct]
        (twins if alike.any() else distinct).append(column)
    return distinct, twins


def explain(task: Task, policy: Policy, options: Options) -> material.Material:
    options.check(task)
    weighted, k = task.weighted, options.size(task)
    counts, returns = policy.regression_data(task.vector)
    # A distractor can enter the path by correlation, and has no weight to show.
    distinct, twins = _without_twins(counts, weighted, task.vector)
    picked = ([distinct[column] for column in k_lasso(counts[:, distinct], returns, k)] + twins)[:k]
    if len(picked) < k:
        raise material.PreparationError(
            f"Only {len(picked)} weighted features vary between routes. Lower the condition's `count` from {k}."
        )
    rows = [(task.domain.features[index], float(task.vector[index])) for index in picked]
    return material.Material(
        layout.explanation(say("subset_title"), say("subset_lead"), [[layout.bars(rows)]]),
        {"note": f"Shows {', '.join(feature.id for feature, _ in rows)}."},
    )

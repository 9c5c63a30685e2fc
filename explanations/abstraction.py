"""The reward in terms of concepts, weighted by least squares."""

import numpy as np

from domains import material
from domains.task import Task
from explanations import layout
from explanations.phrases import say
from explanations.policy import Policy

MODALITY = "feature"
PHRASES = {
    "abstraction_title": "What the {agent} gets points for",
    "abstraction_lead": "This is roughly what each kind of thing is worth to the {agent}. "
    "Things of the same kind may be worth different amounts.",
}


class Options(material.Options):
    def check(self, task: Task) -> None:
        if not any(member in task.weights for concept in task.concepts for member in concept.members):
            raise material.PreparationError(
                f"`abstraction` needs a concept that holds a weighted feature, and the task in {task.domain.id} has "
                "none. Give the task its own `concepts`."
            )


def explain(task: Task, policy: Policy, options: Options) -> material.Material:
    options.check(task)
    domain = task.domain
    counts, returns = policy.regression_data(task.vector)
    membership = np.array([domain.vector(dict.fromkeys(concept.members, 1)) for concept in task.concepts])
    # Centring fits an intercept, which keeps the average of what the concepts miss out of their weights.
    totals, returns = (counts - counts.mean(axis=0)) @ membership.T, returns - returns.mean()
    weights = np.linalg.lstsq(totals, returns)[0]
    r_squared = 1 - float(np.sum((returns - totals @ weights) ** 2) / np.sum(returns**2))
    rows = [(concept, round(float(weight), 1)) for concept, weight in zip(task.concepts, weights, strict=True)]
    return material.Material(
        layout.explanation(say("abstraction_title"), say("abstraction_lead"), [[layout.bars(rows)]]),
        {"r_squared": r_squared, "note": f"The concepts account for R² = {r_squared:.2f} of the returns."},
    )

"""The most and the least optimal trajectory, side by side."""

from pydantic import Field

from domains import material
from domains.footage import clip
from domains.task import Task
from explanations import layout
from explanations.policy import Policy

MODALITY = "policy"


class Options(material.Options):
    count: int = Field(3, ge=1, le=10)
    """How many maps to show."""


def explain(task: Task, policy: Policy, options: Options) -> material.Material:
    runs = [run for run in policy.runs if run.best_return > run.worst_return][: options.count]
    if len(runs) < options.count:
        raise material.PreparationError(
            f"The best and the worst route differ in only {len(runs)} teaching scenarios. "
            "Lower the condition's `count`."
        )
    pages = [
        [
            layout.clips(
                ("Best route", clip(task.domain, run.scenario, run.best)),
                ("Worst route", clip(task.domain, run.scenario, run.worst)),
            )
        ]
        for run in runs
    ]
    agent = task.domain.agent
    return material.Material(
        layout.explanation(
            f"The {agent}’s best and worst routes",
            f"The best route earns the {agent} the most points, and the worst earns it the fewest. "
            "Play both on each map.",
            pages,
            "Map",
        )
    )

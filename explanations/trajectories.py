"""The most and the least optimal trajectory, side by side."""

from pydantic import Field

from domains import material
from domains.footage import clip
from domains.task import Task
from explanations import layout
from explanations.phrases import say
from explanations.policy import Policy

MODALITY = "policy"
PHRASES = {
    "trajectories_title": "The {agent}’s best and worst routes",
    "trajectories_lead": "The best route earns the {agent} the most points, and the worst earns it the fewest. "
    "Play both on each map.",
    "trajectories_best": "Best route",
    "trajectories_worst": "Worst route",
    "trajectories_page": "Map",
}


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
                (say("trajectories_best"), clip(task.domain, run.scenario, run.best)),
                (say("trajectories_worst"), clip(task.domain, run.scenario, run.worst)),
            )
        ]
        for run in runs
    ]
    return material.Material(
        layout.explanation(say("trajectories_title"), say("trajectories_lead"), pages, say("trajectories_page"))
    )

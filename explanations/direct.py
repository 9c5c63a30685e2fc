"""The whole reward: every weighted feature with its weight."""

from domains import material
from domains.task import Task
from explanations import layout
from explanations.policy import Policy

MODALITY = "feature"


class Options(material.Options):
    pass


def explain(task: Task, policy: Policy, options: Options) -> material.Material:
    rows = [(task.domain.features[index], float(task.vector[index])) for index in task.weighted]
    agent = task.domain.agent
    return material.Material(
        layout.explanation(
            f"What the {agent} gets points for",
            f"This is everything that gains or loses the {agent} points. Nothing else counts.",
            [[layout.bars(rows)]],
        )
    )

"""The whole reward: every weighted feature with its weight."""

from domains import material
from domains.task import Task
from explanations import layout
from explanations.phrases import say
from explanations.policy import Policy

MODALITY = "feature"
PHRASES = {
    "direct_title": "What the {agent} gets points for",
    "direct_lead": "This is everything that gains or loses the {agent} points. Nothing else counts.",
}


class Options(material.Options):
    pass


def explain(task: Task, policy: Policy, options: Options) -> material.Material:
    rows = [(task.domain.features[index], float(task.vector[index])) for index in task.weighted]
    return material.Material(layout.explanation(say("direct_title"), say("direct_lead"), [[layout.bars(rows)]]))

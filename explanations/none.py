"""The control: the introduction again, and nothing about the reward."""

from domains import material
from domains.footage import still
from domains.task import Purpose, Task
from explanations import layout
from explanations.phrases import say
from explanations.policy import Policy

MODALITY = "none"
PHRASES = {
    "none_title": "The {agent}’s world",
    "none_lead": "Look over the {agent}’s world once more, and think about what might gain or lose it points.",
    "none_map": "The practice map",
}


class Options(material.Options):
    pass


def explain(task: Task, policy: Policy, options: Options) -> material.Material:
    domain = task.domain
    scene = layout.clips((say("none_map"), still(domain, task.scenario(Purpose.PRACTICE, 0))))
    page = [scene, layout.note(*domain.rules)]
    return material.Material(layout.explanation(say("none_title"), say("none_lead"), [page]))

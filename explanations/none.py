"""The control: the introduction again, and nothing about the reward."""

from domains import material
from domains.footage import still
from domains.task import Purpose, Task
from explanations import layout
from explanations.policy import Policy

MODALITY = "none"


class Options(material.Options):
    pass


def explain(task: Task, policy: Policy, options: Options) -> material.Material:
    domain = task.domain
    scene = layout.clips(("The practice map", still(domain, task.scenario(Purpose.PRACTICE, 0))))
    return material.Material(
        layout.explanation(
            f"The {domain.agent}’s world",
            f"Look over the {domain.agent}’s world once more, and think about what might gain or lose it points.",
            [[scene, layout.note(*domain.rules)]],
        )
    )

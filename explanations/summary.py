"""A policy summary: short clips around the states where the choice of action matters most."""

from pydantic import Field

from domains import material
from domains.footage import clip
from domains.task import Task
from explanations import layout
from explanations.highlights import CONTEXT, highlights
from explanations.policy import Policy

MODALITY = "policy"


class Options(material.Options):
    count: int = Field(5, ge=1, le=20)
    """How many clips to show."""
    context: int = Field(CONTEXT, ge=0, le=20)
    """How many steps each clip shows before and after the important one."""


def explain(task: Task, policy: Policy, options: Options) -> material.Material:
    agent, pages = task.domain.agent, []
    for moment in highlights(policy, options.count, options.context):
        actions = moment.run.best
        first = max(moment.step - options.context, 0)
        last = min(moment.step + 1 + options.context, len(actions))
        footage = clip(task.domain, moment.run.scenario, actions, first, last)
        choice = task.domain.actions[actions[moment.step]].label
        pages.append(
            [
                layout.clips((f"Part of the {agent}’s best route", footage), key_frame=moment.step - first),
                layout.note(
                    f"The dashed ring marks the key moment. There the {agent} chooses “{choice}”.",
                    "A wrong choice at that moment could have cost it many points.",
                ),
            ]
        )
    return material.Material(
        layout.explanation(
            f"Key moments on the {agent}’s routes",
            f"Each short clip shows the {agent} at a moment when its choice matters a lot. Play them all.",
            pages,
            "Moment",
        )
    )

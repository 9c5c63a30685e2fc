"""A policy summary: short clips around the states where the choice of action matters most."""

from pydantic import Field

from domains import material
from domains.footage import clip
from domains.task import Task
from explanations import layout
from explanations.highlights import highlights, usual_context
from explanations.policy import Policy

MODALITY = "policy"


class Options(material.Options):
    count: int | None = Field(None, ge=1, le=20)
    """How many clips to show. The default is 5, or fewer if no more differ from each other."""
    context: int | None = Field(None, ge=0, le=50)
    """How many steps each clip shows before and after the important one. The default suits the domain."""


def explain(task: Task, policy: Policy, options: Options) -> material.Material:
    agent, pages = task.domain.agent, []
    context = usual_context(task.domain) if options.context is None else options.context
    for moment in highlights(policy, options.count, context):
        actions = moment.run.best
        first = max(moment.step - context, 0)
        last = min(moment.step + 1 + context, len(actions))
        footage = clip(task.domain, moment.run.scenario, actions, first, last)
        choice = task.domain.actions[actions[moment.step]].label
        pages.append(
            [
                layout.clips((f"Part of the {agent}’s best route", footage), key_frame=moment.step - first),
                layout.note(
                    f"The clip waits at the key moment, marked in purple. There the {agent} chooses “{choice}”.",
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
        ),
        {"note": f"Key moments shown: {len(pages)}."},
    )

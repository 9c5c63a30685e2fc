"""A policy summary: short clips around the states where the choice of action matters most."""

from pydantic import Field

from domains import material
from domains.footage import clip
from domains.task import Task
from explanations import layout
from explanations.highlights import highlights, usual_context
from explanations.phrases import say
from explanations.policy import Policy

MODALITY = "policy"
PHRASES = {
    "summary_title": "Key moments on the {agent}’s routes",
    "summary_lead": "Each short clip shows the {agent} at a moment when its choice matters a lot. Play them all.",
    "summary_clip": "Part of the {agent}’s best route",
    "summary_choice": "The clip waits at the key moment, marked in purple. There the {agent} chooses “{choice}”.",
    "summary_stakes": "A wrong choice at that moment could have cost it many points.",
    "summary_page": "Moment",
}


class Options(material.Options):
    count: int | None = Field(None, ge=1, le=20)
    """How many clips to show. The default is 5, or fewer if no more differ from each other."""
    context: int | None = Field(None, ge=0, le=50)
    """How many steps each clip shows before and after the important one. The default suits the domain."""


def explain(task: Task, policy: Policy, options: Options) -> material.Material:
    pages = []
    context = usual_context(task.domain) if options.context is None else options.context
    for moment in highlights(policy, options.count, context):
        actions = moment.run.best
        first = max(moment.step - context, 0)
        last = min(moment.step + 1 + context, len(actions))
        footage = clip(task.domain, moment.run.scenario, actions, first, last)
        choice = task.domain.actions[actions[moment.step]].label
        pages.append(
            [
                layout.clips((say("summary_clip"), footage), key_frame=moment.step - first),
                layout.note(say("summary_choice", choice=choice), say("summary_stakes")),
            ]
        )
    return material.Material(
        layout.explanation(say("summary_title"), say("summary_lead"), pages, say("summary_page")),
        {"note": f"Key moments shown: {len(pages)}."},
    )

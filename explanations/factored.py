"""Q-values split by feature, with the minimal sufficient explanation (Juozapaitis et al. 2019)."""

from collections.abc import Sequence
from functools import reduce

import numpy as np
from pydantic import Field

from domains import material
from domains.contract import Domain, State, Vector
from domains.footage import clip
from domains.task import Task
from explanations import layout
from explanations.highlights import Moment, highlights, usual_context
from explanations.phrases import say
from explanations.policy import Policy

MODALITY = "policy"
PHRASES = {
    "factored_title": "How the {agent} weighs its choices",
    "factored_lead": "At each key moment, the table shows what the {agent} would gain and lose by making each move "
    "and then finishing its route as well as it can.",
    "factored_clip": "Where the {agent} is",
    "factored_beats": "“{chosen}” beats “{second}” because it does better on {reasons}.",
    "factored_outweighs": "That outweighs doing worse on {reasons}.",
    "factored_tie": "“{other}” would be just as good as “{chosen}”.",
    "factored_reason": "“{feature}” (by {amount})",
    "factored_and": "{first} and {second}",
    "factored_page": "Moment",
}


class Options(material.Options):
    count: int | None = Field(None, ge=1, le=20)
    """How many states to show. The default is 5, or fewer if no more differ from each other."""


def minimal_sufficient(advantage: Vector) -> tuple[list[int], list[int]]:
    """MSX+ and MSX− of one action's Q minus a worse one's, by feature.

    MSX+ is the fewest reasons for that outweigh all reasons against. MSX− is the fewest reasons against that
    make every member of MSX+ necessary.
    """
    reasons_for = _fewest_exceeding(advantage, -advantage[advantage < 0].sum())
    return reasons_for, _fewest_exceeding(-advantage, advantage[reasons_for[:-1]].sum())


def _fewest_exceeding(values: Vector, bound: float) -> list[int]:
    largest_first = [int(index) for index in np.argsort(-values, kind="stable") if values[index] > 0]
    return largest_first[: int(np.sum(np.cumsum(values[largest_first]) <= bound)) + 1]


def explain(task: Task, policy: Policy, options: Options) -> material.Material:
    moments = highlights(policy, options.count, usual_context(task.domain))
    pages = [_page(task.domain, moment) for moment in moments]
    return material.Material(
        layout.explanation(say("factored_title"), say("factored_lead"), pages, say("factored_page")),
        {"note": f"Key moments shown: {len(moments)}."},
    )


def _page(domain: Domain[State], moment: Moment) -> list[material.Json]:
    run, step = moment.run, moment.step
    q = {action: np.array(parts) for action, parts in sorted(run.q[step].items())}
    totals = {action: round(float(parts.sum()), 9) for action, parts in q.items()}
    chosen = run.best[step]
    columns = [{"action": action, "total": totals[action], "chosen": action == chosen} for action in q]
    by_feature = zip(domain.features, np.array(list(q.values())).T.tolist(), strict=True)
    rows = sorted((row for row in by_feature if any(row[1])), key=lambda row: -sum(row[1]))
    # A still picture would not show how fast things move in a continuous world.
    first = step if domain.finite else max(step - usual_context(domain), 0)
    footage = clip(domain, run.scenario, run.best, first, step)
    return [
        layout.clips((say("factored_clip"), footage), key_frame=step - first),
        layout.bar_table(columns, rows),
        layout.note(*_reasons(domain, q, totals, chosen)),
    ]


def _reasons(domain: Domain[State], q: dict[int, Vector], totals: dict[int, float], chosen: int) -> list[material.Json]:
    name = {action: domain.actions[action].label for action in q}
    # An equally good action has no reasons against it, so the runner-up is the best of the worse ones.
    tied = [name[action] for action in q if action != chosen and totals[action] == totals[chosen]]
    second = max((action for action in q if totals[action] < totals[chosen]), key=totals.__getitem__)
    advantage = q[chosen] - q[second]
    reasons_for, reasons_against = minimal_sufficient(advantage)

    def listed(features: Sequence[int]) -> material.Json:
        reasons = (
            say("factored_reason", feature=domain.features[index].label, amount=abs(float(advantage[index])))
            for index in features
        )
        return reduce(lambda first, second: say("factored_and", first=first, second=second), reasons)

    sentences = [say("factored_beats", chosen=name[chosen], second=name[second], reasons=listed(reasons_for))]
    if reasons_against:
        sentences.append(say("factored_outweighs", reasons=listed(reasons_against)))
    return sentences + [say("factored_tie", other=other, chosen=name[chosen]) for other in tied]

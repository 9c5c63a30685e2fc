"""Q-values split by feature, with the minimal sufficient explanation (Juozapaitis et al. 2019)."""

from collections.abc import Sequence

import numpy as np
from pydantic import Field

from domains import material
from domains.contract import Domain, State, Vector
from domains.footage import clip
from domains.task import Task
from explanations import layout
from explanations.highlights import Moment, highlights, usual_context
from explanations.policy import Policy

MODALITY = "policy"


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
    agent, moments = task.domain.agent, highlights(policy, options.count, usual_context(task.domain))
    return material.Material(
        layout.explanation(
            f"How the {agent} weighs its choices",
            f"At each key moment, the table shows what the {agent} would gain and lose by making each move "
            "and then finishing its route as well as it can.",
            [_page(task.domain, moment) for moment in moments],
            "Moment",
        ),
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
        layout.clips((f"Where the {domain.agent} is", footage), key_frame=step - first),
        layout.bar_table(columns, rows),
        layout.note(*_reasons(domain, q, totals, chosen)),
    ]


def _reasons(domain: Domain[State], q: dict[int, Vector], totals: dict[int, float], chosen: int) -> list[str]:
    name = {action: f"“{domain.actions[action].label}”" for action in q}
    # An equally good action has no reasons against it, so the runner-up is the best of the worse ones.
    tied = [name[action] for action in q if action != chosen and totals[action] == totals[chosen]]
    second = max((action for action in q if totals[action] < totals[chosen]), key=totals.__getitem__)
    advantage = q[chosen] - q[second]
    reasons_for, reasons_against = minimal_sufficient(advantage)

    def listed(features: Sequence[int]) -> str:
        labels = {index: domain.features[index].label for index in features}
        return " and ".join(
            f"{label[0].lower()}{label[1:]} (by {abs(advantage[index]):.3g})" for index, label in labels.items()
        )

    sentences = [f"{name[chosen]} beats {name[second]} because it does better on {listed(reasons_for)}."]
    if reasons_against:
        sentences.append(f"That outweighs doing worse on {listed(reasons_against)}.")
    if tied:
        sentences.append(f"{' or '.join(tied)} would be just as good as {name[chosen]}.")
    return sentences

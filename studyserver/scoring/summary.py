"""Scores by condition."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np
from django.db.models import Count, Q

from studyserver.participants.models import Outcome
from studyserver.scoring.models import MAIN_SCORES, MEASURES, Score
from studyserver.scoring.scores import refresh_scores
from studyserver.studies.design import design_of
from studyserver.studies.models import Version


@dataclass(frozen=True)
class Statistic:
    n: int
    mean: float | None
    sd: float | None

    @classmethod
    def of(cls, values: np.ndarray) -> "Statistic":
        values = values[~np.isnan(values)]
        n = len(values)
        return cls(n, float(values.mean()) if n else None, float(values.std(ddof=1)) if n > 1 else None)


@dataclass(frozen=True)
class ConditionSummary:
    name: str
    modality: str
    assigned: int
    kept: int
    scores: dict[str, Statistic]


def summarise(version: Version, responder: str) -> dict[str, list[ConditionSummary]]:
    """For each task, the scores of those who completed and are not excluded. Versions are never pooled."""
    design, participants = design_of(version.pk, False), version.participants.filter(responder=responder)
    refresh_scores(participants)
    scores = Score.objects.filter(participant__in=participants)
    is_kept = Q(participant__outcome=Outcome.COMPLETED, participant__excluded=False)
    tallies = scores.values_list("task", "condition").annotate(assigned=Count("pk"), kept=Count("pk", filter=is_kept))
    counts = {(task, condition): (assigned, kept) for task, condition, assigned, kept in tallies}
    cells, names = defaultdict(list), (*MAIN_SCORES, "fr_auto", *MEASURES)
    for task, name, *values in scores.filter(is_kept).values_list("task", "condition", *names):
        cells[task, name].append(values)

    def summary(task: str, name: str) -> ConditionSummary:
        columns = np.array(cells[task, name], dtype=float).reshape(-1, len(names)).T
        statistics = dict(zip(names, map(Statistic.of, columns), strict=True))
        modality = design.conditions[name]["modality"]
        return ConditionSummary(name, modality, *counts.get((task, name), (0, 0)), statistics)

    return {task: [summary(task, name) for name in design.conditions] for task in design.tasks}

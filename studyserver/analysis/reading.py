"""Reads the kept people's scores into a Sample."""

import numpy as np
from django.db.models import F

from studyserver.analysis.sample import ABSENT, PARTS, Sample
from studyserver.analysis.selection import Selection
from studyserver.scoring.models import Score
from studyserver.scoring.scores import floors, unsaved_scores
from studyserver.studies.design import design_of

NUMBERS = (*PARTS, "tlx")
COLUMNS = ("participant_id", "task", "condition", *NUMBERS)


def read_sample(selection: Selection) -> Sample:
    """Call it within a snapshot, after refreshing the scores."""
    spec = selection.spec
    people = np.array(selection.kept.order_by("pk").values_list("pk", "version", "swapped"), dtype=int).reshape(-1, 3)
    stored = Score.objects.filter(participant__in=selection.kept, position=F("participant__position"))
    rows = list(stored.values_list(*COLUMNS))
    # Whoever finished or was coded since the refresh is scored here, so that the tests and the flow agree.
    late = unsaved_scores(sorted(set(people[:, 0].tolist()) - {row[0] for row in rows}))
    rows += [tuple(getattr(score, column) for column in COLUMNS) for score in late]
    ids, tasks, names, *numbers = zip(*rows, strict=True) if rows else [()] * len(COLUMNS)

    column_of = {task["id"]: at for at, task in enumerate(spec["tasks"])}
    index_of = {condition["name"]: at for at, condition in enumerate(spec["conditions"])}
    places = np.searchsorted(people[:, 0], ids), np.fromiter(map(column_of.get, tasks), int)
    conditions = np.full((len(people), len(column_of)), ABSENT)
    conditions[places] = np.fromiter(map(index_of.get, names), int)
    scores = {name: np.full(conditions.shape, np.nan) for name in NUMBERS}
    for name, values in zip(NUMBERS, numbers, strict=True):
        scores[name][places] = values

    guessing = {part: np.zeros(conditions.shape) for part in PARTS}
    for version, swapped in set(map(tuple, people[:, 1:].tolist())):
        theirs = (people[:, 1] == version) & (people[:, 2] == swapped)
        by_task = [floors(design_of(version, bool(swapped)), task) for task in column_of]
        for part in PARTS:
            guessing[part][theirs] = [floor[part] for floor in by_task]
    return Sample(spec, conditions, scores, guessing)

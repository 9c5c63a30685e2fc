"""The CSV files. docs/data.md describes their columns."""

import csv
import json
from collections.abc import Callable, Iterator, Sequence
from datetime import datetime
from functools import cache
from typing import TextIO

from django.db.models import QuerySet

from studyserver.participants.models import Answer, Participant
from studyserver.scoring.models import MAIN_SCORES, MEASURES, SCORES, Score
from studyserver.scoring.scores import floors, refresh_scores
from studyserver.studies.design import design_of
from studyserver.studies.taskspec import Complexity

Rows = Iterator[Sequence[object]]


def score_rows(participants: QuerySet[Participant]) -> Rows:
    refresh_scores(participants)
    yield (
        *("participant", "study", "version", "task", "condition", "technique", "modality", "domain", "world_of"),
        *(f"{axis}_complexity" for axis in Complexity.model_fields),
        *("task_order", *SCORES, *MEASURES),
        *(f"{name}_floor" for name in MAIN_SCORES),
        *("best_return_proven", "responder", "finished", "started_at", "finished_at"),
    )

    @cache
    def about(version: int, swapped: bool, task: str, name: str) -> tuple[list[str], list[str]]:
        design = design_of(version, swapped)
        condition, spec, floor = design.conditions[name], design.tasks[task], floors(design, task)
        labels = [design.spec["id"], design.label, task, name, condition["technique"], condition["modality"]]
        labels += [spec["domain"], spec["world_of"], *(spec["complexity"][axis] for axis in Complexity.model_fields)]
        proven = _flag(design.material(task, "demonstration").private["exact"])
        return labels, [*(str(floor[score]) for score in MAIN_SCORES), proven]

    person = ("code", "version", "swapped", "responder", "started_at", "finished_at")
    scores = Score.objects.filter(participant__in=participants).order_by("participant", "task")
    for code, version, swapped, responder, started, finished, task, condition, *numbers in scores.values_list(
        *(f"participant__{field}" for field in person), "task", "condition", "task_order", *SCORES, *MEASURES
    ).iterator():
        labels, benchmarks = about(version, swapped, task, condition)
        yield code, *labels, *numbers, *benchmarks, responder, _flag(finished), _time(started), _time(finished)


def answer_rows(participants: QuerySet[Participant]) -> Rows:
    yield "participant", "task", "step", "kind", "received_at", "text", "value"
    answers = Answer.objects.filter(participant__in=participants).order_by("participant", "position")
    for *labels, received, value in answers.values_list(
        "participant__code", "task", "position", "kind", "received_at", "value"
    ).iterator():
        exact = json.dumps(value, ensure_ascii=False, sort_keys=True)
        yield *labels, _time(received), _as_text(value.get("text", "")), exact


FILES: dict[str, Callable[[QuerySet[Participant]], Rows]] = {"scores.csv": score_rows, "answers.csv": answer_rows}


def write_csv(name: str, participants: QuerySet[Participant], file: TextIO) -> int:
    """Returns the number of rows below the header."""
    writer, count = csv.writer(file), -1
    for row in FILES[name](participants):
        writer.writerow(row)
        count += 1
    return count


def _as_text(text: str) -> str:
    """A leading apostrophe stops a spreadsheet from running a cell as a formula."""
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def _flag(value: object) -> str:
    return "true" if value else "false"


def _time(moment: datetime | None) -> str:
    return moment.isoformat(timespec="milliseconds") if moment else ""

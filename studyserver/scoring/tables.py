"""The rows of the CSV files. docs/data.md describes their columns. None holds a platform id."""

import json
from collections.abc import Callable, Iterator, Sequence
from datetime import datetime
from functools import cache
from itertools import chain
from operator import attrgetter
from typing import Any

from django.db.models import QuerySet

from assessments.questionnaire import responses
from studyserver.participants.exclusion import reason_for
from studyserver.participants.models import Answer, Participant
from studyserver.participants.quality import Trace
from studyserver.participants.steps import QUESTIONS
from studyserver.scoring.models import MAIN_SCORES, MEASURES, SCORES, Score
from studyserver.scoring.scores import floors, stale_ids, unsaved_scores
from studyserver.spreadsheets import as_text
from studyserver.studies.design import Design, design_of
from studyserver.studies.taskspec import Complexity

Rows = Iterator[Sequence[object]]
TOTALS = (*Trace.model_fields, "pauses", "shortest_viewing_ms", "failed_checks", "timeouts", "untraced_steps")


def participant_rows(participants: QuerySet[Participant]) -> Rows:
    yield (
        *("participant", "study", "version", "responder", "platform", "group", "condition", "tasks", "outcome"),
        *("excluded", "exclusion_reason", "flags", "consent_version", "started_at", "finished_at", *TOTALS),
    )
    for person in participants.order_by("pk").iterator():
        design = person.design
        yield (
            *(person.code, design.spec["id"], design.label, person.responder, person.platform, person.group),
            *(person.condition, person.sequence, person.status, _flag(person.excluded), as_text(reason_for(person))),
            *(person.flags, design.consent_version, _time(person.started_at), _time(person.finished_at)),
            *map(person.quality.get, TOTALS),
        )


def score_rows(participants: QuerySet[Participant]) -> Rows:
    yield (
        *("participant", "study", "version", "task", "condition", "technique", "modality", "domain", "world_of"),
        *(f"{axis}_complexity" for axis in Complexity.model_fields),
        *("task_order", *SCORES, *MEASURES),
        *(f"{name}_floor" for name in MAIN_SCORES),
        *("best_return_proven", "responder", "excluded", "flags", "finished", "started_at", "finished_at"),
    )

    @cache
    def about(version: int, swapped: bool, task: str, name: str) -> tuple[list[str], list[str]]:
        design = design_of(version, swapped)
        condition, spec, floor = design.conditions[name], design.tasks[task], floors(design, task)
        labels = [design.spec["id"], design.label, task, name, condition["technique"], condition["modality"]]
        labels += [spec["domain"], spec["world_of"], *(spec["complexity"][axis] for axis in Complexity.model_fields)]
        proven = _flag(design.material(task, "demonstration").private["exact"])
        return labels, [*(str(floor[score]) for score in MAIN_SCORES), proven]

    person = ("code", "version_id", "swapped", "responder", "excluded", "flags", "started_at", "finished_at")
    columns = [*(f"participant__{field}" for field in person), "task", "condition", "task_order", *SCORES, *MEASURES]
    # Whoever answered between scoring and the snapshot is scored here, so that the files agree.
    stale = stale_ids(participants)
    stored = Score.objects.filter(participant__in=participants).exclude(participant__in=stale)
    fresh = map(attrgetter(*(column.replace("__", ".") for column in columns)), unsaved_scores(stale))
    for row in chain(stored.order_by("participant", "task").values_list(*columns).iterator(), fresh):
        code, version, swapped, responder, excluded, flags, started, finished, task, condition, *numbers = row
        labels, benchmarks = about(version, swapped, task, condition)
        standing = responder, _flag(excluded), flags, _flag(finished), _time(started), _time(finished)
        yield code, *labels, *numbers, *benchmarks, *standing


def answer_rows(participants: QuerySet[Participant]) -> Rows:
    yield "participant", "version", "task", "step", "kind", "received_at", "text", "value", *Trace.model_fields
    for code, version, swapped, task, step, kind, received, value, trace in _answers(participants):
        exact = json.dumps(value, ensure_ascii=False, sort_keys=True)
        labels = code, design_of(version, swapped).label, task, step, kind, _time(received)
        yield *labels, as_text(value.get("text", "")), exact, *map(trace.get, Trace.model_fields)


def questionnaire_rows(participants: QuerySet[Participant]) -> Rows:
    yield "participant", "version", "task", "step", "questionnaire", "item", "value", "text", "passed"
    shown = cache(Design.questionnaire_in)
    for code, version, swapped, task, step, _, _, answer, _ in _answers(participants, kind__in=QUESTIONS):
        design, name = design_of(version, swapped), answer["questionnaire"]
        for item, value, words, passed in responses(shown(design, task, name), answer):
            number = " ".join(map(str, value)) if isinstance(value, list) else None if isinstance(value, str) else value
            yield (
                code,
                design.label,
                task,
                step,
                name,
                item,
                number,
                as_text(words),
                "" if passed is None else _flag(passed),
            )


TABLES: dict[str, Callable[[QuerySet[Participant]], Rows]] = {
    "participants.csv": participant_rows,
    "scores.csv": score_rows,
    "answers.csv": answer_rows,
    "questionnaires.csv": questionnaire_rows,
}


def _answers(participants: QuerySet[Participant], **conditions: Any) -> Iterator[tuple[Any, ...]]:
    answers = Answer.objects.filter(participant__in=participants, **conditions).order_by("participant", "position")
    columns = ("task", "position", "kind", "received_at", "value", "trace")
    return answers.values_list("participant__code", "participant__version", "participant__swapped", *columns).iterator()


def _flag(value: object) -> str:
    return "true" if value else "false"


def _time(moment: datetime | None) -> str:
    return moment.isoformat(timespec="milliseconds") if moment else ""

"""Every answer as it was stored, and those to questions laid out so that no JSON need be read."""

import json
from collections.abc import Iterator
from functools import lru_cache

from assessments import ASSESSMENTS
from assessments.demonstration import human_return
from assessments.questionnaire import responses
from domains.declarations import MAX_WEIGHT
from studyserver.exports.batch import Batch
from studyserver.exports.columns import OF_A_STEP, Column
from studyserver.exports.table import Row, Table
from studyserver.participants.steps import QUESTIONS, TIMED
from studyserver.studies.design import Design

KINDS = ("consent", "instructions", *QUESTIONS, "introduction", "practice", *TIMED, *ASSESSMENTS)
SIDES = ("A", "B")
WEIGHT = (-MAX_WEIGHT, MAX_WEIGHT)
TRACE = (
    Column("active_ms", "integer", "The step's time on screen, as the browser reported it.", "ms"),
    Column("hidden_ms", "integer", "The step's time with the tab hidden or the Stop dialog open.", "ms"),
    Column("replays", "integer", "Replays of clips in this step."),
    Column("clip_pauses", "integer", "Pauses of clips in this step."),
    Column("reloads", "integer", "Reloads of the page in this step."),
    Column("pasted_characters", "integer", "Characters pasted in this step."),
    Column("window_width", "integer", "The window's width at this answer.", "CSS pixels"),
    Column("window_height", "integer", "The window's height at this answer.", "CSS pixels"),
)

_exactly = json.JSONEncoder(ensure_ascii=False, sort_keys=True).encode
_as_shown = lru_cache(maxsize=1024)(Design.questionnaire_in)


def _answers(batch: Batch) -> Iterator[Row]:
    traced = [column.name for column in TRACE]
    for given in batch.answers():
        value = given.value
        yield (
            *given.place,
            given.kind,
            given.received_at,
            value.get("text"),
            _exactly(value),
            *map(given.trace.get, traced),
        )


def _weights(batch: Batch) -> Iterator[Row]:
    for given in batch.answers("feature_selection"):
        chosen, truth = given.value["weights"], given.design.tasks[given.task]["weights"]
        for position, feature in enumerate(given.value["listed"], 1):
            yield *given.place, feature, position, feature in chosen, chosen.get(feature, 0), truth.get(feature, 0)


def _choices(batch: Batch) -> Iterator[Row]:
    for given in batch.answers("preference"):
        pair, route, side = given.value["pair"], given.value["route"], given.value["side"]
        better, returns = _truth(given.design, given.task, pair)
        is_correct = route == better
        sides = SIDES[side], SIDES[side if is_correct else 1 - side]
        yield *given.place, pair + 1, *sides, is_correct, returns[route], returns[1 - route]


@lru_cache(maxsize=4096)
def _truth(design: Design, task: str, index: int) -> tuple[int, list[float]]:
    pair, reward = design.material(task, "preference").private["pairs"][index], design.material(task, "demonstration")
    return pair["better"], [human_return(reward, {"counts": counts}) for counts in pair["counts"]]


def _questionnaires(batch: Batch) -> Iterator[Row]:
    for given in batch.answers(*QUESTIONS):
        name = given.value["questionnaire"]
        for item, value, words, passed in responses(_as_shown(given.design, given.task, name), given.value):
            ticked = " ".join(map(str, value)) if isinstance(value, list) else None
            yield *given.place, name, item, None if isinstance(value, list | str) else value, ticked, words, passed


ANSWERS = Table(
    "answers",
    "Answers",
    "A row for each step that was answered, with the free responses and the time that each step took.",
    ("participant", "step"),
    (
        *OF_A_STEP,
        Column("kind", "label", "The kind of step.", levels=KINDS),
        Column("received_at", "time", "When the server stored the answer."),
        Column("text", "text", "The free response."),
        Column("value", "text", "The exact answer, as JSON."),
        *TRACE,
    ),
    _answers,
)
WEIGHTS = Table(
    "weights",
    "Feature weights",
    "A row for each feature listed in feature selection, with the weight given and the true one.",
    ("participant", "task", "feature"),
    (
        *OF_A_STEP,
        Column("feature", "label", "The feature's id."),
        Column("list_position", "integer", "Its place in the list that this person saw, from 1."),
        Column("selected", "boolean", "Whether they said that it matters."),
        Column("weight", "integer", "The weight that they gave. Leaving it out is the answer 0.", span=WEIGHT),
        Column("true_weight", "integer", "Its weight in the agent's reward. A distractor's is 0.", span=WEIGHT),
    ),
    _weights,
)
CHOICES = Table(
    "choices",
    "Preference choices",
    "A row for each pair of routes, with the one chosen and the better one.",
    ("participant", "task", "pair"),
    (
        *OF_A_STEP,
        Column("pair", "integer", "The pair's number in its world, from 1. It is the same pair for everyone."),
        Column("chosen_side", "label", "The route that they chose, as it was labelled for them.", levels=SIDES),
        Column("better_side", "label", "The route with the higher return.", levels=SIDES),
        Column("correct", "boolean", "Whether they chose the better route."),
        Column("chosen_return", "number", "The true return of the chosen route."),
        Column("other_return", "number", "The true return of the other route."),
    ),
    _choices,
)
QUESTIONNAIRES = Table(
    "questionnaires",
    "Questionnaires",
    "A row for each questionnaire item, answered or skipped. Each try at a comprehension check has its own.",
    ("participant", "step", "item"),
    (
        *OF_A_STEP,
        Column("questionnaire", "label", "The questionnaire's id."),
        Column("item", "label", "The item's id."),
        Column("value", "number", "The number given, or that of the one option chosen, from 1."),
        Column("ticked", "label", "If several options may be ticked: their numbers, with spaces between."),
        Column("text", "text", "The words of the chosen options, or what was typed."),
        Column("passed", "boolean", "Whether they passed, if the item is a check."),
    ),
    _questionnaires,
)

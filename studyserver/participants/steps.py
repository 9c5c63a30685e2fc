"""The sequence of screens that one participant gets, and what each accepts."""

from functools import lru_cache
from typing import Literal, NamedTuple

from assessments import ASSESSMENTS, demonstration
from assessments.screen import Answer, Screen, Variant
from domains.material import Json
from domains.seeding import derive_seed, shuffled
from studyserver.studies.design import Design

# Steps with a question. The others are read and then passed with an empty answer.
SCREENS: dict[str, Screen] = {"practice": demonstration, **ASSESSMENTS}
TASK_PARTS = ("introduction", "practice", "explanation", *ASSESSMENTS)


class Step(NamedTuple):
    kind: str
    task: str = ""
    task_number: int = 0
    variant: Variant = ()
    number: int = 1
    """Its place among the `of` steps of its kind in its task."""
    of: int = 1


class Consent(Answer):
    agreed: Literal[True]


def task_order(design: Design, seed: int) -> list[str]:
    tasks = list(design.tasks)
    return [tasks[index] for index in shuffled(len(tasks), seed, "tasks")]


@lru_cache(maxsize=4096)
def steps_for(design: Design, seed: int) -> tuple[Step, ...]:
    """The sequence owes nothing to the condition, so its length and order cannot reveal it."""
    steps = [Step("consent")]
    for task_number, task in enumerate(task_order(design, seed), 1):
        for kind in TASK_PARTS:
            variants: list[Variant] = [()]
            if kind in SCREENS:
                variants = SCREENS[kind].variants(design.material(task, kind).shown, derive_seed(seed, task, kind))
            steps += [
                Step(kind, task, task_number, variant, number, len(variants))
                for number, variant in enumerate(variants, 1)
            ]
    return (*steps, Step("end"))


def check_answer(design: Design, step: Step, answer: Json) -> Json:
    if step.kind in SCREENS:
        return SCREENS[step.kind].check(design.material(step.task, step.kind), step.variant, answer)
    return (Consent if step.kind == "consent" else Answer).model_validate(answer).model_dump()

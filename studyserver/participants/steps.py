"""The sequence of screens that one participant gets, and what each accepts."""

from functools import lru_cache
from typing import Literal, NamedTuple

from assessments import ASSESSMENTS, demonstration, viewing
from assessments.screen import Answer, Screen, Variant
from domains.material import Json
from domains.seeding import derive_seed
from studyserver.participants.models import Participant
from studyserver.studies.design import Design

SCREENS: dict[str, Screen] = {"practice": demonstration, **ASSESSMENTS}
TIMED = ("rover_practice", "explanation")
TASK_PARTS = ("introduction", "practice", *TIMED, *ASSESSMENTS)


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


def steps_of(participant: Participant) -> tuple[Step, ...]:
    """They owe nothing to the condition, so their number and order cannot reveal it."""
    design = participant.design
    # Before consent no tasks are assigned, and any would do for counting the steps.
    sequence = participant.sequence or " ".join(
        next(iter(design.spec["groups"].values()))[: design.spec["tasks_per_person"]]
    )
    return _steps(design, participant.seed, sequence)


@lru_cache(maxsize=4096)
def _steps(design: Design, seed: int, sequence: str) -> tuple[Step, ...]:
    steps = [Step("consent")]
    for task_number, task in enumerate(sequence.split(), 1):
        for kind in TASK_PARTS:
            variants: list[Variant] = [()] if kind != "rover_practice" or design.tasks[task]["rover"] else []
            if kind in SCREENS:
                variants = SCREENS[kind].variants(design.material(task, kind).shown, derive_seed(seed, task, kind))
            steps += [
                Step(kind, task, task_number, variant, number, len(variants))
                for number, variant in enumerate(variants, 1)
            ]
    return (*steps, Step("end"))


@lru_cache(maxsize=256)
def viewing_terms(design: Design, step: Step) -> Json:
    return viewing.terms(design.tasks[step.task], practice=step.kind == "rover_practice")


def check_answer(design: Design, step: Step, answer: Json) -> Json:
    if step.kind in SCREENS:
        return SCREENS[step.kind].check(design.material(step.task, step.kind), step.variant, answer)
    if step.kind in TIMED:
        return viewing.check(viewing_terms(design, step), answer)
    return (Consent if step.kind == "consent" else Answer).model_validate(answer).model_dump()

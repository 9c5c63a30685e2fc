"""Everything that the API sends about a step. This file reads only the shown half of materials."""

import gzip
from functools import lru_cache

from markdown_it import MarkdownIt
from pydantic_core import to_json

from assessments import ASSESSMENTS
from domains.material import Json
from studyserver.participants.assignment import condition_of
from studyserver.participants.models import Participant
from studyserver.participants.steps import SCREENS, TIMED, Step, steps_of, viewing_terms
from studyserver.studies.design import Design
from studyserver.studies.recipes import explanation_part

# Raw HTML stays text, and an image would be a request to an outside server.
markdown = MarkdownIt("js-default").disable("image")


def compressed_step(participant: Participant) -> bytes:
    """The participant's current step as gzipped JSON."""
    design, steps = participant.design, steps_of(participant)
    step = steps[participant.position]
    explained = step.kind == "explanation" or (design.spec["keep_explanation"] and step.kind in ASSESSMENTS)
    condition = condition_of(participant, step.task_number) if explained else ""
    return _compressed(design, step, participant.position, len(steps), steps[-2].task_number, condition)


# Most screens are the same for many people, and the largest cost 20 ms to write and compress.
@lru_cache(maxsize=1024)
def _compressed(design: Design, step: Step, index: int, total: int, tasks: int, condition: str) -> bytes:
    payload: Json = {
        "index": index,
        "total": total,
        "kind": step.kind,
        "number": step.number,
        "of": step.of,
        "task_number": step.task_number,
        "tasks": tasks,
        "content": _content(design, step),
    }
    if step.task:
        payload["world"] = design.material(step.task, "introduction").shown["world"]
    if condition:
        payload["explanation"] = design.material(step.task, explanation_part(condition)).shown
    return gzip.compress(to_json(payload), compresslevel=6)


def _content(design: Design, step: Step) -> Json:
    if step.kind in SCREENS:
        return SCREENS[step.kind].present(design.material(step.task, step.kind).shown, step.variant)
    if step.kind == "introduction":
        return {"scene": design.material(step.task, step.kind).shown["scene"]}
    if step.kind in TIMED:
        return {"kept": design.spec["keep_explanation"], **viewing_terms(design, step)}
    return {"html": markdown.render(design.spec["consent" if step.kind == "consent" else "debrief"])}

"""Everything that the API sends about a step. This file reads only the shown half of materials."""

import gzip
from functools import lru_cache

from markdown_it import MarkdownIt
from pydantic_core import to_json

from assessments import ASSESSMENTS
from domains.material import Json
from studyserver.participants.models import Participant
from studyserver.participants.steps import SCREENS, Step, steps_for
from studyserver.studies.design import Design, design_of
from studyserver.studies.recipes import explanation_part

# Raw HTML stays text, and an image would be a request to an outside server.
markdown = MarkdownIt("js-default").disable("image")


def compressed_step(participant: Participant) -> bytes:
    """The participant's current step as gzipped JSON."""
    design = design_of(participant.version_id)
    steps = steps_for(design, participant.seed)
    step = steps[participant.position]
    explained = step.kind == "explanation" or (design.spec["keep_explanation"] and step.kind in ASSESSMENTS)
    return _compressed(design, step, participant.position, len(steps), participant.condition if explained else "")


# Most screens are the same for many people, and the largest cost 20 ms to write and compress.
@lru_cache(maxsize=1024)
def _compressed(design: Design, step: Step, index: int, total: int, condition: str) -> bytes:
    payload: Json = {
        "index": index,
        "total": total,
        "kind": step.kind,
        "number": step.number,
        "of": step.of,
        "task_number": step.task_number,
        "tasks": len(design.tasks),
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
    if step.kind == "explanation":
        return {"kept": design.spec["keep_explanation"]}
    return {"html": markdown.render(design.spec["consent" if step.kind == "consent" else "debrief"])}

"""Writes a coder's sheet for one world. Like the queue, it shows no condition, weight or suggestion."""

import csv
from typing import TextIO

from django.contrib.auth.models import User
from django.db.models import Q

from assessments.coding import Code
from domains.material import Json
from studyserver.coding.cells import EXTRAS, heading, to_cells
from studyserver.coding.queue import free_responses
from studyserver.scoring.codes import codes_by
from studyserver.spreadsheets import as_text
from studyserver.studies.design import Design, design_of
from studyserver.studies.models import Study

RESPONSE, CODER, TEXT = "response", "coder", "text"
Place = tuple[int, bool, str]
"""A version, whether its worlds are exchanged, and a task."""


def terms_in(design: Design, task: str) -> list[Json]:
    vocabulary = design.material(task, "free_response").private
    return [*vocabulary["features"], *vocabulary["concepts"]]


def worlds_of(study: Study) -> dict[str, list[Place]]:
    """By domain, the places where texts have been written."""
    worlds: dict[str, list[Place]] = {}
    places = free_responses(study).order_by().values_list("participant__version", "participant__swapped", "task")
    for version, swapped, task in sorted(places.distinct()):
        worlds.setdefault(design_of(version, swapped).tasks[task]["domain"], []).append((version, swapped, task))
    return worlds


def write_sheet(file: TextIO, study: Study, places: list[Place], coder: User) -> int:
    """With the codes that this coder has given so far. Returns the number of rows."""
    terms: dict[str, Json] = {}
    there = Q()
    for version, swapped, task in places:
        terms |= {term["id"]: term for term in terms_in(design_of(version, swapped), task)}
        there |= Q(participant__version=version, participant__swapped=swapped, task=task)
    answers, writer, count = free_responses(study).filter(there), csv.writer(file), 0
    codes = dict(codes_by(coder, False).filter(answer__in=answers).values_list("answer", "code"))
    writer.writerow([RESPONSE, CODER, TEXT, *(as_text(heading(term)) for term in terms.values()), *EXTRAS])
    for count, (pk, value) in enumerate(answers.values_list("pk", "value").iterator(), 1):  # noqa: B007
        stances, extras = to_cells(Code.model_validate(codes[pk]), terms) if pk in codes else ({}, [""] * len(EXTRAS))
        about = f"r{pk}", as_text(coder.username), as_text(value["text"])
        writer.writerow([*about, *(stances.get(name, "") for name in terms), *map(as_text, extras)])
    return count

"""Keeps a Reading of each coder's code."""

from itertools import combinations
from typing import get_args

from django.db import transaction

from assessments import free_response
from assessments.coding import Code, Stance
from domains.material import Material
from studyserver.coding.models import Reading
from studyserver.scoring.models import Coding
from studyserver.studies.design import design_of

BATCH = 200
DIGITS = {stance: str(number) for number, stance in enumerate((None, *get_args(Stance)))}


def refresh_readings() -> None:
    """In every study, since finding a code's study takes longer than finding the few that are unread."""
    independent = Coding.objects.filter(adjudicated=False, coder__isnull=False)
    unread = list(independent.filter(reading=None).values_list("pk", flat=True))
    for start in range(0, len(unread), BATCH):
        batch = Coding.objects.filter(pk__in=unread[start : start + BATCH])
        columns = ("pk", "code", "answer__task", "answer__participant__version", "answer__participant__swapped")
        readings = {
            pk: _reading(pk, Code.model_validate(code), design_of(version, swapped).material(task, "free_response"))
            for pk, code, task, version, swapped in batch.values_list(*columns)
        }
        with transaction.atomic():
            # A code may have been replaced or erased meanwhile.
            present = batch.select_for_update().order_by("pk").values_list("pk", flat=True)
            Reading.objects.bulk_create([readings[pk] for pk in present], ignore_conflicts=True)


def _reading(pk: int, code: Code, material: Material) -> Reading:
    features = [feature["id"] for feature in material.private["features"]]
    stances, meant = code.by_feature(free_response.concepts_in(material)), free_response.interpret(material, code)
    return Reading(
        coding_id=pk,
        stances="".join(DIGITS[stances.get(name)] for name in features),
        ranking="".join(
            "1" if (a, b) in meant.pairs else "2" if (b, a) in meant.pairs else "0"
            for a, b in combinations(features, 2)
        ),
        unlisted=len(meant.signs.keys() - features),
        fr=meant.overlap(free_response.truth_in(material)),
    )

"""A study's first page, which keeps itself up to date."""

from collections import Counter
from datetime import timedelta
from statistics import median
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from studyserver.coding.queue import uncoded
from studyserver.dashboard.access import study_view
from studyserver.dashboard.recruiting import absolute
from studyserver.dashboard.watch import durations
from studyserver.dashboard.watch.funnel import funnel
from studyserver.dashboard.watch.participants import progress
from studyserver.dashboard.whose import choose_responder
from studyserver.participants.links import public_link
from studyserver.participants.models import HUMAN, Erasure, Outcome, Participant
from studyserver.participants.places import Cell, cells_of
from studyserver.scoring.attrition import UNASSIGNED, fates_by_cell
from studyserver.studies.design import design_of
from studyserver.studies.models import Study

DROPPED = ("timed_out", "stopped", "erased_midway")
BEFORE_ASSIGNMENT = (
    Outcome.SCREENED_OUT,
    Outcome.FAILED_COMPREHENSION,
    Outcome.STUDY_FULL,
    "in_progress",
    "timed_out",
    "stopped",
    "erased",
)
LISTED = 8


def study_page(request: HttpRequest, study: Study) -> HttpResponse:
    everyone = Participant.objects.filter(version__study=study)
    whose, design = choose_responder(request, everyone), design_of(study.shown_version().pk, False)
    people = everyone.filter(responder=whose["responder"])
    fates = fates_by_cell(people, Erasure.objects.filter(version__study=study, responder=whose["responder"]))
    totals, unassigned = sum(fates.values(), Counter()), fates.pop(("", UNASSIGNED), Counter())
    minutes, (timed, seconds) = durations.minutes_by_cell(people), durations.seconds_by_step(people)
    quota = study.recruitment["places_per_cell"] if whose["responder"] == HUMAN else None
    cells = [
        _cell(cell, fates.get(cell, Counter()), minutes[cell]) for cell in dict.fromkeys([*cells_of(design), *fates])
    ]
    active = people.filter(outcome="", expires_at__gte=timezone.now()).order_by("-expires_at")[:LISTED]
    return study_view(
        request,
        study,
        "overview",
        "Overview",
        **whose,
        is_live=True,
        is_within="technique" not in design.spec["between"],
        link=(link := public_link(study)) and absolute(request, link),
        totals=totals,
        dropped=sum(totals[fate] for fate in DROPPED),
        uncoded=uncoded(study).count() if whose["responder"] == HUMAN else 0,
        funnel=funnel(people, design),
        cells=cells,
        quota=quota,
        fullest=quota or max(cell["fates"]["kept"] + cell["fates"]["in_progress"] for cell in cells) or 1,
        has_groups=any(cell["group"] for cell in cells),
        unassigned=[(count, fate.replace("_", " ")) for fate in BEFORE_ASSIGNMENT if (count := unassigned[fate])],
        histogram=durations.histogram([each for cell in minutes.values() for each in cell]),
        timed=timed,
        seconds=list(seconds.items()),
        longest=max(seconds.values(), default=0) or 1,
        active=[
            (person, progress(person), person.expires_at - timedelta(minutes=person.timeout_minutes))
            for person in active
        ],
    )


def _cell(cell: Cell, fates: Counter[str], minutes: list[float]) -> dict[str, Any]:
    dropped, settled = sum(fates[fate] for fate in DROPPED), fates["began"] - fates["in_progress"]
    return {
        "group": cell[0],
        "condition": cell[1],
        "fates": fates,
        "dropout": 100 * dropped / settled if settled else None,
        "minutes": median(minutes) if minutes else None,
    }

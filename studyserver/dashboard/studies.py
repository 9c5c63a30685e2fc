"""The list of studies, a study's page, and its buttons."""

from collections import Counter
from statistics import fmean
from typing import Any

from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse

from assessments.metrics import CEILINGS
from studyserver.dashboard.access import roles_of, study_view, user_of
from studyserver.dashboard.coding import uncoded
from studyserver.dashboard.lifecycle import Standing
from studyserver.dashboard.recruiting import absolute
from studyserver.participants.links import public_link
from studyserver.participants.models import HUMAN, Outcome, kind_of, participants_of
from studyserver.scoring.attrition import UNASSIGNED, attrition
from studyserver.scoring.models import MAIN_SCORES, Score
from studyserver.scoring.scores import floors
from studyserver.scoring.summary import summarise
from studyserver.studies.design import Design, design_of
from studyserver.studies.models import Role, Study, Version
from studyserver.studies.recipes import explanation_part

HEADINGS = {
    "fr": "Free response",
    "fs": "Feature selection",
    "pe": "Preferences",
    "bd": "Demonstrations",
    "f": "FR + FS",
    "p": "PE + BD",
    "c": "F + P",
}
FATES = ("in_progress", "timed_out", "stopped", "erased", "completed", "excluded", "kept")
TURNED_AWAY = (Outcome.SCREENED_OUT.value, Outcome.FAILED_COMPREHENSION.value, Outcome.STUDY_FULL.value)
REAL_PEOPLE = Count("participants", filter=Q(participants__responder=HUMAN))


def overview(request: HttpRequest) -> list[dict[str, Any]]:
    roles = roles_of(user_of(request))
    return [_card(request, study) | {"is_coder": role == Role.CODER} for study, role in roles.items()]


def study_page(request: HttpRequest, study: Study) -> HttpResponse:
    card, versions = _card(request, study), list(study.versions.annotate(people=REAL_PEOPLE).order_by("-number"))
    default = study.ready_version() or card["standing"].current
    by_number = {str(version.number): version for version in versions}
    version = by_number.get(request.GET.get("version", "")) or by_number[str(default.number)]
    groups = dict(version.participants.values_list("responder").annotate(Count("pk")).order_by("responder"))
    responder = request.GET.get("responder", HUMAN)
    responder = responder if responder in groups else HUMAN
    fates = attrition(version, responder)
    unassigned = fates.pop(UNASSIGNED, Counter())
    return study_view(
        request,
        study,
        "study",
        card["title"],
        card=card,
        versions=versions,
        version=version,
        responder=responder,
        kind=kind_of(responder),
        groups={HUMAN: 0} | groups,
        headings=[(name.upper(), HEADINGS[name]) for name in MAIN_SCORES],
        tasks=_results(version, responder) if version.is_ready() else [],
        fates=[fate.replace("_", " ") for fate in FATES],
        attrition=[(name, counts["began"], [counts[fate] for fate in FATES]) for name, counts in fates.items()],
        unassigned=[(n, fate.replace("_", " ")) for fate in (*TURNED_AWAY, *FATES) if (n := unassigned.get(fate))],
    )


def _card(request: HttpRequest, study: Study) -> dict[str, Any]:
    link = public_link(study)
    return {
        "study": study,
        "standing": (standing := Standing(study)),
        "title": standing.current.spec["title"],
        "link": link and absolute(request, link),
        "uncoded": uncoded(study).count(),
        **participants_of(study).aggregate(started=Count("pk"), finished=Count("finished_at")),
    }


def _results(version: Version, responder: str) -> list[dict[str, Any]]:
    partners, results = version.spec["partners"], []
    for task, conditions in summarise(version, responder).items():
        designs = [design_of(version.pk, swapped) for swapped in ([False, True] if task in partners else [False])]
        guessing = [floors(design, task) for design in designs]
        results.append(
            {
                "id": task,
                "spec": designs[0].tasks[task],
                "partner": partners.get(task),
                "rows": [(row, [(row.scores[name], CEILINGS[name]) for name in MAIN_SCORES]) for row in conditions],
                "floors": [fmean(floor[name] for floor in guessing) for name in MAIN_SCORES],
                "proven": all(design.material(task, "demonstration").private["exact"] for design in designs),
                "beaters": Score.objects.filter(
                    participant__version=version, participant__responder=responder, task=task, beat_best__gt=0
                ).select_related("participant"),
                "worlds": [_world(design, task) for design in designs],
            }
        )
    return results


def _world(design: Design, task: str) -> dict[str, Any]:
    spec, features = design.tasks[task], design.material(task, "feature_selection").shown["features"]
    labels = {feature["id"]: feature["label"] for feature in features}
    notes = {name: design.material(task, explanation_part(name)).private.get("note") for name in design.conditions}
    return {
        "domain": spec["domain"],
        "weights": sorted(((weight, labels[name]) for name, weight in spec["weights"].items()), reverse=True),
        "notes": [(name, note) for name, note in notes.items() if note],
    }

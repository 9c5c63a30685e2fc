"""Each task's scores by condition, for one version."""

from collections import defaultdict
from statistics import fmean
from typing import Any

from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse

from assessments.metrics import CEILINGS
from studyserver.dashboard.access import study_view
from studyserver.dashboard.whose import choose_responder
from studyserver.participants.models import HUMAN
from studyserver.scoring.models import MAIN_SCORES, Score
from studyserver.scoring.scores import floors
from studyserver.scoring.summary import summarise
from studyserver.studies.design import Design, design_of
from studyserver.studies.models import Study, Version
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
REAL_PEOPLE = Count("participants", filter=Q(participants__responder=HUMAN))


def scores_page(request: HttpRequest, study: Study) -> HttpResponse:
    versions = list(study.versions.annotate(people=REAL_PEOPLE).order_by("-number"))
    by_number = {str(version.number): version for version in versions}
    # An edit that nobody has begun on yet must not seem to have emptied the study.
    usual = next((each for each in versions if each.people), None) or study.shown_version()
    version = by_number.get(request.GET.get("version", "")) or by_number[str(usual.number)]
    whose = choose_responder(request, version.participants.all())
    return study_view(
        request,
        study,
        "scores",
        "Scores",
        **whose,
        versions=versions,
        version=version,
        headings=[(name.upper(), HEADINGS[name]) for name in MAIN_SCORES],
        tasks=_results(version, whose["responder"]) if version.is_ready() else [],
    )


def _results(version: Version, responder: str) -> list[dict[str, Any]]:
    partners, results = version.spec["partners"], []
    summaries, beaters = summarise(version, responder), defaultdict(list)
    beating = Score.objects.filter(participant__version=version, participant__responder=responder, beat_best__gt=0)
    for task, code in beating.values_list("task", "participant__code"):
        beaters[task].append(code)
    for task, conditions in summaries.items():
        designs = [design_of(version.pk, swapped) for swapped in ([False, True] if task in partners else [False])]
        guessing = [floors(design, task) for design in designs]
        results.append(
            {
                "id": task,
                "spec": designs[0].tasks[task],
                "partner": partners.get(task),
                "rows": [(row, [(row.scores[name], CEILINGS[name]) for name in MAIN_SCORES]) for row in conditions],
                "floors": [fmean(floor[name] for floor in guessing) for name in MAIN_SCORES],
                "is_provisional": any(row.scores["fr_auto"].n for row in conditions),
                "proven": all(design.material(task, "demonstration").private["exact"] for design in designs),
                "beaters": beaters[task],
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

"""The list of studies, a study's page, and its buttons."""

import tempfile
from statistics import fmean
from typing import Any

from django.conf import settings
from django.contrib import admin, messages
from django.contrib.auth.decorators import permission_required
from django.db.models import Count, Q
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from studyserver.dashboard.coding import uncoded
from studyserver.jobs.models import Job
from studyserver.participants.models import HUMAN
from studyserver.scoring.export import FILES, write_csv
from studyserver.scoring.models import MAIN_SCORES, Score
from studyserver.scoring.scores import floors, participants_of
from studyserver.scoring.summary import summarise
from studyserver.studies.design import Design, design_of
from studyserver.studies.models import Study, Version
from studyserver.studies.recipes import explanation_part

HEADINGS = {
    "fr": ("Free response", 1),
    "fs": ("Feature selection", 1),
    "pe": ("Preferences", 1),
    "bd": ("Demonstrations", 1),
    "f": ("FR + FS", 2),
    "p": ("PE + BD", 2),
    "c": ("F + P", 4),
}
"""Each score's meaning and its highest value."""
REAL_PEOPLE = Count("participants", filter=Q(participants__responder=HUMAN))


def overview(request: HttpRequest) -> list[dict[str, Any]]:
    if not any(map(request.user.has_perm, ("studies.view_study", "scoring.add_coding"))):
        return []
    return [_card(request, study) for study in Study.objects.all()]


@permission_required("studies.view_study", raise_exception=True)
def study_page(request: HttpRequest, slug: str) -> HttpResponse:
    study = get_object_or_404(Study, slug=slug)
    card, versions = _card(request, study), list(study.versions.annotate(people=REAL_PEOPLE).order_by("-number"))
    default = study.open_version() or card["current"]
    by_number = {str(version.number): version for version in versions}
    version = by_number.get(request.GET.get("version", "")) or by_number[str(default.number)]
    groups = dict(version.participants.values_list("responder").annotate(Count("pk")).order_by("responder"))
    responder = request.GET.get("responder", HUMAN)
    responder = responder if responder in groups else HUMAN
    context = {
        "title": card["title"],
        "card": card,
        "versions": versions,
        "version": version,
        "responder": responder,
        "simulated": responder != HUMAN,
        "groups": {HUMAN: 0} | groups,
        "headings": [(name.upper(), *HEADINGS[name]) for name in MAIN_SCORES],
        "tasks": _results(version, responder) if version.is_ready() else [],
    }
    return render(request, "dashboard/study.html", admin.site.each_context(request) | context)


@require_POST
@permission_required("studies.change_study", raise_exception=True)
def set_accepting(request: HttpRequest, slug: str) -> HttpResponse:
    study = get_object_or_404(Study, slug=slug)
    study.accepting = request.POST.get("accepting") == "yes"
    study.save()
    messages.success(request, "Reopened." if study.accepting else "Closed. People who have begun can still finish.")
    return redirect("admin:study_page", slug)


@require_POST
@permission_required("jobs.change_job", raise_exception=True)
def retry_jobs(request: HttpRequest, slug: str) -> HttpResponse:
    count = get_object_or_404(Study, slug=slug).current_version().jobs.all().retry()
    messages.success(request, f"Jobs queued again: {count}.")
    return redirect("admin:study_page", slug)


@permission_required("participants.view_participant", raise_exception=True)
def download(request: HttpRequest, slug: str, name: str) -> FileResponse:
    if name not in FILES:
        raise Http404
    simulated = "pilot" in request.GET
    participants = participants_of(get_object_or_404(Study, slug=slug), simulated)
    # Written whole before it is sent, so that a failure is an error and never a short file.
    file = tempfile.TemporaryFile()  # noqa: SIM115 - the response closes it
    with open(file.fileno(), "w", encoding="utf-8", newline="", closefd=False) as text:
        write_csv(name, participants, text)
    file.seek(0)
    filename = f"{slug}-{'simulated-' * simulated}{name}"
    return FileResponse(file, as_attachment=True, filename=filename, content_type="text/csv; charset=utf-8")


def _card(request: HttpRequest, study: Study) -> dict[str, Any]:
    current, opened = study.current_version(), study.open_version()
    jobs = list(current.jobs.all())
    failed = current.failures()
    path = reverse("enter", args=[study.slug])
    return {
        "study": study,
        "current": current,
        "open_version": opened,
        "title": current.spec["title"],
        "status": "Open" if opened else "Closed" if not study.accepting else "Failed" if failed else "Preparing",
        "link": settings.PUBLIC_URL + path if settings.PUBLIC_URL else request.build_absolute_uri(path),
        "jobs": len(jobs),
        "done": sum(job.state == Job.State.DONE for job in jobs),
        "failed": failed,
        "uncoded": uncoded(study).count(),
        **participants_of(study, simulated=False).aggregate(started=Count("pk"), finished=Count("finished_at")),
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
                "rows": [(row, [(row.scores[name], HEADINGS[name][1]) for name in MAIN_SCORES]) for row in conditions],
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

"""A study's versions, their files, and the difference between two."""

from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.http import content_disposition_header

from studyserver.dashboard.access import study_view
from studyserver.dashboard.design.diffs import compare
from studyserver.dashboard.design.saving import made
from studyserver.participants.models import HUMAN
from studyserver.studies.models import Study, Version


def version_named(study: Study, number: str | None) -> Version:
    """The current one, unless the address names another."""
    is_number = number and number.isdecimal() and len(number) < 10
    return get_object_or_404(study.versions, number=int(number)) if number and is_number else study.current_version()


def version_list(request: HttpRequest, study: Study) -> HttpResponse:
    versions = list(study.versions.defer("source", "spec", "materials").order_by("-number"))
    people = study.versions.filter(participants__responder=HUMAN).values_list("number")
    counts = people.annotate(
        began=Count("participants"), done=Count("pk", filter=Q(participants__finished_at__isnull=False))
    )
    by_number = {number: rest for number, *rest in counts}
    makers = {entry.action: entry for entry in study.audit.filter(action__in=list(map(made, versions)))}
    newer = version_named(study, request.GET.get("to"))
    older = version_named(study, request.GET.get("from", str(max(newer.number - 1, 1))))
    return study_view(
        request,
        study,
        "design/versions",
        "Versions",
        rows=[(each, makers.get(made(each)), *by_number.get(each.number, (0, 0))) for each in versions],
        older=older,
        newer=newer,
        hunks=compare(older.source, newer.source),
    )


def version_file(request: HttpRequest, study: Study) -> HttpResponse:
    version = version_named(study, request.GET.get("version"))
    if "download" not in request.GET:
        title, lines = f"Version {version.number}", version.source.splitlines()
        return study_view(request, study, "design/version", title, version=version, lines=lines)
    disposition = content_disposition_header(True, f"{study}-v{version.number}.yaml")
    return HttpResponse(version.source, "application/yaml; charset=utf-8", headers={"Content-Disposition": disposition})

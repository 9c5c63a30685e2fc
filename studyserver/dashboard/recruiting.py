"""The page with a study's links, exits and places."""

from django import forms
from django.conf import settings
from django.contrib import messages
from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from studyserver.dashboard.access import study_view
from studyserver.participants import links
from studyserver.participants.identity import id_digest
from studyserver.participants.models import HUMAN, Spent
from studyserver.participants.places import cells_of, fill, holders_of
from studyserver.studies.design import design_of
from studyserver.studies.models import Study
from studyserver.studies.platforms import PLATFORMS
from studyserver.studies.recruitspec import Exits

MAX_LAB_LINKS = 5000


def absolute(request: HttpRequest, path: str) -> str:
    """Not by `build_absolute_uri`, which would escape a platform's placeholders."""
    return (settings.PUBLIC_URL or f"{request.scheme}://{request.get_host()}") + path


def recruitment_page(request: HttpRequest, study: Study) -> HttpResponse:
    platform, link = study.recruitment["platform"], links.public_link(study)
    design = design_of(study.shown_version().pk, False)
    held, completed = fill(holders_of(study.pk, HUMAN))
    return study_view(
        request,
        study,
        "recruitment",
        "Recruitment",
        platform=PLATFORMS[platform],
        link=link and absolute(request, link),
        is_local=not settings.PUBLIC_URL,
        test_link=absolute(request, links.link_for_testing(study)),
        test_days=links.TEST_LINK_LIFE.days,
        lab_links=_lab_links(request, study) if platform == "lab" else [],
        exits=[(name.replace("_", " "), study.exits[platform].get(name)) for name in Exits.model_fields],
        cells=[(*cell, completed[cell], held[cell] - completed[cell]) for cell in cells_of(design)],
        has_groups=len(design.spec["groups"]) > 1,
    )


def add_lab_links(request: HttpRequest, study: Study) -> HttpResponse:
    try:
        count = forms.IntegerField(min_value=1, max_value=MAX_LAB_LINKS - study.lab_links).clean(
            request.POST.get("count")
        )
    except forms.ValidationError:
        messages.error(request, f"Give a whole number of links. A study can have {MAX_LAB_LINKS:,} in all.")
    else:
        Study.objects.filter(pk=study.pk).update(lab_links=F("lab_links") + count)
        messages.success(request, f"New links: {count}.")
    return redirect("admin:recruitment_page", study.slug)


def _lab_links(request: HttpRequest, study: Study) -> list[tuple[str, str, bool]]:
    """Each link's name, its address, and whether it is used."""
    digests = {number: id_digest(study.pk, "lab", links.lab_id(number)) for number in range(1, study.lab_links + 1)}
    used = Spent.objects.in_bulk(digests.values())
    return [
        (links.lab_id(number), absolute(request, links.lab_link(study, number)), hashed in used)
        for number, hashed in digests.items()
    ]

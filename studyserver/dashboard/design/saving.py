"""Saves an edited file. Once a study is launched, or if someone else has saved first, that needs confirming."""

from typing import NamedTuple

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from studyserver.dashboard.access import study_view
from studyserver.dashboard.design.diffs import compare
from studyserver.dashboard.design.drafts import Draft, caught_up, checked, draft_of, keep, saved_text
from studyserver.participants import audit
from studyserver.participants.models import participants_of
from studyserver.studies.loading import hash_of, load_study
from studyserver.studies.models import State, Study, Version
from studyserver.studies.studyfile import StudyFile


class Effect(NamedTuple):
    same: Version | None
    """The version that already has this meaning."""
    is_current: bool
    changes_recruitment: bool


def effect_of(study: Study, study_file: StudyFile) -> Effect:
    same = study.versions.filter(hash=hash_of(study_file.spec.frozen())).first()
    before = study.recruitment | {"exits": study.exits[study.recruitment["platform"]]}
    return Effect(same, same == study.current_version(), study_file.spec.recruitment.frozen() != before)


def _new_places(study: Study, study_file: StudyFile) -> int:
    """In cells that the edit adds or renames. They are empty, even if the study is now full."""
    before, after = (
        {(group, condition["name"]) for group in spec["groups"] for condition in spec["conditions"]}
        for spec in (study.current_version().spec, study_file.spec.frozen())
    )
    return len(after - before) * (study_file.spec.recruitment.places_per_cell or 0)


def made(version: Version) -> str:
    """The log's entry for a version that is made in the dashboard."""
    return f"Made version {version.number}"


@transaction.atomic
def save(request: HttpRequest, study: Study, draft: Draft, is_confirmed: bool) -> bool:
    """Whether it has to be reviewed first."""
    study = Study.objects.select_for_update().get(pk=study.pk)
    if draft.text in (draft.base, saved := saved_text(study)):
        keep(request, study, None)
        messages.info(request, "There are no changes to save.")
        return False
    if not (study_file := checked(study, draft.text)[0]):
        messages.error(request, "Nothing was saved yet. Put right what is marked, and save again.")
        return False
    if draft.base != saved:
        keep(request, study, caught_up(draft, saved))
        messages.warning(
            request,
            "Nothing was saved yet, because this study was saved elsewhere while you were editing. Those changes are "
            "now joined with yours. Where both changed the same setting or list, yours would replace the other.",
        )
        return True
    if study.state != State.DRAFT and not is_confirmed:
        return True
    effect = effect_of(study, study_file)
    version, is_new = load_study(study_file)
    if is_new:
        action, told = made(version), f"Saved as version {version.number}."
    elif effect.is_current:
        action, told = f"Edited version {version.number}’s file", f"Saved. This is still version {version.number}."
    else:
        action, told = f"Went back to version {version.number}", f"Saved. Version {version.number} is current again."
    audit.record(study.pk, request.user, action, "Recruitment changed." * effect.changes_recruitment)
    keep(request, study, None)
    messages.success(request, told)
    return False


def review_changes(request: HttpRequest, study: Study) -> HttpResponse:
    draft = draft_of(request, study)
    if not draft.is_changed or not (study_file := checked(study, draft.text)[0]):
        return redirect("admin:design_page", study.slug)
    return study_view(
        request,
        study,
        "design/review",
        "Review your changes",
        draft=draft,
        part=request.GET.get("part", ""),
        effect=effect_of(study, study_file),
        number=study.versions.count() + 1,
        under_way=participants_of(study).filter(outcome="").count(),
        new_places=_new_places(study, study_file),
        hunks=compare(draft.base, draft.text),
    )

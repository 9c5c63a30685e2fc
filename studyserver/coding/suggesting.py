"""The background job that suggests codes, and who gets to see them."""

from dataclasses import replace
from functools import lru_cache

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet

from assessments.suggestion import METHOD, Suggester, terms_of
from studyserver.coding.readings import refresh_readings
from studyserver.jobs.models import Job, JobQuerySet
from studyserver.participants.models import Answer, participants_of
from studyserver.scoring.codes import lock_for_rescoring
from studyserver.scoring.models import Suggestion
from studyserver.scoring.scores import refresh_scores
from studyserver.studies.design import Design, design_of
from studyserver.studies.models import Study, Version

BATCH = 100
ENGLISH = ("en", "eng")


def unsuggested(study_id: int) -> QuerySet[Answer]:
    """The model reads only English. On another language it would find nothing, and `fr_auto` would be a false 0."""
    versions = Version.objects.filter(study=study_id).values_list("pk", flat=True)
    english = [pk for pk in versions if design_of(pk, False).spec["language"].lower().partition("-")[0] in ENGLISH]
    answers = Answer.objects.filter(participant__version__in=english, kind="free_response")
    return answers.exclude(suggestion__method=METHOD)


def job_of(study: Study) -> JobQuerySet:
    return Job.objects.filter(key=_key(study))


def ask_for_suggestions(study: Study) -> None:
    """Queues the study's one job if there is work for it. A failed job waits to be retried."""
    if unsuggested(study.pk).exists():
        what = {"function": f"{__name__}.{catch_up.__name__}", "arguments": {"study_id": study.pk}}
        job, _ = Job.objects.get_or_create(key=_key(study), defaults={"label": f"Suggest codes ({study})", **what})
        if job.state == Job.State.DONE:
            job_of(study).filter(state=Job.State.DONE).update(state=Job.State.QUEUED, attempts=0)


def ask_in_every_study() -> None:
    for study in Study.objects.all():
        ask_for_suggestions(study)


def catch_up(study_id: int) -> None:
    """The job. It also does what the dashboard would otherwise have to do while someone waits."""
    suggest_codes(study_id)
    refresh_scores(participants_of(Study(pk=study_id)))
    refresh_readings()


def suggest_codes(study_id: int) -> None:
    pending = list(unsuggested(study_id).values_list("pk", flat=True))
    columns = ("pk", "participant", "participant__version", "participant__swapped", "task", "value")
    for start in range(0, len(pending), BATCH):
        rows, made = Answer.objects.filter(pk__in=pending[start : start + BATCH]).values_list(*columns), []
        for pk, person, version, swapped, task, value in rows:
            found = _suggester(design_of(version, swapped), task).suggest(value["text"])
            code = found.code.model_dump(mode="json")
            made.append((person, Suggestion(answer_id=pk, method=METHOD, code=code, evidence=found.evidence)))
        with transaction.atomic():
            present = lock_for_rescoring([person for person, _ in made])
            Suggestion.objects.bulk_create(
                [suggestion for person, suggestion in made if person in present],
                update_conflicts=True,
                unique_fields=["answer"],
                update_fields=["method", "code", "evidence"],
            )


def suggestion_for(answer: Answer, coder: User, insists: bool) -> Suggestion | None:
    """Unless they insist, only the first coder to open a text sees it, so that it cannot make two of them agree."""
    with transaction.atomic():
        if not (suggestion := Suggestion.objects.select_for_update().filter(answer=answer).first()):
            return None
        viewers = list(suggestion.shown_to.all())
        is_first = not viewers and not answer.codings.exclude(coder=coder).exists()
        if coder not in viewers and not (is_first or insists):
            return None
        suggestion.shown_to.add(coder)
    return suggestion


def _key(study: Study) -> str:
    return f"suggest-{study.pk}"


@lru_cache(maxsize=64)
def _suggester(design: Design, task: str) -> Suggester:
    spec, terms = design.tasks[task], terms_of(design.material(task, "free_response").private)
    # People write about things by the names that the study gave them.
    renamed = {term.id: (spec["names"][term.label],) for term in terms if term.label in spec["names"]}
    return Suggester([replace(term, synonyms=(*term.synonyms, *renamed.get(term.id, ()))) for term in terms])

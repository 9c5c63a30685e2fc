"""Freezes a checked study file as a version, and queues the jobs that prepare it."""

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from domains.registry import store
from studyserver.errors import UserError
from studyserver.jobs.models import Job
from studyserver.studies import recipes
from studyserver.studies.models import Study, Version
from studyserver.studies.studyfile import StudyFile


@transaction.atomic
def load_study(study_file: StudyFile) -> tuple[Version, bool]:
    """The version, and whether it is new. Loading an earlier file makes its version current again."""
    spec = study_file.spec.frozen()
    for domain in study_file.spec.domains():
        store(domain, settings.DOMAINS_FOLDER)
    study, _ = Study.objects.select_for_update().get_or_create(slug=spec["id"])
    platform = study.recruitment.get("platform", "open")
    if platform != "open" and "platform" not in study_file.spec.recruitment.model_fields_set:
        raise UserError(
            f"{study} recruits with `platform: {platform}`, and this file names none, so people would get no way back. "
            "Copy `recruitment` into it, or write `recruitment: {platform: open}` to mean that."
        )
    study.recruitment = study_file.spec.recruitment.frozen()
    study.exits[study.recruitment["platform"]] = study.recruitment.pop("exits")
    study.save()
    jobs = {
        task["id"]: {need.part: _job_for(need, task["domain"]) for need in recipes.needs(spec, task)}
        # Jobs start in the order they are made, and a search heads the longest chain.
        for task in sorted(spec["tasks"], key=lambda task: not task["searched"])
    }
    materials = {task: {part: job.key for part, job in parts.items()} for task, parts in jobs.items()}
    now = timezone.now()
    version, is_new = study.versions.update_or_create(
        hash=recipes.fingerprint({"spec": spec, "materials": materials}),
        defaults={"loaded_at": now, "source": study_file.text},
        create_defaults={
            "number": study.versions.count() + 1,
            "source": study_file.text,
            "spec": spec,
            "materials": materials,
            "loaded_at": now,
        },
    )
    version.jobs.set(job for parts in jobs.values() for job in parts.values())
    return version, is_new


def _job_for(need: recipes.Need, domain: str) -> Job:
    return Job.objects.get_or_create(
        key=recipes.fingerprint(need.recipe),
        defaults={
            "label": f"{need.label} ({domain})",
            "function": f"{recipes.__name__}.{recipes.store_material.__name__}",
            "arguments": {"recipe": need.recipe},
            "after": Job.objects.filter(key=need.recipe.get("after")).first(),
        },
    )[0]

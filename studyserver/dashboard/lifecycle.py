"""Where a study stands: its preparation, and whether it is launched, paused or closed."""

from functools import cached_property

from django.contrib import messages
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from studyserver.coding.suggesting import job_of
from studyserver.dashboard.design.drafts import draft_of
from studyserver.dashboard.design.labels import quoted
from studyserver.jobs.models import Job
from studyserver.participants import audit
from studyserver.participants.places import is_full
from studyserver.studies.design import design_of
from studyserver.studies.models import State, Study, Version

CHANGES: dict[str, dict[str, str]] = {
    State.DRAFT: {State.OPEN: "Launch"},
    State.OPEN: {State.PAUSED: "Pause study", State.CLOSED: "Close study"},
    State.PAUSED: {State.OPEN: "Resume", State.CLOSED: "Close study"},
    State.CLOSED: {State.OPEN: "Reopen"},
}
EFFECTS = {
    State.OPEN: ("Opened the study", "The study is open. Recruitment has the link for participants."),
    State.PAUSED: (
        "Paused the study",
        "Paused. New people are told that it may open later, and the others can finish.",
    ),
    State.CLOSED: ("Closed the study", "Closed. New people are told that it is full, and the others can finish."),
}


class Standing:
    """For templates, which pay only for what they show."""

    def __init__(self, study: Study) -> None:
        self.study = study

    @cached_property
    def current(self) -> Version:
        return self.study.current_version()

    @cached_property
    def ready(self) -> Version | None:
        return self.study.ready_version()

    @cached_property
    def jobs(self) -> dict[str, int]:
        return self.current.jobs.aggregate(all=Count("pk"), done=Count("pk", filter=Q(state=Job.State.DONE)))

    @cached_property
    def running(self) -> list[str]:
        return list(self.current.jobs.filter(state=Job.State.RUNNING).values_list("label", flat=True))

    @cached_property
    def failures(self) -> list[tuple[str, Job, str]]:
        return [(place, job, quoted(job.error)) for place, job in self.current.failures()]

    @cached_property
    def status(self) -> str:
        if not self.ready or not self.changes:
            return "Failed" if self.failures else "Preparing"
        if self.study.state == State.OPEN and is_full(self.study, design_of(self.ready.pk, False)):
            return "Full"
        return State(self.study.state).label

    @property
    def changes(self) -> dict[str, str]:
        """A draft is launched only on the version that was edited last, so that what opens is what was previewed."""
        return {} if self.study.state == State.DRAFT and self.ready != self.current else CHANGES[self.study.state]


def set_state(request: HttpRequest, study: Study) -> HttpResponse:
    state, is_stale = request.POST.get("state", ""), request.POST.get("was", study.state) != study.state
    if study.state == State.DRAFT and draft_of(request, study).is_changed:
        messages.error(request, "It is not launched, because you have unsaved changes. Save or discard them first.")
        return redirect("admin:design_page", study.slug)
    if state in Standing(study).changes and not is_stale:
        action, effect = EFFECTS[State(state)]
        Study.objects.filter(pk=study.pk).update(state=state)
        audit.record(study.pk, request.user, action)
        messages.success(request, effect)
    elif state != study.state:
        messages.error(request, f"Nothing was changed. The study is {Standing(study).status.lower()}.")
    return redirect("admin:study_page", study.slug)


def retry_jobs(request: HttpRequest, study: Study) -> HttpResponse:
    messages.success(
        request, f"Jobs queued again: {study.current_version().jobs.all().retry() + job_of(study).retry()}."
    )
    return redirect("admin:study_page", study.slug)

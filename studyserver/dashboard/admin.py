"""The admin's lists. Nothing here can add, edit or delete an answer."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, cast

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from studyserver.dashboard.answers import describe_tasks
from studyserver.jobs.models import Job, JobQuerySet
from studyserver.participants.models import HUMAN, Participant
from studyserver.participants.steps import steps_of

if TYPE_CHECKING:
    ModelAdmin = admin.ModelAdmin[Any]
else:
    ModelAdmin = admin.ModelAdmin


class ReadOnlyAdmin(ModelAdmin):
    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class RealOrSimulated(admin.SimpleListFilter):
    """Has no "All", so that the two are never in one list."""

    title = "kind"
    parameter_name = "kind"

    def lookups(self, request: HttpRequest, model_admin: ModelAdmin) -> list[tuple[str, str]]:
        return [("simulated", "Simulated")]

    def choices(self, changelist: Any) -> Iterator[Any]:
        real, simulated = super().choices(changelist)
        return iter([real | {"display": "Real"}, simulated])

    def queryset(self, request: HttpRequest, queryset: QuerySet[Participant]) -> QuerySet[Participant]:
        return queryset.exclude(responder=HUMAN) if self.value() else queryset.filter(responder=HUMAN)


@admin.register(Participant)
class ParticipantAdmin(ReadOnlyAdmin):
    list_display = ["code", "version", "condition", "responder", "progress", "started_at", "finished_at"]
    list_filter = [RealOrSimulated, "version__study", "condition"]
    list_select_related = ["version__study"]
    search_fields = ["code"]
    show_facets = admin.ShowFacets.NEVER
    show_full_result_count = False

    @admin.display(ordering="position")
    def progress(self, participant: Participant) -> str:
        steps = steps_of(participant)
        if participant.finished_at:
            return "Finished"
        return f"Step {participant.position + 1} of {len(steps)}: {steps[participant.position].kind.replace('_', ' ')}"

    def changelist_view(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        title = "Simulated participants" if request.GET.get("kind") else "Participants"
        return super().changelist_view(request, {"title": title})

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        participant = get_object_or_404(Participant, pk=object_id if object_id.isdecimal() else None)
        context = {
            "title": f"{'Participant' if participant.responder == HUMAN else 'Simulated participant'} {participant}",
            "participant": participant,
            "study": participant.version.study,
            "progress": self.progress(participant),
            "tasks": describe_tasks(participant),
        }
        return render(request, "dashboard/participant.html", self.admin_site.each_context(request) | context)


@admin.register(Job)
class JobAdmin(ReadOnlyAdmin):
    list_display = ["label", "state", "attempts", "duration", "error"]
    list_filter = ["state"]
    fields = ["label", "state", "attempts", "duration", "error", "details"]
    actions = ["retry"]
    show_facets = admin.ShowFacets.NEVER

    @admin.display(ordering="seconds")
    def duration(self, job: Job) -> str:
        return "" if job.seconds is None else f"{job.seconds:.1f} s"

    def changelist_view(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        return super().changelist_view(request, {"title": "Jobs"})

    def has_retry_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("jobs.change_job")

    @admin.action(description="Retry the selected failed jobs", permissions=["retry"])
    def retry(self, request: HttpRequest, queryset: QuerySet[Job]) -> None:
        self.message_user(request, f"Jobs queued again: {cast(JobQuerySet, queryset).retry()}.")

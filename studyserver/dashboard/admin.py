"""The admin's own lists, which are for superusers: jobs and accounts."""

from typing import TYPE_CHECKING, Any, cast

from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.models import Group, User
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse

from studyserver.jobs.models import Job, JobQuerySet

if TYPE_CHECKING:
    ModelAdmin = admin.ModelAdmin[Any]
    BaseAccountAdmin = UserAdmin[User]
else:
    ModelAdmin, BaseAccountAdmin = admin.ModelAdmin, UserAdmin

admin.site.unregister([Group, User])


@admin.register(User)
class AccountAdmin(BaseAccountAdmin):
    """Without groups, permissions and staff status, since roles are given on each study's Team page."""

    fieldsets = [(None, {"fields": ["username", "password", "email", "is_active", "is_superuser"]})]
    list_display = ["username", "email", "is_active", "is_superuser", "last_login"]
    list_filter = []


@admin.register(Job)
class JobAdmin(ModelAdmin):
    list_display = ["label", "state", "attempts", "duration", "error"]
    list_filter = ["state"]
    fields = ["label", "state", "attempts", "duration", "error", "details"]
    actions = ["retry"]
    show_facets = admin.ShowFacets.NEVER

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    @admin.display(ordering="seconds")
    def duration(self, job: Job) -> str:
        return "" if job.seconds is None else f"{job.seconds:.1f} s"

    def changelist_view(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        return super().changelist_view(request, {"title": "Jobs"})

    @admin.action(description="Retry the selected failed jobs", permissions=["view"])
    def retry(self, request: HttpRequest, queryset: QuerySet[Job]) -> None:
        self.message_user(request, f"Jobs queued again: {cast(JobQuerySet, queryset).retry()}.")

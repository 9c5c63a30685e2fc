"""The Django admin, opening on the studies and not on a list of tables."""

from collections.abc import Callable
from typing import Any

from django.contrib import admin
from django.http import HttpRequest, HttpResponseBase
from django.template.response import TemplateResponse
from django.urls import URLPattern, URLResolver, path


class DashboardSite(admin.AdminSite):
    site_header = site_title = "Rewardlab"
    index_title = "Studies"
    site_url = None
    enable_nav_sidebar = False
    index_template = "dashboard/studies.html"

    # The site is made while the apps are still loading, so views are imported when they are needed.

    def index(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> TemplateResponse:
        from studyserver.dashboard.studies import overview

        return super().index(request, {"studies": overview(request)})

    def get_urls(self) -> list[URLResolver | URLPattern]:
        from studyserver.dashboard import coding, studies

        views: dict[str, Callable[..., HttpResponseBase]] = {
            "study/<slug:slug>/": studies.study_page,
            "study/<slug:slug>/accepting/": studies.set_accepting,
            "study/<slug:slug>/retry/": studies.retry_jobs,
            "study/<slug:slug>/download/<str:name>": studies.download,
            "study/<slug:slug>/code/": coding.next_to_code,
            "code/<int:pk>/": coding.code_answer,
        }
        own = [path(route, self.admin_view(view), name=view.__name__) for route, view in views.items()]
        return [*own, *super().get_urls()]

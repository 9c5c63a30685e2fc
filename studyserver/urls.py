from django.contrib import admin
from django.db import DatabaseError, connection
from django.http import HttpRequest, HttpResponse
from django.urls import include, path
from django.views.generic import TemplateView

from studyserver.participants import api, entry


def health(request: HttpRequest) -> HttpResponse:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
    except DatabaseError:
        return HttpResponse("database unavailable\n", content_type="text/plain", status=503)
    return HttpResponse("ok\n", content_type="text/plain")


urlpatterns = [
    path("api/answers/", api.answers),
    path("api/ahead/", api.ahead),
    path("api/step/", api.step),
    path("api/leave/", api.leave),
    path("api/v1/", include("studyserver.dashboard.data.api")),
    path("s/<slug:slug>/", entry.enter, name="enter"),
    path("admin/", admin.site.urls),
    path("healthz", health),
    path("", TemplateView.as_view(template_name="home.html")),
]

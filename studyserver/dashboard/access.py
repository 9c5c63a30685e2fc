"""Who may open which study's pages. An outsider cannot tell that a study exists."""

from collections.abc import Callable
from functools import wraps
from typing import Any, cast

from django.contrib import admin
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render

from studyserver.studies.models import Role, Study

View = Callable[..., HttpResponseBase]


def user_of(request: HttpRequest) -> User:
    return cast(User, request.user)


def roles_of(user: User) -> dict[Study, Role]:
    """A superuser owns every study."""
    if user.is_superuser:
        return dict.fromkeys(Study.objects.all(), Role.OWNER)
    memberships = user.memberships.select_related("study").order_by("study__slug")
    return {membership.study: Role(membership.role) for membership in memberships}


def requiring(needed: Role, view: View) -> View:
    """The view gets the study in place of its slug."""

    @wraps(view)
    def guarded(request: HttpRequest, slug: str, **arguments: Any) -> HttpResponseBase:
        roles = roles_of(user_of(request))
        if not (study := next((study for study in roles if study.slug == slug), None)):
            raise Http404
        if roles[study] < needed:
            raise PermissionDenied
        return view(request, study, **arguments)

    return guarded


def role_in(request: HttpRequest, study: Study) -> Role:
    return roles_of(user_of(request))[study]


def study_view(request: HttpRequest, study: Study, template: str, title: str, **context: Any) -> HttpResponse:
    role = role_in(request, study)
    shared = {"study": study, "title": title, "is_owner": role == Role.OWNER, "is_coder": role == Role.CODER}
    return render(request, f"dashboard/{template}.html", admin.site.each_context(request) | shared | context)

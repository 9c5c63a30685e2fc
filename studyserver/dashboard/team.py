"""Who works on a study, and the log of what they did."""

from django import forms
from django.contrib import messages
from django.contrib.auth.models import User
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from studyserver.dashboard.access import study_view
from studyserver.dashboard.watch.participants import PER_PAGE
from studyserver.participants.audit import set_role
from studyserver.studies.models import Role, Study


class MemberForm(forms.Form):
    username = forms.CharField(max_length=150)
    role = forms.TypedChoiceField(choices=Role.choices, coerce=int, required=False, empty_value=None)


def team_page(request: HttpRequest, study: Study) -> HttpResponse:
    if request.method == "POST":
        form = MemberForm(request.POST)
        user = User.objects.filter(username=form.cleaned_data["username"]).first() if form.is_valid() else None
        if not user:
            messages.error(request, "No account has that username. A superuser can add one under Accounts.")
        elif user == request.user and not user.is_superuser:
            messages.error(request, "You cannot change your own role. Ask another owner.")
        else:
            set_role(study, user, form.cleaned_data["role"], request.user)
            messages.success(request, "The team is updated.")
        return redirect("admin:team_page", study.slug)
    members = study.memberships.select_related("user").order_by("-role", "user__username")
    superusers = User.objects.filter(is_superuser=True, is_active=True).order_by("username")
    return study_view(request, study, "team", "Team", members=members, superusers=superusers, roles=Role.choices)


def log_page(request: HttpRequest, study: Study) -> HttpResponse:
    page = Paginator(study.audit.select_related("participant"), PER_PAGE).get_page(request.GET.get("page"))
    return study_view(request, study, "log", "Log", page=page)

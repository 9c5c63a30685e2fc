"""Makes and revokes a researcher's own tokens for the data API."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from studyserver.dashboard.access import study_view, user_of
from studyserver.dashboard.recruiting import absolute
from studyserver.exports.models import MAX_NAME, make_token
from studyserver.participants import audit
from studyserver.studies.models import Study


class TokenForm(forms.Form):
    name = forms.CharField(max_length=MAX_NAME)


def tokens_page(request: HttpRequest, study: Study) -> HttpResponse:
    """A new token is in the reply itself, since a redirect would have to store it."""
    user, secret = user_of(request), None
    if request.method == "POST":
        if not (form := TokenForm(request.POST)).is_valid():
            messages.error(request, f"Give the token a name of up to {MAX_NAME} characters.")
        elif secret := make_token(user, name := form.cleaned_data["name"]):
            audit.record(study.pk, user, "Made an API token", name)
        else:
            messages.error(request, f"You already have a token called “{name}”. Revoke it, or pick another name.")
    return study_view(
        request,
        study,
        "data/tokens",
        "Export",
        secret=secret,
        tokens=user.api_tokens.order_by("-pk"),
        max_name=MAX_NAME,
        address=absolute(request, reverse("data_file", args=[study.slug, "scores.csv"])),
    )


def revoke_token(request: HttpRequest, study: Study, pk: int) -> HttpResponse:
    if token := user_of(request).api_tokens.filter(pk=pk).first():
        token.delete()
        audit.record(study.pk, request.user, "Revoked an API token", token.name)
        messages.success(request, f"The {token} no longer works.")
    return redirect("admin:tokens_page", study.slug)

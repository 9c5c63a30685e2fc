"""The page behind a study's link. Opening it stores nothing."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from studyserver.participants.tokens import issue_token
from studyserver.studies.design import design_of
from studyserver.studies.models import Study

STATIC = settings.STATICFILES_DIRS[0]
# Listed in the page so that they load together, and not one import after another.
MODULES = sorted(path.relative_to(STATIC).as_posix() for path in (STATIC / "participant").rglob("*.js"))


@require_safe
@never_cache
def enter(request: HttpRequest, slug: str) -> HttpResponse:
    study = get_object_or_404(Study, slug=slug.lower())
    version = study.open_version()
    context = {
        "study": study,
        "title": design_of((version or study.current_version()).pk).spec["title"],
        "token": issue_token(version.pk) if version else "",
        "modules": MODULES,
    }
    # A closed study still sends the scripts, so that people who have begun can finish.
    return render(request, "participant.html", context, status=200 if version else 403)

"""The pages around the queue: what is left, how far coders agree, and sheets."""

import tempfile

from django.contrib import messages
from django.contrib.auth.models import User
from django.db.models import Q
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect

from studyserver.coding import queue
from studyserver.coding.agreement import agreement_of
from studyserver.coding.importing import import_sheet
from studyserver.coding.sheetfile import MAX_BYTES, InvalidSheet
from studyserver.coding.sheets import worlds_of, write_sheet
from studyserver.coding.suggesting import ask_for_suggestions, job_of
from studyserver.dashboard.access import role_of, study_view, user_of
from studyserver.dashboard.coding.desk import WITHOUT_SUGGESTIONS
from studyserver.participants import audit
from studyserver.spreadsheets import CSV
from studyserver.studies.models import Role, Study


def coding_page(request: HttpRequest, study: Study, problems: tuple[str, ...] = ()) -> HttpResponse:
    ask_for_suggestions(study)
    is_blind, total = role_of(request) == Role.CODER, queue.free_responses(study).count()
    piles = [pile for pile in queue.PILES if not (is_blind and pile == queue.DISPUTED)]
    left = {pile: queue.waiting(study, pile, user_of(request)).count() for pile in piles}
    return study_view(
        request,
        study,
        "coding/home",
        "Coding",
        total=total,
        coded=total - left[queue.NEW],
        left=left,
        job=job_of(study).first(),
        wants_suggestions=not request.session.get(WITHOUT_SUGGESTIONS),
        worlds=list(worlds_of(study)),
        coders=_coders(request, study),
        problems=problems,
    )


def agreement_page(request: HttpRequest, study: Study) -> HttpResponse:
    """Not for coders, who would no longer code independently."""
    return study_view(request, study, "coding/agreement", "Agreement among coders", agreement=agreement_of(study))


def set_suggestions(request: HttpRequest, study: Study) -> HttpResponse:
    request.session[WITHOUT_SUGGESTIONS] = request.POST.get("suggestions") == "off"
    return redirect("admin:coding_page", study.slug)


def download_sheet(request: HttpRequest, study: Study) -> FileResponse:
    coders = {coder.username: coder for coder in _coders(request, study)}
    coder, world = coders.get(request.GET.get("coder", user_of(request).username)), request.GET.get("world", "")
    if not coder or not (places := worlds_of(study).get(world)):
        raise Http404
    # Excel takes a file for UTF-8 only if it starts with a byte-order mark.
    file = tempfile.TemporaryFile()  # noqa: SIM115 - the response closes it
    with open(file.fileno(), "w", encoding="utf-8-sig", newline="", closefd=False) as text:
        rows = write_sheet(text, study, places, coder)
    file.seek(0)
    audit.record(study.pk, request.user, "Exported a code sheet", f"{world}, for {coder}: {rows} rows")
    return FileResponse(file, as_attachment=True, filename=f"{study}-{world}-{coder}.csv", content_type=CSV)


def upload_sheet(request: HttpRequest, study: Study) -> HttpResponse:
    if not (file := request.FILES.get("sheet")):
        return coding_page(request, study, ("Choose the file that the spreadsheet saved.",))
    try:
        content, replace = file.read(MAX_BYTES + 1), "replace" in request.POST
        done = import_sheet(study, content, user_of(request), _coders(request, study), replace)
    except InvalidSheet as invalid:
        return coding_page(request, study, invalid.args)
    messages.success(
        request,
        f"Codes imported: {done.added:,} new, {done.replaced:,} replaced, {done.unchanged:,} unchanged. "
        f"Blank rows, which change nothing: {done.blank:,}.",
    )
    return redirect("admin:coding_page", study.slug)


def _coders(request: HttpRequest, study: Study) -> list[User]:
    """Those whose sheets this user may handle."""
    if role_of(request) == Role.CODER:
        return [user_of(request)]
    team = User.objects.filter(Q(memberships__study=study) | Q(is_superuser=True))
    return list(team.distinct().order_by("username"))

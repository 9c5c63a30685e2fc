"""The page for coding a free response. It shows neither the condition nor the true weights."""

from typing import cast

from django.contrib import admin, messages
from django.contrib.auth.decorators import permission_required
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.db.models import Exists, OuterRef, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from assessments.coding import Code, InvalidCode
from studyserver.dashboard.codeform import CodeForm
from studyserver.participants.models import Answer
from studyserver.scoring.models import Coding
from studyserver.scoring.scores import earlier_code, participants_of, save_code
from studyserver.studies.models import Study


def uncoded(study: Study, coder: User | None = None) -> QuerySet[Answer]:
    """Real free responses that nobody has coded, or that this coder hasn't."""
    codings = Coding.objects.filter(answer=OuterRef("pk"), **({"coder": coder} if coder else {}))
    participants = participants_of(study, simulated=False)
    return Answer.objects.filter(~Exists(codings), participant__in=participants, kind="free_response")


@permission_required("scoring.add_coding", raise_exception=True)
def next_to_code(request: HttpRequest, slug: str) -> HttpResponse:
    waiting = uncoded(get_object_or_404(Study, slug=slug), cast(User, request.user))
    # Participant codes are random, so the order says nothing of conditions, which are dealt in rounds.
    if answer := waiting.order_by("participant__code", "task").first():
        return redirect("admin:code_answer", answer.pk)
    messages.info(request, "There are no free responses left for you to code.")
    if request.user.has_perm("studies.view_study"):
        return redirect("admin:study_page", slug)
    return redirect("admin:index")


@permission_required("scoring.add_coding", raise_exception=True)
def code_answer(request: HttpRequest, pk: int) -> HttpResponse:
    answer, coder = get_object_or_404(Answer, pk=pk, kind="free_response"), cast(User, request.user)
    version = answer.participant.version
    if (adjudicating := "adjudicate" in request.GET) and not coder.has_perm("scoring.change_coding"):
        raise PermissionDenied
    vocabulary = answer.participant.design.material(answer.task, answer.kind).private
    own = earlier_code(answer, coder, adjudicating).first()
    earlier = Code.model_validate(own.code) if own else Code()
    form = CodeForm(vocabulary, earlier, request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            save_code(answer, coder, form.code(), adjudicating)
        except InvalidCode as invalid:
            form.add_error(None, str(invalid))
        else:
            messages.success(request, "The code is saved.")
            if (adjudicating or own) and coder.has_perm("participants.view_participant"):
                return redirect("admin:participants_participant_change", answer.participant_id)
            return redirect("admin:next_to_code", version.study.slug)
    context = {
        "title": "Adjudicate a free response" if adjudicating else "Code a free response",
        "study": version.study,
        "text": answer.value["text"],
        "form": form,
        "codings": answer.codings.filter(adjudicated=False) if adjudicating else [],
        "waiting": None if adjudicating or own else uncoded(version.study, coder).count(),
    }
    return render(request, "dashboard/code.html", admin.site.each_context(request) | context)

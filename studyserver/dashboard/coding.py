"""The page for coding a free response. It shows neither the condition nor the true weights."""

from django.contrib import messages
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.db.models import Exists, OuterRef, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from assessments.coding import Code, InvalidCode
from studyserver.dashboard.access import role_of, study_view, user_of
from studyserver.dashboard.codeform import CodeForm
from studyserver.participants.models import Answer, participants_of
from studyserver.scoring.codes import earlier_code, save_code
from studyserver.scoring.models import Coding
from studyserver.studies.models import Role, Study


def uncoded(study: Study, coder: User | None = None) -> QuerySet[Answer]:
    """Real free responses that nobody has coded, or that this coder hasn't."""
    codings = Coding.objects.filter(answer=OuterRef("pk"), **({"coder": coder} if coder else {}))
    participants = participants_of(study)
    return Answer.objects.filter(~Exists(codings), participant__in=participants, kind="free_response")


def next_to_code(request: HttpRequest, study: Study) -> HttpResponse:
    # Participant codes are random, so the order says nothing of conditions, which are dealt in rounds.
    if answer := uncoded(study, user_of(request)).order_by("participant__code", "task").first():
        return redirect("admin:code_answer", study.slug, answer.pk)
    messages.info(request, "There are no free responses left for you to code.")
    if role_of(request) == Role.CODER:
        return redirect("admin:index")
    return redirect("admin:study_page", study.slug)


def code_answer(request: HttpRequest, study: Study, pk: int) -> HttpResponse:
    answers = Answer.objects.filter(kind="free_response", participant__version__study=study)
    if request.method == "POST" and not answers.filter(pk=pk).exists():
        messages.info(request, "That response has been erased, so the code was not saved.")
        return redirect("admin:next_to_code", study.slug)
    answer = get_object_or_404(answers, pk=pk)
    coder, is_blind = user_of(request), role_of(request) == Role.CODER
    if (adjudicating := "adjudicate" in request.GET) and is_blind:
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
            if (adjudicating or own) and not is_blind:
                return redirect("admin:participant_page", study.slug, answer.participant.code)
            return redirect("admin:next_to_code", study.slug)
    return study_view(
        request,
        study,
        "code",
        "Adjudicate a free response" if adjudicating else "Code a free response",
        text=answer.value["text"],
        form=form,
        codings=answer.codings.filter(adjudicated=False) if adjudicating else [],
        waiting=None if adjudicating or own else uncoded(study, coder).count(),
    )

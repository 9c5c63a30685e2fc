"""The page on which one text is coded or adjudicated, and the way from each to the next."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse

from assessments.coding import Code, InvalidCode
from studyserver.coding import queue
from studyserver.coding.suggesting import ask_for_suggestions, suggestion_for
from studyserver.dashboard.access import role_of, study_view, user_of
from studyserver.dashboard.coding.form import CodeForm
from studyserver.participants.models import Answer
from studyserver.scoring.codes import codes_by, save_code
from studyserver.scoring.models import Suggestion
from studyserver.studies.models import Role, Study

MODEL_MARK = "✦"
WITHOUT_SUGGESTIONS = "without_suggestions"
"""A key of the session."""
TRAIL = 200
"""How far Back leads."""
TITLES = {queue.NEW: "Code a text", queue.SECOND: "Give a second reading", queue.DISPUTED: "Settle a disagreement"}
FINISHED = {
    queue.NEW: "There are no uncoded texts left.",
    queue.SECOND: "There are no texts left for you to read a second time.",
    queue.DISPUTED: "There are no disagreements left to settle.",
}


def next_to_code(request: HttpRequest, study: Study) -> HttpResponse:
    pile, coder = _pile(request), user_of(request)
    ask_for_suggestions(study)
    return _go_to(request, study, pile, queue.following(queue.waiting(study, pile, coder), coder))


def code_answer(request: HttpRequest, study: Study, pk: int) -> HttpResponse:
    pile, coder, is_post = _pile(request), user_of(request), request.method == "POST"
    answers = Answer.objects.filter(kind="free_response", participant__version__study=study)
    if is_post and not answers.filter(pk=pk).exists():
        messages.info(request, "That response has been erased, so the code was not saved.")
        return next_to_code(request, study)
    answer, adjudicating = get_object_or_404(answers.select_related("participant"), pk=pk), pile == queue.DISPUTED
    stored = codes_by(coder, adjudicating).filter(answer=answer).first()
    own = Code.model_validate(stored.code) if stored else None
    earlier, suggestion = own, None
    if adjudicating:
        codings = answer.codings.filter(adjudicated=False).select_related("coder").order_by("coder")
        offers = [(str(at), str(coding), Code.model_validate(coding.code)) for at, coding in enumerate(codings, 1)]
        earlier = earlier or _common_ground([code for _, _, code in offers])
    else:
        if (insists := "suggest" in request.GET) or not request.session.get(WITHOUT_SUGGESTIONS):
            suggestion = suggestion_for(answer, coder, insists)
        offers = [(MODEL_MARK, str(suggestion), Code.model_validate(suggestion.code))] if suggestion else []
    design, offered = answer.participant.design, {mark: code for mark, _, code in offers}
    form = CodeForm(
        design.material(answer.task, answer.kind).private, earlier, offered, request.POST if is_post else None
    )
    waiting = queue.waiting(study, pile, coder)
    if form.is_valid():
        try:
            if not (own and form.code().says_the_same_as(own)):
                save_code(answer, coder, form.code(), adjudicating)
        except InvalidCode as invalid:
            form.add_error(None, str(invalid))
        else:
            return _go_to(request, study, pile, queue.following(waiting, coder, answer))
    last = answers.filter(pk=_seen_before(request, f"{study.pk} {pile}", pk)).values_list("pk", flat=True).first()
    return study_view(
        request,
        study,
        "coding/desk",
        TITLES[pile],
        form=form,
        pieces=list(_pieces(answer.value["text"], suggestion, form.labels)),
        agent=design.tasks[answer.task]["agent"],
        offers=[(mark, name, _in_words(code, form.labels), form.values_of(code)) for mark, name, code in offers],
        adjudicating=adjudicating,
        withheld=not offers and not adjudicating and Suggestion.objects.filter(answer=answer).exists(),
        is_saved=bool(own),
        waiting=waiting.count(),
        previous=last and _address(study, last, pile),
        skip=_address(study, pk, pile, "skip_answer"),
    )


def skip_answer(request: HttpRequest, study: Study, pk: int) -> HttpResponse:
    pile, answer = _pile(request), queue.free_responses(study).filter(pk=pk).first()
    if not answer:
        return next_to_code(request, study)
    after = queue.following(queue.waiting(study, pile, user_of(request)), user_of(request), answer)
    return _go_to(request, study, pile, after)


def _seen_before(request: HttpRequest, queue_name: str, pk: int) -> int:
    """The text that this coder had before this one, saved or skipped. 0 if there is none."""
    name, trail = request.session.get("trail", ("", []))
    if name != queue_name or pk not in trail:
        trail = [*trail * (name == queue_name), pk][-TRAIL:]
        request.session["trail"] = queue_name, trail
    return int([0, *trail][trail.index(pk)])


def _pile(request: HttpRequest) -> str:
    if (pile := request.GET.get("pile", queue.NEW)) not in queue.PILES:
        raise Http404
    if pile == queue.DISPUTED and role_of(request) == Role.CODER:
        raise PermissionDenied
    return pile


def _address(study: Study, pk: int, pile: str, view: str = "code_answer") -> str:
    return f"{reverse(f'admin:{view}', args=[study.slug, pk])}?pile={pile}"


def _go_to(request: HttpRequest, study: Study, pile: str, pk: int | None) -> HttpResponse:
    if pk:
        return redirect(_address(study, pk, pile))
    messages.success(request, FINISHED[pile])
    return redirect("admin:coding_page", study.slug)


def _common_ground(codes: Sequence[Code]) -> Code | None:
    stances = {name: stance for code in codes for name, stance in code.stances.items()}
    shared = {name: stance for name, stance in stances.items() if all(c.stances.get(name) == stance for c in codes)}
    if not shared:
        return None
    pairs = [pair for pair in codes[0].more_important if all(pair in code.more_important for code in codes)]
    return Code(stances=shared, more_important=pairs)


def _in_words(code: Code, labels: dict[str, str]) -> list[tuple[str, str]]:
    def named(name: str) -> str:
        return labels.get(name, name)

    stances = [(stance, named(name)) for name, stance in code.stances.items()]
    return [*stances, *(("", f"{named(more)} > {named(less)}") for more, less in code.more_important)]


def _pieces(text: str, suggestion: Suggestion | None, labels: dict[str, str]) -> Iterator[dict[str, Any]]:
    """The text, cut wherever the words behind a suggestion begin or end."""
    evidence = suggestion.evidence if suggestion else []
    for start, end in pairwise(sorted({0, len(text), *(edge for _, *edges in evidence for edge in edges)})):
        keys = list(dict.fromkeys(name for name, first, last in evidence if first <= start < last))
        yield {"text": text[start:end], "terms": " ".join(keys), "title": ", ".join(labels.get(k, k) for k in keys)}

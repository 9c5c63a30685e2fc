"""The participant API: read the current step, answer it, look ahead in play, and leave. See docs/architecture.md."""

import gzip
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Literal, cast

from django.http import HttpResponse
from django.views.decorators.cache import cache_control
from pydantic import Field, ValidationError, ValidatorFunctionWrapHandler, field_validator
from rest_framework import status
from rest_framework.decorators import api_view
from rest_framework.exceptions import APIException
from rest_framework.request import Request

from assessments.demonstration import Actions
from assessments.screen import Answer, InvalidAnswer
from domains.material import Json
from domains.trajectory import IllegalPlay
from studyserver.participants import audit, rates
from studyserver.participants.admission import StudyChanged, TurnedAway, check_admissible, check_unspent
from studyserver.participants.answering import WrongStep, submit
from studyserver.participants.endings import Ending
from studyserver.participants.erasure import erase
from studyserver.participants.identity import link
from studyserver.participants.lookahead import compressed_frames
from studyserver.participants.models import Outcome, Participant
from studyserver.participants.payloads import compressed_ending, compressed_step
from studyserver.participants.quality import Trace
from studyserver.participants.tokens import Ticket, identify, read_ticket
from studyserver.participants.waiting import Busy
from studyserver.studies.models import Study

MAX_BODY_BYTES = 400_000
"""A page of 40 text items, each full of emoji, is 320,000."""

Caller = Participant | Ticket


class Refusal(APIException):
    def __init__(self, status_code: int, reason: str, wait: int | None = None) -> None:
        super().__init__(reason)
        # DRF sends `wait` as Retry-After.
        self.status_code, self.wait = status_code, wait


class Submission(Answer):
    step: int = Field(ge=0)
    answer: Json
    trace: Trace | None = None

    @field_validator("trace", mode="wrap")
    @classmethod
    def _never_costs_the_answer(cls, trace: Any, check: ValidatorFunctionWrapHandler) -> Any:
        try:
            return check(trace)
        except ValidationError:
            return None


class Route(Answer):
    step: int = Field(ge=0)
    actions: Actions
    trail: bool = False


class Leaving(Answer):
    reason: Literal["no_consent", "unsuitable_device", "stop", "delete"]
    unsent: Submission | None = None
    """An answer that was still on its way. If it is the last, the person has completed and not stopped."""


def _endpoint(method: str) -> Callable[[Callable[[Request, Caller], HttpResponse]], Callable[..., HttpResponse]]:
    """Finds the caller, and turns what the view raises into a refusal or an ending."""

    def wrap(view: Callable[[Request, Caller], HttpResponse]) -> Callable[..., HttpResponse]:
        def endpoint(request: Request) -> HttpResponse:
            try:
                return view(request, _caller(request))
            except TurnedAway as turned:
                return _reply(request, compressed_ending(turned.ending, with_session=method == "GET"))
            except ValidationError as invalid:
                error = invalid.errors()[0]
                place = ".".join(map(str, error["loc"]))[:100] or "body"
                raise Refusal(status.HTTP_400_BAD_REQUEST, f"{place}: {error['msg']}.") from invalid
            except (InvalidAnswer, IllegalPlay) as invalid:
                raise Refusal(status.HTTP_400_BAD_REQUEST, str(invalid)) from invalid
            except WrongStep as wrong:
                raise Refusal(status.HTTP_409_CONFLICT, str(wrong)) from wrong
            except StudyChanged as changed:
                raise Refusal(status.HTTP_410_GONE, "The study has changed. Open its link again.") from changed
            except Busy as busy:
                raise Refusal(status.HTTP_429_TOO_MANY_REQUESTS, str(busy)) from busy
            except rates.TooFast as too_fast:
                raise Refusal(status.HTTP_429_TOO_MANY_REQUESTS, str(too_fast), too_fast.seconds) from too_fast

        # Every participant uses these addresses, and a browser would keep even a refusal and replay it to the next.
        return cache_control(no_store=True)(api_view([method])(endpoint))

    return wrap


@_endpoint("GET")
def step(request: Request, caller: Caller) -> HttpResponse:
    if isinstance(caller, Ticket):
        check_admissible(caller, Study.objects.get(pk=caller.design.study_id))
        caller = caller.newcomer()
    return _reply(request, compressed_step(caller, with_session=True))


@_endpoint("POST")
def answers(request: Request, caller: Caller) -> HttpResponse:
    if isinstance(caller, Ticket):
        rates.count_arrival(request)
    participant, is_new = _store(request, caller, Submission.model_validate_json(_body(request)))
    return _reply(request, compressed_step(participant), status.HTTP_201_CREATED if is_new else status.HTTP_200_OK)


@_endpoint("POST")
def ahead(request: Request, caller: Caller) -> HttpResponse:
    route = Route.model_validate_json(_body(request))
    participant = caller.newcomer() if isinstance(caller, Ticket) else caller
    return _reply(request, compressed_frames(participant, route.step, route.actions, route.trail))


@_endpoint("POST")
def leave(request: Request, caller: Caller) -> HttpResponse:
    """Repeating it changes nothing. Someone who has consented in another tab cannot decline, and gets their step."""
    leaving = Leaving.model_validate_json(_body(request))
    if (reason := leaving.reason) == "stop" and isinstance(caller, Participant):
        if leaving.unsent:
            with suppress(InvalidAnswer, IllegalPlay, ValidationError, WrongStep):
                _store(request, caller, leaving.unsent)
        Participant.objects.filter(pk=caller.pk, outcome="").update(outcome=Outcome.STOPPED)
    elif reason == "delete" and isinstance(caller, Participant):
        erase(caller, audit.PARTICIPANT)
    if isinstance(caller := _caller(request), Participant):
        return _reply(request, compressed_step(caller))
    check_unspent(caller)
    raise TurnedAway(Ending.of_ticket(caller, reason if reason == "unsuitable_device" else "no_consent"))


def _store(request: Request, caller: Caller, sent: Submission) -> tuple[Participant, bool]:
    is_back = isinstance(caller, Participant) and caller.status == "timed_out" and caller.kind == "real"
    # Their id may have been unlinked while they were gone, and they cannot be paid without it.
    if is_back and (ticket := read_ticket(_token(request))) and ticket.arrival.platform_id:
        link(cast(Participant, caller), ticket.arrival)
    return submit(caller, sent.step, sent.answer, sent.trace.model_dump() if sent.trace else {})


def _body(request: Request) -> bytes:
    body: bytes = request.read(MAX_BODY_BYTES + 1)
    if len(body) > MAX_BODY_BYTES:
        reason = f"The answer is over {MAX_BODY_BYTES:,} bytes. Please shorten it."
        raise Refusal(status.HTTP_413_REQUEST_ENTITY_TOO_LARGE, reason)
    return body


def _token(request: Request) -> str:
    return str(request.META.get("HTTP_AUTHORIZATION", "").removeprefix("Bearer "))


def _caller(request: Request) -> Caller:
    caller = identify(_token(request))
    if caller is None:
        raise Refusal(status.HTTP_403_FORBIDDEN, "This session is not known. Please open the study’s link again.")
    rates.requests.count(caller.token_hash)
    return caller


def _reply(request: Request, body: bytes, status_code: int = status.HTTP_200_OK) -> HttpResponse:
    """`body` is gzipped JSON."""
    headers = {"Vary": "Accept-Encoding"}
    if "gzip" in request.META.get("HTTP_ACCEPT_ENCODING", ""):
        headers["Content-Encoding"] = "gzip"
    else:
        body = gzip.decompress(body)
    return HttpResponse(body, content_type="application/json", status=status_code, headers=headers)

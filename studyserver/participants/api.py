"""The participant API: read the current step, answer it, and look ahead in play. See docs/architecture.md."""

import gzip
from collections.abc import Iterator
from contextlib import contextmanager

from django.http import HttpResponse
from django.views.decorators.cache import cache_control
from pydantic import Field, ValidationError
from rest_framework import status
from rest_framework.decorators import api_view
from rest_framework.exceptions import APIException
from rest_framework.request import Request

from assessments.screen import Answer, InvalidAnswer
from domains.declarations import MAX_HORIZON
from domains.material import Json
from domains.trajectory import IllegalPlay
from studyserver.participants.answering import WrongStep, submit
from studyserver.participants.lookahead import compressed_frames
from studyserver.participants.models import HUMAN, Participant
from studyserver.participants.payloads import compressed_step
from studyserver.participants.tokens import identify
from studyserver.participants.waiting import Busy
from studyserver.studies.models import Study

MAX_BODY_BYTES = 64_000


class Refusal(APIException):
    def __init__(self, status_code: int, reason: str) -> None:
        super().__init__(reason)
        self.status_code = status_code


class Submission(Answer):
    step: int = Field(ge=0)
    answer: Json


class Route(Answer):
    step: int = Field(ge=0)
    actions: list[int] = Field(max_length=MAX_HORIZON)
    trail: bool = False


# Every participant uses this address, and a browser would keep even a refusal and replay it to the next one.
@cache_control(no_store=True)
@api_view(["GET"])
def step(request: Request) -> HttpResponse:
    return _reply(request, compressed_step(_participant(request)))


@cache_control(no_store=True)
@api_view(["POST"])
def answers(request: Request) -> HttpResponse:
    participant = _participant(request)
    with _refusing():
        submission = Submission.model_validate_json(_body(request))
        participant, is_new = submit(participant, submission.step, submission.answer)
    return _reply(request, compressed_step(participant), status.HTTP_201_CREATED if is_new else status.HTTP_200_OK)


@cache_control(no_store=True)
@api_view(["POST"])
def ahead(request: Request) -> HttpResponse:
    participant = _participant(request)
    with _refusing():
        route = Route.model_validate_json(_body(request))
        return _reply(request, compressed_frames(participant, route.step, route.actions, route.trail))


def _body(request: Request) -> bytes:
    body: bytes = request.read(MAX_BODY_BYTES + 1)
    if len(body) > MAX_BODY_BYTES:
        reason = f"The answer is over {MAX_BODY_BYTES:,} bytes. Please shorten it."
        raise Refusal(status.HTTP_413_REQUEST_ENTITY_TOO_LARGE, reason)
    return body


@contextmanager
def _refusing() -> Iterator[None]:
    try:
        yield
    except ValidationError as invalid:
        error = invalid.errors()[0]
        place = ".".join(map(str, error["loc"]))[:100] or "body"
        raise Refusal(status.HTTP_400_BAD_REQUEST, f"{place}: {error['msg']}.") from invalid
    except (InvalidAnswer, IllegalPlay) as invalid:
        raise Refusal(status.HTTP_400_BAD_REQUEST, str(invalid)) from invalid
    except WrongStep as wrong:
        raise Refusal(status.HTTP_409_CONFLICT, str(wrong)) from wrong
    except Busy as busy:
        raise Refusal(status.HTTP_429_TOO_MANY_REQUESTS, str(busy)) from busy


def _participant(request: Request) -> Participant:
    participant = identify(request.META.get("HTTP_AUTHORIZATION", "").removeprefix("Bearer "))
    if participant is None:
        raise Refusal(status.HTTP_403_FORBIDDEN, "This session is not known. Please open the study’s link again.")
    if participant.pk is None and participant.responder == HUMAN:
        study = Study.objects.filter(versions=participant.version_id).first()
        version = study.open_version() if study else None
        if version is None or version.pk != participant.version_id:
            raise Refusal(status.HTTP_410_GONE, "The study has changed or closed. Please reload this page.")
    return participant


def _reply(request: Request, body: bytes, status_code: int = status.HTTP_200_OK) -> HttpResponse:
    """`body` is gzipped JSON."""
    headers = {"Vary": "Accept-Encoding"}
    if "gzip" in request.META.get("HTTP_ACCEPT_ENCODING", ""):
        headers["Content-Encoding"] = "gzip"
    else:
        body = gzip.decompress(body)
    return HttpResponse(body, content_type="application/json", status=status_code, headers=headers)

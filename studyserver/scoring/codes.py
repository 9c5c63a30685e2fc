"""Stores what coders read in free responses."""

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet

from assessments import free_response
from assessments.coding import Code
from studyserver.participants.models import Answer, Participant
from studyserver.scoring.models import Coding, Score


def earlier_code(answer: Answer, coder: User | None, adjudicated: bool) -> QuerySet[Coding]:
    """The code that saving would replace: the coder's own, or the one adjudicated code."""
    codings = answer.codings.filter(adjudicated=adjudicated)
    return codings if adjudicated else codings.filter(coder=coder)


def save_code(answer: Answer, coder: User | None, code: Code, adjudicated: bool = False) -> None:
    """Raises InvalidCode, and stores nothing, if the code contradicts itself."""
    free_response.interpret(answer.participant.design.material(answer.task, answer.kind), code)
    with transaction.atomic():
        # Scoring holds this lock too, so it cannot store a score that misses this code. So does erasure.
        if not Participant.objects.select_for_update().filter(pk=answer.participant_id).first():
            return
        earlier_code(answer, coder, adjudicated).delete()
        Coding.objects.create(answer=answer, coder=coder, adjudicated=adjudicated, code=code.model_dump(mode="json"))
        Score.objects.filter(participant=answer.participant_id).delete()

"""Stores each step's answer exactly once."""

from django.db import transaction
from django.utils import timezone

from domains.material import Json
from studyserver.participants.assignment import least_filled_condition, least_filled_sequence
from studyserver.participants.models import Participant
from studyserver.participants.statements import store_answer
from studyserver.participants.steps import check_answer, steps_of


class WrongStep(Exception):
    """The answer is for a step that is not the participant's current one. The message is for them."""


def submit(participant: Participant, position: int, answer: Json) -> tuple[Participant, bool]:
    """The participant afterwards, and whether the answer was new. Sending the same one again is no error."""
    steps = steps_of(participant)
    if position > participant.position or position == len(steps) - 1:
        raise WrongStep(f"Step {position} cannot be answered now. You are at step {participant.position}.")
    step, following = steps[position], steps[position + 1]
    value = check_answer(participant.design, step, answer)
    with transaction.atomic():
        if participant.pk is None:
            defaults = {name: getattr(participant, name) for name in ("version_id", "responder", "seed")}
            defaults |= least_filled_sequence(participant)
            participant, _ = Participant.objects.get_or_create(token_hash=participant.token_hash, defaults=defaults)
        if store_answer(participant.pk, position, step.task, step.kind, value):
            participant.position = position + 1
            if following.kind == "explanation" and not participant.condition:
                participant.condition = least_filled_condition(participant)
                participant.save(update_fields=["condition"])
            if following.kind == "end":
                participant.finished_at = timezone.now()
                participant.save(update_fields=["finished_at"])
            return participant, True
    if participant.answers.get(position=position).value != value:
        raise WrongStep("This step was already answered, perhaps in another tab. The first answer stands.")
    participant.refresh_from_db()
    return participant, False

"""Leaves people out of the analysis, which reopens their place. It changes nothing that they see or are paid."""

from collections.abc import Iterable

from django.db import transaction

from studyserver.participants import audit
from studyserver.participants.models import Participant
from studyserver.studies.design import Design


def broken_rules(design: Design, flags: Iterable[str]) -> list[str]:
    return [flag for flag in flags if flag in design.spec["exclude"]]


def apply_rules(participant: Participant) -> None:
    """A researcher's decision stands, whatever flags come later."""
    broken = broken_rules(participant.design, participant.flags.split())
    if broken and Participant.objects.filter(pk=participant.pk, excluded=False, review="").update(excluded=True):
        audit.record(participant.design.study_id, audit.RULES, "Excluded", ", ".join(broken), participant)


@transaction.atomic
def decide(participant: Participant, excluded: bool, reason: str, actor: object) -> None:
    Participant.objects.filter(pk=participant.pk).update(excluded=excluded, review=reason)
    audit.record(participant.design.study_id, actor, "Excluded" if excluded else "Included", reason, participant)


def reason_for(participant: Participant) -> str:
    """Empty if they are not excluded."""
    if not participant.excluded:
        return ""
    return participant.review or " ".join(broken_rules(participant.design, participant.flags.split()))

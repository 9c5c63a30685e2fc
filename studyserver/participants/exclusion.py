"""Leaves people out of the analysis, which reopens their place. It changes nothing that they see or are paid."""

from django.db import transaction

from studyserver.participants import audit
from studyserver.participants.models import Participant


def _broken_rules(participant: Participant) -> list[str]:
    return [flag for flag in participant.flags.split() if flag in participant.design.spec["exclude"]]


def apply_rules(participant: Participant) -> None:
    """A researcher's decision stands, whatever flags come later."""
    broken = _broken_rules(participant)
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
    return participant.review or " ".join(_broken_rules(participant))

"""The log of what was done with a study's data, and of who was let near it."""

from django.contrib.auth.models import User
from django.db import transaction

from studyserver.participants.models import AuditEntry, Participant
from studyserver.studies.models import Study

COMMAND_LINE, PARTICIPANT, RULES = "(command line)", "(the participant)", "(the study file’s rules)"
"""No account can have these names."""


def record(study_id: int, actor: object, action: str, note: str = "", participant: Participant | None = None) -> None:
    """Anything about one person goes with `participant`, so that erasure finds it."""
    AuditEntry.objects.create(study_id=study_id, actor=str(actor), action=action, note=note, participant=participant)


@transaction.atomic
def set_role(study: Study, user: User, role: int | None, actor: object) -> None:
    """None takes them off the team."""
    study.memberships.filter(user=user).delete()
    membership = role and study.memberships.create(user=user, role=role)
    record(study.pk, actor, "Changed the team", str(membership or f"{user}, removed"))

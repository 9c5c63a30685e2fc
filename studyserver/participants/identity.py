"""Keeps one record for each study and platform id. An id never opens a record: only a token does."""

from django.db import transaction
from django.utils.crypto import salted_hmac

from studyserver.participants import audit
from studyserver.participants.models import TEST, Identity, Participant, Spent
from studyserver.participants.tokens import Arrival, hashed, issue_token


def digest(*parts: object) -> str:
    """Keyed, so that the database alone cannot be searched for a short id."""
    return salted_hmac("rewardlab.spent", " ".join(map(str, parts)), algorithm="sha256").hexdigest()


def id_digest(study_id: int, platform: str, platform_id: str) -> str:
    """Only a panel's ids may differ by letter case alone."""
    return digest(study_id, platform, platform_id if platform == "panel" else platform_id.lower())


def claim(participant: Participant, arrival: Arrival) -> None:
    """The digest is a primary key, so the database itself refuses a second claim."""
    Spent.objects.create(digest=id_digest(participant.design.study_id, arrival.platform, arrival.platform_id))
    link(participant, arrival)


def link(participant: Participant, arrival: Arrival) -> None:
    """Does nothing if they are linked already."""
    who = {"platform_id": arrival.platform_id, "references": arrival.references}
    identity = Identity(participant=participant, study_id=participant.design.study_id, **who)
    Identity.objects.bulk_create([identity], ignore_conflicts=True)


def platform_id_of(participant: Participant) -> str:
    """Empty on an open link, and once it is unlinked."""
    if participant.is_anonymous:
        return ""
    return Identity.objects.filter(participant=participant).values_list("platform_id", flat=True).first() or ""


def arrival_of(participant: Participant) -> Arrival:
    return Arrival(participant.responder, participant.platform, platform_id_of(participant))


def release(study_id: int, platform: str, platform_id: str) -> None:
    """Lets an id that has no record begin again."""
    Spent.objects.filter(digest=id_digest(study_id, platform, platform_id)).delete()


@transaction.atomic
def replace_token(participant: Participant, actor: object) -> str:
    """For someone who has lost theirs. The old one stops working."""
    current = Participant.objects.select_for_update().get(pk=participant.pk)
    token = issue_token(current.version_id, arrival_of(current))
    Spent.objects.create(digest=digest(current.token_hash))
    Participant.objects.filter(pk=current.pk).update(token_hash=hashed(token))
    audit.record(current.design.study_id, actor, "Made a link to go on", participant=current)
    return token


@transaction.atomic
def mark_as_test(participant: Participant, actor: object) -> None:
    """For a researcher's preview from the platform, which arrives like anyone else. Their id can begin again."""
    release(participant.design.study_id, participant.platform, platform_id_of(participant))
    Identity.objects.filter(participant=participant).delete()
    Participant.objects.filter(pk=participant.pk).update(responder=TEST)
    audit.record(participant.design.study_id, actor, "Marked as a test run", participant=participant)

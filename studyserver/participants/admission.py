"""Decides whether the holder of a ticket may begin, and makes their record at consent."""

from datetime import timedelta

from django.utils import timezone

from studyserver.participants.endings import NOT_OPEN, TAKEN, Ending
from studyserver.participants.identity import claim, digest, id_digest
from studyserver.participants.models import HUMAN, TEST, Outcome, Participant, Spent
from studyserver.participants.places import is_full, lock_study
from studyserver.participants.statements import find_participant
from studyserver.participants.tokens import Ticket
from studyserver.studies.models import State, Study


class TurnedAway(Exception):
    def __init__(self, ending: Ending) -> None:
        self.ending = ending


class StudyChanged(Exception):
    """The consent form on the screen may no longer be the study's."""


def check_unspent(ticket: Ticket) -> None:
    arrival = ticket.arrival
    own, claimed = digest(ticket.token_hash), id_digest(ticket.design.study_id, arrival.platform, arrival.platform_id)
    spent = dict(Spent.objects.filter(digest__in=(own, claimed)).values_list("digest", "outcome"))
    if spent:
        raise TurnedAway(Ending.of_ticket(ticket, spent.get(own) or TAKEN, deleted=bool(spent.get(own))))


def check_admissible(ticket: Ticket, study: Study) -> None:
    """Raises TurnedAway or StudyChanged."""
    check_unspent(ticket)
    responder = ticket.arrival.responder
    if responder == HUMAN and study.state in (State.DRAFT, State.PAUSED):
        raise TurnedAway(Ending.of_ticket(ticket, NOT_OPEN))
    if responder == HUMAN and (study.state == State.CLOSED or is_full(study, ticket.design)):
        raise TurnedAway(Ending.of_ticket(ticket, Outcome.STUDY_FULL))
    if responder in (HUMAN, TEST):
        version = study.ready_version()
        if not version or version.pk != ticket.version_id or ticket.arrival.platform != study.recruitment["platform"]:
            raise StudyChanged


def enrol(ticket: Ticket) -> tuple[Participant, Study]:
    """Call it in the transaction that stores the consent. The study stays locked until that ends."""
    study = lock_study(ticket.design.study_id)
    # The same consent may have been sent twice at once.
    if participant := find_participant(ticket.token_hash):
        return participant, study
    check_admissible(ticket, study)
    participant = ticket.newcomer()
    participant.timeout_minutes = study.recruitment["timeout_minutes"]
    participant.expires_at = timezone.now() + timedelta(minutes=participant.timeout_minutes)
    participant.save()
    if ticket.arrival.platform_id:
        claim(participant, ticket.arrival)
    return participant, study

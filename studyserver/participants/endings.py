"""The last page: what it says, and the one exit that has been earned. No other page holds a code or an address."""

from typing import NamedTuple
from urllib.parse import quote

from domains.material import Json
from explanations.phrases import fill
from studyserver.participants.identity import arrival_of
from studyserver.participants.models import TEST, Outcome, Participant
from studyserver.participants.tokens import Arrival, Ticket
from studyserver.studies.design import Design
from studyserver.studies.models import Study
from studyserver.studies.platforms import PLATFORMS

TAKEN = "taken"
"""The id or token belongs to a record that this browser cannot open. It has no exit."""
NOT_OPEN = "not_open"
"""The study is not launched, or is paused. It has no exit, since the same link may work later."""


class Ending(NamedTuple):
    design: Design
    outcome: str
    """An Outcome, TAKEN, NOT_OPEN, or a reason for leaving before consent."""
    arrival: Arrival
    participant: Participant | None = None
    deleted: bool = False

    @classmethod
    def of_ticket(cls, ticket: Ticket, outcome: str, deleted: bool = False) -> "Ending":
        return cls(ticket.design, outcome, ticket.arrival, deleted=deleted)

    @classmethod
    def of(cls, participant: Participant) -> "Ending":
        return cls(participant.design, participant.outcome, arrival_of(participant), participant)


def platform_name(design: Design, platform: str) -> str:
    return PLATFORMS[platform].name or design.words["any_platform"]


def describe(ending: Ending) -> Json:
    words, name = ending.design.words, platform_name(ending.design, ending.arrival.platform)
    code, address = _exit(ending)
    if address or code:
        how = "exit_by_link" if address else "exit_by_code"
    elif ending.outcome != Outcome.COMPLETED and PLATFORMS[ending.arrival.platform].takes_returns:
        how = "exit_by_returning"
    else:
        how = "exit_by_closing"
    stem = "deleted" if ending.deleted else ending.outcome
    return {
        "outcome": ending.outcome,
        "deleted": ending.deleted,
        "title": words[f"{stem}_title"],
        "lead": words[f"{stem}_lead"],
        "advice": "" if ending.outcome == TAKEN else fill(words[how], platform=name),
        "code": code,
        "link": {"address": address, "label": fill(words["exit_button"], platform=name)} if address else None,
        "participant": ending.participant and ending.participant.code,
    }


def _exit(ending: Ending) -> tuple[str, str]:
    exits = (
        Study.objects.values_list("exits", flat=True).get(pk=ending.design.study_id).get(ending.arrival.platform, {})
    )
    earned = exits.get("withdrew" if ending.outcome == Outcome.STOPPED else ending.outcome, {"code": "", "address": ""})
    platform_id = "TEST" if ending.arrival.responder == TEST else ending.arrival.platform_id
    if "{id}" in earned["address"] and not platform_id:
        return earned["code"], ""
    return earned["code"], earned["address"].replace("{id}", quote(platform_id, safe=""))

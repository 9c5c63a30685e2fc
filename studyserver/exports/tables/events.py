from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from studyserver.exports.batch import Batch, Given
from studyserver.exports.columns import PARTICIPANT, STEP, TASK, VERSION, Column, iso
from studyserver.exports.table import Row, Table
from studyserver.exports.tables.trajectories import ATTEMPT
from studyserver.participants import audit
from studyserver.participants.models import AuditEntry, Outcome, Participant

DECISIONS = {"Excluded": "excluded", "Included": "included"}


class Event(NamedTuple):
    event: str
    recorded_at: str
    detail: str | None = None
    task: str | None = None
    step: int | None = None
    duration_ms: int | None = None
    viewing_ms: int | None = None
    attempt: int | None = None
    move: int | None = None


def _events(batch: Batch) -> Iterator[Row]:
    decisions = defaultdict(list)
    entries = AuditEntry.objects.filter(participant__in=batch.ids, action__in=DECISIONS).order_by("pk")
    for pk, action, at, actor in entries.values_list("participant", "action", "at", "actor"):
        decisions[pk].append(Event(DECISIONS[action], iso(at), "rules" if actor == audit.RULES else "researcher"))
    for person in batch.people:
        events = [event for given in batch.answers_by[person.pk] for event in _during(given)]
        last = events[-1].recorded_at if events else iso(person.started_at)
        if later := [*_ending(person, batch.statuses[person.pk], last), *decisions[person.pk]]:
            events = sorted(events + later, key=lambda event: event.recorded_at or last)
        who = person.code, person.design.label
        for number, event in enumerate(events, 1):
            yield *who, number, *event


def _during(given: Given) -> Iterator[Event]:
    at, where = given.received_at, given.place[2:]
    for press in sorted(given.value.get("presses", ())):
        yield Event("rover_press", at, None, *where, viewing_ms=press)
    for pause in given.value.get("pauses", ()):
        yield Event("paused", at, pause["cause"], *where, pause["ms"], None, pause["attempt"] + 1, pause["move"])
    yield Event(
        "consented" if given.kind == "consent" else "answered", at, given.kind, *where, given.trace.get("active_ms")
    )


def _ending(person: Participant, status: str, last_answer: str) -> Iterator[Event]:
    """Those who are turned away learn it with their last answer. The moment of stopping is not stored."""
    times = {Outcome.COMPLETED: iso(person.finished_at), Outcome.STOPPED: "", "timed_out": iso(person.expires_at)}
    if status != "in_progress":
        yield Event("ended", times.get(status, last_answer), status)


EVENTS = Table(
    "events",
    "Events",
    "A row for each thing that happened, in order: consent, answers, pauses, rover presses, outcome and exclusion.",
    ("participant", "event_number"),
    (
        *(PARTICIPANT, VERSION),
        Column("event_number", "integer", "The event's place among this person's, from 1."),
        Column(
            "event",
            "label",
            "What happened.",
            levels=("consented", "answered", "paused", "rover_press", "ended", *DECISIONS.values()),
        ),
        Column("recorded_at", "time", "When the server learned of it: for a pause or press, with the step's answer."),
        Column(
            "detail",
            "label",
            "The kind of step that was answered; a pause's cause, “network” or “away”; the outcome; or who excluded "
            "or included them, “rules” or “researcher”.",
        ),
        *(TASK, STEP),
        Column("duration_ms", "integer", "How long the step was on screen, or how long the pause lasted.", "ms"),
        Column("viewing_ms", "integer", "How far into the viewing the rover's key was pressed.", "ms"),
        ATTEMPT,
        Column("move", "integer", "How many moves had been made before the pause."),
    ),
    _events,
)

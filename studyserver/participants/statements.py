"""The statements that every participant runs. The ORM takes several times longer to write them than to run."""

import json
from datetime import UTC
from typing import Any

from django.db import connection
from django.utils import timezone

from domains.material import Json
from studyserver.participants.models import Answer, Outcome, Participant
from studyserver.studies.models import Version

PARTICIPANTS, ANSWERS, VERSIONS = (model._meta.db_table for model in (Participant, Answer, Version))
UNREAD = ("excluded", "review", "started_at", "finished_at")
COLUMNS = tuple(field.attname for field in Participant._meta.concrete_fields if field.name not in UNREAD)
SELECTED = ", ".join(f'"{column}"' for column in COLUMNS)
ALIKE = 'outcome, version_id, "condition", "group", swapped, "sequence"'
HOLDERS = (
    f"SELECT {ALIKE}, COUNT(*) FROM {PARTICIPANTS} WHERE responder = %s AND outcome = %s {{}} AND NOT excluded "
    f"AND version_id IN (SELECT id FROM {VERSIONS} WHERE study_id = %s) AND \"condition\" <> '' GROUP BY {ALIKE}"
)


def find_participant(token_hash: str) -> Participant | None:
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {SELECTED} FROM {PARTICIPANTS} WHERE token_hash = %s", [token_hash])
        row = cursor.fetchone()
    if not row:
        return None
    participant = Participant.from_db(connection.alias, COLUMNS, row)
    participant.quality = json.loads(participant.quality)
    participant.expires_at = participant.expires_at.replace(tzinfo=UTC)
    return participant


def store_answer(moved: Participant, position: int, task: str, kind: str, value: Json, trace: Json) -> bool:
    """Stores the answer and `moved`'s progress, if the participant is still at `position`. Call it in a transaction."""
    moment = connection.ops.adapt_datetimefield_value
    with connection.cursor() as cursor:
        # Of several requests for one step, only the first finds the row at this position.
        cursor.execute(
            f"UPDATE {PARTICIPANTS} SET position = %s, expires_at = %s, quality = %s "
            "WHERE id = %s AND position = %s AND outcome = ''",
            [moved.position, moment(moved.expires_at), json.dumps(moved.quality), moved.pk, position],
        )
        if not cursor.rowcount:
            return False
        cursor.execute(
            f"INSERT INTO {ANSWERS} (participant_id, position, task, kind, value, trace, received_at) "
            "VALUES (%s, %s, %s, %s, %s, %s, %s)",
            [moved.pk, position, task, kind, json.dumps(value), json.dumps(trace), moment(timezone.now())],
        )
    return True


def count_holders(study_id: int, responder: str) -> list[tuple[Any, ...]]:
    """In one statement, so that someone who finishes meanwhile is counted once."""
    now = connection.ops.adapt_datetimefield_value(timezone.now())
    with connection.cursor() as cursor:
        cursor.execute(
            f"{HOLDERS.format('')} UNION ALL {HOLDERS.format('AND expires_at >= %s')}",
            [responder, Outcome.COMPLETED.value, study_id, responder, "", now, study_id],
        )
        return list(cursor.fetchall())

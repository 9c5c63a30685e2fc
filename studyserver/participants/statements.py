"""The three statements that every answer runs. The ORM takes several times longer to write them than to run."""

import json

from django.db import connection
from django.utils import timezone

from domains.material import Json
from studyserver.participants.models import Answer, Participant

PARTICIPANTS, ANSWERS = Participant._meta.db_table, Answer._meta.db_table
# In the model's order, as `from_db` requires.
COLUMNS = (
    "id",
    "token_hash",
    "version_id",
    "responder",
    "seed",
    "group",
    "sequence",
    "swapped",
    "condition",
    "position",
)
SELECTED = ", ".join(f'"{column}"' for column in COLUMNS)


def find_participant(token_hash: str) -> Participant | None:
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {SELECTED} FROM {PARTICIPANTS} WHERE token_hash = %s", [token_hash])
        row = cursor.fetchone()
    return Participant.from_db(connection.alias, COLUMNS, row) if row else None


def store_answer(participant_id: int, position: int, task: str, kind: str, value: Json) -> bool:
    """Stores the answer and moves the participant on, if they are at `position`. Call it in a transaction."""
    with connection.cursor() as cursor:
        # Of several requests for one step, only the first finds the row at this position.
        cursor.execute(
            f"UPDATE {PARTICIPANTS} SET position = position + 1 WHERE id = %s AND position = %s",
            [participant_id, position],
        )
        if not cursor.rowcount:
            return False
        now = connection.ops.adapt_datetimefield_value(timezone.now())
        cursor.execute(
            f"INSERT INTO {ANSWERS} (participant_id, position, task, kind, value, received_at) "
            "VALUES (%s, %s, %s, %s, %s, %s)",
            [participant_id, position, task, kind, json.dumps(value), now],
        )
    return True

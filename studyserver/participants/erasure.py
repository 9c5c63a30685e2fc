"""Removes a person from every table."""

from django.db import connection, transaction

from studyserver.participants import audit
from studyserver.participants.identity import digest, id_digest, platform_id_of
from studyserver.participants.models import Erasure, Outcome, Participant, Spent

CHECKPOINT_PATIENCE_MS = 300


def erase(participant: Participant, actor: object) -> None:
    """Answers, codes, scores and the platform id go with the row. Payments and log entries lose their link to it."""
    with transaction.atomic():
        if not (current := Participant.objects.select_for_update().filter(pk=participant.pk).first()):
            return
        # The token still gets the exit that was earned, and an owner can check it, so erasure costs no one their pay.
        outcome = current.outcome or Outcome.STOPPED
        Spent.objects.create(digest=digest(current.token_hash), outcome=outcome)
        claimed = id_digest(current.design.study_id, current.platform, platform_id_of(current))
        Spent.objects.filter(digest=claimed).update(outcome=outcome)
        fate = {"outcome": outcome, "group": current.group, "condition": current.condition}
        Erasure.objects.create(version_id=current.version_id, responder=current.responder, **fate)
        current.audit.update(note="")
        audit.record(
            current.design.study_id, actor, "Erased a participant", "" if current.kind == "real" else current.kind
        )
        current.delete()
    transaction.on_commit(clear_write_ahead_log)


def clear_write_ahead_log() -> None:
    """SQLite overwrites deleted rows in its main file, but older copies stay in its log until this."""
    if connection.vendor != "sqlite":
        return
    with connection.cursor() as cursor:
        cursor.execute("PRAGMA busy_timeout")
        (usual,) = cursor.fetchone()
        # Answers wait while this does, so it gives up on a long export.
        cursor.execute(f"PRAGMA busy_timeout = {CHECKPOINT_PATIENCE_MS}")
        try:
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        finally:
            cursor.execute(f"PRAGMA busy_timeout = {usual}")

"""Writes the CSV files from one snapshot of the database, with a manifest, and logs that it did."""

import csv
import hashlib
import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from django.db import connection, transaction
from django.utils import timezone

from domains.material import Json
from studyserver.participants import audit
from studyserver.participants.models import participants_of
from studyserver.scoring.scores import refresh_scores
from studyserver.scoring.tables import TABLES, Rows
from studyserver.studies.models import Study

MANIFEST = "manifest.json"


def write_export(
    study: Study, kind: str, folder: Path, actor: object, names: Iterable[str] = TABLES, for_excel: bool = False
) -> dict[str, Json]:
    """Each file's row count and checksum. Rows go straight to the disk, so memory does not grow with the study."""
    participants = participants_of(study, kind)
    refresh_scores(participants)
    with snapshot():
        taken_at = timezone.now().isoformat(timespec="seconds")
        files = {name: _write_csv(folder / name, TABLES[name](participants), for_excel) for name in names}
    manifest = {"study": study.slug, "participants": kind, "exported_at": taken_at, "files": files}
    (folder / MANIFEST).write_text(json.dumps(manifest, indent=2), encoding="utf-8")
    note = "\n".join(f"{name}: {file['rows']} rows, SHA-256 {file['sha256']}" for name, file in files.items())
    audit.record(study.pk, actor, f"Exported {kind} data", note)
    return files


@contextmanager
def snapshot() -> Iterator[None]:
    """Every read inside sees the database as the first did, and no answer waits for it."""
    connection.ensure_connection()
    with _taking_no_write_lock(), transaction.atomic():
        if connection.vendor == "postgresql":
            connection.cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        yield


@contextmanager
def _taking_no_write_lock() -> Iterator[None]:
    usual = getattr(connection, "transaction_mode", None)
    connection.transaction_mode = "DEFERRED"  # type: ignore[attr-defined]  # only SQLite reads it
    try:
        yield
    finally:
        connection.transaction_mode = usual  # type: ignore[attr-defined]


def _write_csv(path: Path, rows: Rows, for_excel: bool) -> Json:
    # Excel takes a file for UTF-8 only if it starts with a byte-order mark, which other readers may trip over.
    with path.open("w", encoding="utf-8-sig" if for_excel else "utf-8", newline="") as file:
        writer, count = csv.writer(file), -1
        for row in rows:
            writer.writerow(row)
            count += 1
    with path.open("rb") as written:
        return {"rows": count, "sha256": hashlib.file_digest(written, "sha256").hexdigest()}

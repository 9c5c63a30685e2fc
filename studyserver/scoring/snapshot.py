"""One moment of the database, read while people go on answering."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection, transaction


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

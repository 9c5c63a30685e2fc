"""Claims a job, runs it and records the outcome: the one function that both runners call."""

import threading
import time
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta

from django.db import DatabaseError, connection
from django.db.models import F
from django.db.models.functions import Now
from django.utils.module_loading import import_string

from domains.material import PreparationError
from studyserver.jobs.models import Job, JobQuerySet

HEARTBEAT_SECONDS = 5
LEASE = timedelta(seconds=30)
MAX_ATTEMPTS = 3


def run_job(pk: int, worker: str) -> None:
    """Does nothing if the job is taken, finished or still waiting for another."""
    if not (job := Job.objects.runnable().filter(pk=pk).first()):
        return
    # No join here: PostgreSQL rechecks only the row's own columns after waiting for a rival's update.
    claim = Job.objects.filter(pk=pk, state=Job.State.QUEUED)
    if not claim.update(state=Job.State.RUNNING, worker=worker, heartbeat=Now(), attempts=F("attempts") + 1):
        return
    # If the lease lapses and another worker takes over, this matches nothing.
    held = Job.objects.filter(pk=pk, state=Job.State.RUNNING, worker=worker)
    started = time.monotonic()
    try:
        with _beating(held):
            import_string(job.function)(**job.arguments)
    except PreparationError as refusal:
        held.update(state=Job.State.FAILED, error=str(refusal))
    except Exception as error:
        held.update(state=Job.State.FAILED, error=f"{type(error).__name__}: {error}", details=traceback.format_exc())
    else:
        held.update(state=Job.State.DONE, seconds=time.monotonic() - started)


def recover(lost: JobQuerySet) -> None:
    """Queues again the running jobs whose worker is gone. One that keeps killing its worker fails."""
    lost = lost.filter(state=Job.State.RUNNING)
    # Looking first spares SQLite a write lock, which answers would queue behind.
    if lost.exists():
        cause = f"The worker stopped {MAX_ATTEMPTS} times while running this job. It may have run out of memory."
        lost.filter(attempts__gte=MAX_ATTEMPTS).update(state=Job.State.FAILED, error=cause)
        lost.update(state=Job.State.QUEUED)


def recover_silent() -> None:
    # Subtracted here, since SQLite would call Python for it, and turn a Ctrl-C during that call into an error.
    if now := Job.objects.filter(state=Job.State.RUNNING).values_list(Now(), flat=True).first():
        recover(Job.objects.filter(heartbeat__lt=now - LEASE))


@contextmanager
def _beating(held: JobQuerySet) -> Iterator[None]:
    finished = threading.Event()

    def beat() -> None:
        while not finished.wait(HEARTBEAT_SECONDS):
            # A missed beat costs at worst a repeated job.
            with suppress(DatabaseError):
                held.update(heartbeat=Now())
            connection.close()

    threading.Thread(target=beat, daemon=True).start()
    try:
        yield
    finally:
        finished.set()

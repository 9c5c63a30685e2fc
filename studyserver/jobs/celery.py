"""The Celery face of jobs. A message only names a job row, so losing or repeating one does no harm."""

import secrets

from celery import Celery
from django.conf import settings
from django.db import connection

from studyserver.jobs.execution import run_job

app = Celery("rewardlab", broker=settings.REDIS_URL)
app.conf.update(
    task_default_queue="rewardlab",
    task_ignore_result=True,
    # Jobs differ greatly in length, so a worker reserves as few as it can.
    worker_prefetch_multiplier=1,
    broker_connection_max_retries=None,
    # A sender gives up at once, since the runner sends again.
    task_publish_retry=False,
    broker_transport_options={"socket_connect_timeout": 2, "socket_timeout": 5},
)


def _run(pk: int) -> None:
    try:
        run_job(pk, secrets.token_hex(8))
    finally:
        connection.close()


run = app.task(_run, name="rewardlab.run_job")

"""The embedded runner's child process. It is imported before Django is set up."""

import os
import signal

from studyserver.startup import set_up_child


def work(name: str) -> None:
    """Runs jobs until none is ready and then exits, which gives their memory back."""
    # Ctrl-C reaches the whole process group. The parent ends this process and requeues its job.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # There is a process for each core already, and spinning BLAS threads would slow them all.
    os.environ.setdefault("OMP_NUM_THREADS", "1")
    set_up_child()
    from studyserver.jobs.execution import run_job
    from studyserver.jobs.models import Job

    while job := Job.objects.runnable().first():
        run_job(job.pk, name)

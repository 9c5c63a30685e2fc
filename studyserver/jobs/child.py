"""The embedded runner's child process. It is imported before Django is set up."""

from studyserver.startup import set_up_helper


def work(name: str) -> None:
    """Runs jobs until none is ready and then exits, which gives their memory back."""
    set_up_helper(niceness=15)
    from studyserver.jobs.execution import run_job
    from studyserver.jobs.models import Job

    while job := Job.objects.runnable().first():
        run_job(job.pk, name)

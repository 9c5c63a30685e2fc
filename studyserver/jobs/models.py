from django.db import models
from django.db.models import Q


class JobQuerySet(models.QuerySet["Job"]):
    def runnable(self) -> "JobQuerySet":
        return self.filter(Q(after=None) | Q(after__state=Job.State.DONE), state=Job.State.QUEUED)

    def retry(self) -> int:
        return self.filter(state=Job.State.FAILED).update(state=Job.State.QUEUED, attempts=0, error="", details="")


class Job(models.Model):
    """One call of an idempotent function. Running it twice wastes time and does no harm."""

    class State(models.TextChoices):
        QUEUED = "queued"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"

    key = models.CharField(max_length=64, unique=True)
    label = models.CharField("job", max_length=200)
    function = models.CharField(max_length=200)
    arguments = models.JSONField()
    after = models.ForeignKey("self", null=True, on_delete=models.PROTECT, related_name="+")
    state = models.CharField(max_length=10, choices=State, default=State.QUEUED, db_index=True)
    attempts = models.PositiveIntegerField(default=0)
    worker = models.CharField(max_length=32, blank=True)
    heartbeat = models.DateTimeField(null=True)
    seconds = models.FloatField(null=True)
    error = models.TextField("cause of failure", blank=True)
    details = models.TextField("traceback", blank=True)

    objects = JobQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.label

    @property
    def can_still_finish(self) -> bool:
        after = self.after
        unblocked = after is None or after.state == Job.State.DONE or after.can_still_finish
        return self.state in (Job.State.QUEUED, Job.State.RUNNING) and unblocked

from django.db import models

from studyserver.jobs.models import Job

UNFINISHED = (Job.State.QUEUED, Job.State.RUNNING, Job.State.FAILED)


class Study(models.Model):
    slug = models.SlugField("id", unique=True)
    accepting = models.BooleanField("accepting new participants", default=True)

    class Meta:
        ordering = ["slug"]
        verbose_name_plural = "studies"

    def __str__(self) -> str:
        return self.slug

    def current_version(self) -> "Version":
        """The one loaded last, whether or not it is prepared."""
        return self.versions.latest()

    def open_version(self) -> "Version | None":
        """The one that new participants get. An older one stays open while a newer is being prepared."""
        if not self.accepting:
            return None
        return self.versions.exclude(jobs__state__in=UNFINISHED).only("pk", "study").order_by("loaded_at").last()


class Version(models.Model):
    """A study as it was loaded. It never changes, so people finish on the version they began."""

    study = models.ForeignKey(Study, on_delete=models.PROTECT, related_name="versions")
    number = models.PositiveIntegerField()
    hash = models.CharField(max_length=64, unique=True)
    source = models.TextField(help_text="The study file's text.")
    spec = models.JSONField(help_text="The study with every default spelled out.")
    materials = models.JSONField(help_text="The key of each material, by task and part.")
    jobs = models.ManyToManyField(Job, related_name="versions")
    loaded_at = models.DateTimeField()

    class Meta:
        get_latest_by = "loaded_at"
        constraints = [models.UniqueConstraint(fields=["study", "number"], name="one_version_per_number")]

    def __str__(self) -> str:
        return f"{self.study} version {self.number}"

    @property
    def short_hash(self) -> str:
        return self.hash[:12]

    def is_ready(self) -> bool:
        return not self.jobs.filter(state__in=UNFINISHED).exists()

    def failures(self) -> list[tuple[str, Job]]:
        """The failed jobs, each with its place in this study. Its own label has none, since studies share jobs."""
        failed = {job.key: job for job in self.jobs.filter(state=Job.State.FAILED)}
        return [
            (f"Task “{task}”, {part.replace('/', ' for ')}", failed[key])
            for task, parts in self.materials.items()
            for part, key in parts.items()
            if key in failed
        ]


class StoredMaterial(models.Model):
    """Immutable, and keyed by a hash of its recipe, so that it is computed once."""

    key = models.CharField(max_length=64, primary_key=True)
    shown = models.JSONField()
    private = models.JSONField()

    def __str__(self) -> str:
        return self.key

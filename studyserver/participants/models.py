import secrets

from django.db import models
from django.db.models import Case, F, Q, QuerySet, Value, When
from django.utils import timezone

from studyserver.studies.design import Design, design_of
from studyserver.studies.models import Study, Version

HUMAN, TEST = "human", "test"
KINDS = ("real", "test", "simulated")


def new_code() -> str:
    # The letter keeps a spreadsheet from reading a code such as 12e34 as a number.
    return f"p{secrets.token_hex(6)}"


def kind_of(responder: str) -> str:
    return {HUMAN: "real", TEST: "test"}.get(responder, "simulated")


class Outcome(models.TextChoices):
    COMPLETED = "completed"
    SCREENED_OUT = "screened_out"
    FAILED_COMPREHENSION = "failed_comprehension"
    STUDY_FULL = "study_full"
    STOPPED = "stopped"


class Participant(models.Model):
    """Made at consent. Only a hash of the token is kept, so the database cannot act as anyone."""

    code = models.CharField("participant", max_length=16, unique=True, default=new_code)
    token_hash = models.CharField(max_length=64, unique=True)
    version = models.ForeignKey(Version, on_delete=models.PROTECT, related_name="participants")
    responder = models.CharField(max_length=20, default=HUMAN, help_text="“human”, “test” or the simulated responder.")
    platform = models.CharField(max_length=20)
    is_anonymous = models.BooleanField(help_text="Whether they arrived with no platform id.")
    seed = models.BigIntegerField(help_text="Fixes this person's shuffles.")
    group = models.CharField(max_length=100, blank=True, help_text="The level of each axis varied between people.")
    sequence = models.TextField(blank=True, help_text="The ids of this person's tasks, in order, with spaces between.")
    swapped = models.BooleanField(default=False, help_text="Whether counterbalanced tasks exchange their worlds.")
    condition = models.CharField(max_length=50, blank=True, help_text="That of the first task.")
    position = models.PositiveIntegerField(default=0, help_text="The step to be answered next.")
    outcome = models.CharField(max_length=30, choices=Outcome, blank=True, help_text="Empty while they can go on.")
    timeout_minutes = models.PositiveIntegerField()
    expires_at = models.DateTimeField(help_text="When their place reopens, unless they answer again.")
    quality = models.JSONField(default=dict, help_text="The running totals behind the flags.")
    flags = models.TextField(blank=True, help_text="With spaces between.")
    excluded = models.BooleanField(default=False)
    review = models.TextField(blank=True, help_text="A researcher's reason for overruling the exclusion rules.")
    started_at = models.DateTimeField("started", auto_now_add=True)
    finished_at = models.DateTimeField("finished", null=True)

    class Meta:
        # Assignment counts the finishers from this alone.
        indexes = [
            models.Index(
                fields=["responder", "outcome", "version", "condition", "group", "swapped", "sequence", "excluded"]
            )
        ]

    def __str__(self) -> str:
        return self.code

    @property
    def design(self) -> Design:
        return design_of(self.version_id, bool(self.swapped))

    @property
    def kind(self) -> str:
        return kind_of(self.responder)

    @property
    def status(self) -> str:
        return self.outcome or ("timed_out" if self.expires_at < timezone.now() else "in_progress")

    @property
    def status_in_words(self) -> str:
        return self.status.replace("_", " ").capitalize()


def current_status() -> Case:
    """`Participant.status`, for a query."""
    return Case(
        When(~Q(outcome=""), then=F("outcome")),
        When(expires_at__lt=timezone.now(), then=Value("timed_out")),
        default=Value("in_progress"),
        output_field=models.CharField(),
    )


def participants_of(study: Study, kind: str = "real") -> QuerySet[Participant]:
    """Real people, test runs or simulated ones, and never a mixture."""
    everyone = Participant.objects.filter(version__study=study)
    if kind == "simulated":
        return everyone.exclude(responder__in=(HUMAN, TEST))
    return everyone.filter(responder={"real": HUMAN, "test": TEST}[kind])


class Answer(models.Model):
    """Never edited."""

    participant = models.ForeignKey(Participant, on_delete=models.CASCADE, related_name="answers", db_index=False)
    position = models.PositiveIntegerField()
    task = models.CharField(max_length=50, blank=True)
    kind = models.CharField(max_length=30)
    value = models.JSONField()
    trace = models.JSONField(help_text="What the browser noted while the step was on the screen.")
    received_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["participant", "position"], name="one_answer_per_step")]
        # The coding queue reads this, and not twenty times as many answers. Without `kind`, SQLite passes it over.
        indexes = [
            models.Index(
                fields=["participant", "kind", "task"], condition=Q(kind="free_response"), name="free_responses"
            )
        ]

    def __str__(self) -> str:
        return f"{self.kind} at step {self.position}"


class Identity(models.Model):
    """Who someone is on their platform. This row is the only link between that and their answers."""

    participant = models.OneToOneField(Participant, on_delete=models.CASCADE, related_name="identity")
    study = models.ForeignKey(Study, on_delete=models.PROTECT, related_name="identities")
    platform_id = models.CharField(max_length=128)
    references = models.JSONField(help_text="The platform's own ids for the study and the submission.")

    class Meta:
        verbose_name_plural = "identities"

    def __str__(self) -> str:
        return f"Identity of {self.participant}"


class Spent(models.Model):
    """A keyed hash of an id or a token that cannot begin again. It points to no record, so it outlives erasure."""

    digest = models.CharField(max_length=64, primary_key=True)
    outcome = models.CharField(max_length=30, blank=True, help_text="For an erased person: the exit earned.")

    def __str__(self) -> str:
        return self.digest


class Erasure(models.Model):
    """All that is left of an erased person, so that attrition still adds up."""

    version = models.ForeignKey(Version, on_delete=models.PROTECT, related_name="erasures")
    responder = models.CharField(max_length=20)
    outcome = models.CharField(max_length=30, choices=Outcome)
    group = models.CharField(max_length=100, blank=True)
    condition = models.CharField(max_length=50, blank=True)

    def __str__(self) -> str:
        return f"Erasure in {self.version}"


class AuditEntry(models.Model):
    study = models.ForeignKey(Study, on_delete=models.PROTECT, related_name="audit")
    at = models.DateTimeField(auto_now_add=True)
    actor = models.CharField(max_length=200, help_text="A name and not an account, so that it outlives the account.")
    action = models.CharField(max_length=100)
    participant = models.ForeignKey(Participant, null=True, on_delete=models.SET_NULL, related_name="audit")
    note = models.TextField(blank=True)

    class Meta:
        ordering = ["-pk"]
        verbose_name_plural = "audit entries"

    def __str__(self) -> str:
        return self.action

import secrets

from django.db import models

from studyserver.studies.design import Design, design_of
from studyserver.studies.models import Version

HUMAN = "human"


def new_code() -> str:
    # The letter keeps a spreadsheet from reading a code such as 12e34 as a number.
    return f"p{secrets.token_hex(6)}"


class Participant(models.Model):
    """Made at consent. Only a hash of the token is kept, so the database cannot act as anyone."""

    code = models.CharField("participant", max_length=16, unique=True, default=new_code)
    token_hash = models.CharField(max_length=64, unique=True)
    version = models.ForeignKey(Version, on_delete=models.PROTECT, related_name="participants")
    responder = models.CharField(max_length=20, default=HUMAN, help_text="“human”, or the simulated responder.")
    seed = models.BigIntegerField(help_text="Fixes this person's shuffles.")
    group = models.CharField(max_length=100, blank=True, help_text="The level of each axis varied between people.")
    sequence = models.TextField(help_text="The ids of this person's tasks, in order, with spaces between.")
    swapped = models.BooleanField(default=False, help_text="Whether counterbalanced tasks exchange their worlds.")
    condition = models.CharField(max_length=50, blank=True, help_text="That of the first task.")
    position = models.PositiveIntegerField(default=0, help_text="The number of steps answered.")
    started_at = models.DateTimeField("started", auto_now_add=True)
    finished_at = models.DateTimeField("finished", null=True)

    class Meta:
        indexes = [models.Index(fields=["version", "responder", "condition", "group", "swapped", "sequence"])]

    def __str__(self) -> str:
        return self.code

    @property
    def design(self) -> Design:
        return design_of(self.version_id, bool(self.swapped))


class Answer(models.Model):
    """Never edited."""

    participant = models.ForeignKey(Participant, on_delete=models.CASCADE, related_name="answers", db_index=False)
    position = models.PositiveIntegerField()
    task = models.CharField(max_length=50, blank=True)
    kind = models.CharField(max_length=30)
    value = models.JSONField()
    received_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["participant", "position"], name="one_answer_per_step")]

    def __str__(self) -> str:
        return f"{self.kind} at step {self.position}"

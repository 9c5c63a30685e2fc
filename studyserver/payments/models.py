from django.db import models

from studyserver.participants.models import Participant
from studyserver.studies.models import Study


class BonusList(models.Model):
    """Fixed when it is made, so that what is recorded as paid is exactly what was pasted."""

    study = models.ForeignKey(Study, on_delete=models.PROTECT, related_name="bonus_lists")
    platform = models.CharField(max_length=20)
    made_at = models.DateTimeField(auto_now_add=True)
    paid_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"List {self.pk}"


class Payment(models.Model):
    """It holds no platform id, and outlives the person's record as a bare amount."""

    bonus_list = models.ForeignKey(BonusList, on_delete=models.CASCADE, related_name="payments")
    participant = models.ForeignKey(Participant, null=True, on_delete=models.SET_NULL, related_name="payments")
    amount = models.DecimalField(max_digits=8, decimal_places=2)

    def __str__(self) -> str:
        return f"{self.amount} in {self.bonus_list}"

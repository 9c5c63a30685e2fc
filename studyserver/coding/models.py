from django.db import models

from studyserver.scoring.models import Coding


class Reading(models.Model):
    """What a code means, in a form that is quick to compare. It is derived, and goes when its code is replaced."""

    coding = models.OneToOneField(Coding, primary_key=True, on_delete=models.CASCADE, related_name="reading")
    stances = models.TextField(help_text="A digit for each listed feature, with concepts spelled out.")
    ranking = models.TextField(help_text="A digit for each pair of them: 0 unranked, 1 or 2 for the one above.")
    unlisted = models.PositiveIntegerField(help_text="How many factors that are not listed were said to count.")
    fr = models.FloatField()

    def __str__(self) -> str:
        return f"Reading of code {self.pk}"

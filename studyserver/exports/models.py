import secrets

from django.conf import settings
from django.contrib.auth.models import User
from django.db import models

from studyserver.participants.tokens import hashed

MAX_NAME = 60
PREFIX = "rewardlab_"
"""So that a token that is found in a script can be told for what it is."""


class ApiToken(models.Model):
    """Opens the data API with its user's rights at that moment. Only a hash is kept."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="api_tokens")
    name = models.CharField(max_length=MAX_NAME)
    digest = models.CharField(max_length=64, unique=True)
    made_at = models.DateTimeField(auto_now_add=True)
    used_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "name"], name="one_token_per_name")]

    def __str__(self) -> str:
        return f"token “{self.name}”"


def make_token(user: User, name: str) -> str | None:
    """The token itself, which cannot be had again. None if they have one of this name."""
    secret = PREFIX + secrets.token_urlsafe(32)
    _, is_new = ApiToken.objects.get_or_create(user=user, name=name, defaults={"digest": hashed(secret)})
    return secret if is_new else None

"""Who is calling the data API."""

from datetime import timedelta

from django.contrib.auth.models import User
from django.utils import timezone
from rest_framework.authentication import TokenAuthentication
from rest_framework.exceptions import AuthenticationFailed, Throttled

from studyserver.exports.models import ApiToken
from studyserver.participants.rates import Rate, TooFast
from studyserver.participants.tokens import hashed

NOTE_USE_EVERY = timedelta(minutes=1)
"""A write takes the lock that answers need."""

requests = Rate(600)


class BearerToken(TokenAuthentication):
    keyword = "Bearer"

    def authenticate_credentials(self, key: str) -> tuple[User, ApiToken]:
        if not (
            token := ApiToken.objects.select_related("user").filter(digest=hashed(key), user__is_active=True).first()
        ):
            raise AuthenticationFailed("This token is not known, or no longer works. Make one on the Export page.")
        try:
            requests.count(str(token.user_id))
        except TooFast as refusal:
            raise Throttled(refusal.seconds) from refusal
        now = timezone.now()
        if not token.used_at or token.used_at < now - NOTE_USE_EVERY:
            ApiToken.objects.filter(pk=token.pk).update(used_at=now)
        return token.user, token

"""A participant's token. It is signed, so opening a link stores nothing and a repeated consent is one person."""

import hashlib
import secrets

from django.core import signing

from studyserver.participants.models import HUMAN, Participant
from studyserver.participants.statements import find_participant

SALT = "rewardlab.participant"


def issue_token(version_id: int, responder: str = HUMAN, seed: int | None = None) -> str:
    """`seed` lets a pilot repeat itself. A person's seed is drawn on the server and stays there."""
    return signing.Signer(salt=SALT).sign_object([secrets.token_urlsafe(24), version_id, responder, seed])


def identify(token: str) -> Participant | None:
    """The token's owner, unsaved if they have not consented yet."""
    token_hash = hashlib.sha256(token.encode()).hexdigest()
    if participant := find_participant(token_hash):
        return participant
    try:
        _, version_id, responder, seed = signing.Signer(salt=SALT).unsign_object(token)
    except signing.BadSignature:
        return None
    seed = secrets.randbits(63) if seed is None else seed
    return Participant(token_hash=token_hash, version_id=version_id, responder=responder, seed=seed)

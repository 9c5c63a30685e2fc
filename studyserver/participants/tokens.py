"""A participant's token. It is signed, so opening a link stores nothing and a repeated consent is one person."""

import hashlib
import secrets
from typing import NamedTuple

from django.core import signing

from studyserver.participants.models import HUMAN, Participant
from studyserver.participants.statements import find_participant
from studyserver.studies.design import Design, design_of

SALT = "rewardlab.participant"


class Arrival(NamedTuple):
    """What a link says of whoever opened it."""

    responder: str = HUMAN
    platform: str = "open"
    platform_id: str = ""
    references: dict[str, str] = {}


class Ticket(NamedTuple):
    """A token that has no record: its holder has yet to consent, or was erased."""

    token_hash: str
    version_id: int
    seed: int
    arrival: Arrival

    @property
    def design(self) -> Design:
        return design_of(self.version_id, False)

    def newcomer(self) -> Participant:
        """Not saved."""
        return Participant(
            token_hash=self.token_hash,
            version_id=self.version_id,
            seed=self.seed,
            responder=self.arrival.responder,
            platform=self.arrival.platform,
            is_anonymous=not self.arrival.platform_id,
        )


def issue_token(version_id: int, arrival: Arrival, seed: int | None = None) -> str:
    """`seed` lets a pilot repeat itself. A person's seed is drawn on the server and stays there."""
    return signing.Signer(salt=SALT).sign_object([secrets.token_urlsafe(24), version_id, seed, *arrival])


def hashed(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


def identify(token: str) -> Participant | Ticket | None:
    return find_participant(hashed(token)) or read_ticket(token)


def read_ticket(token: str) -> Ticket | None:
    try:
        _, version_id, seed, *arrival = signing.Signer(salt=SALT).unsign_object(token)
    except signing.BadSignature:
        return None
    return Ticket(hashed(token), version_id, secrets.randbits(63) if seed is None else seed, Arrival(*arrival))

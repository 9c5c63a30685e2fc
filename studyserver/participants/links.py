"""The links that people arrive by: making them, and reading them."""

import re
from datetime import timedelta
from urllib.parse import urlencode

from django.core import signing
from django.http import QueryDict
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac

from studyserver.participants.identity import digest, id_digest
from studyserver.participants.models import HUMAN, TEST
from studyserver.participants.tokens import Arrival
from studyserver.studies.models import Study
from studyserver.studies.platforms import ANY_ID, PLATFORMS
from studyserver.studies.recruitspec import TEST_PARAMETER

TEST_LINK_LIFE = timedelta(days=7)
NOBODY = "x{3,}|[_.-]+|null|undefined|none|nan|id|pid"
"""What a broken link holds in place of an id."""


class BrokenLink(Exception):
    """Its argument names the words that say what to do."""


def entry_path(study: Study) -> str:
    return reverse("enter", args=[study.slug])


def public_link(study: Study) -> str | None:
    """The one to paste into the platform. A lab has none, since each person gets their own."""
    return None if study.recruitment["platform"] == "lab" else entry_path(study) + study.recruitment["query"]


def lab_link(study: Study, number: int) -> str:
    return f"{entry_path(study)}?{PLATFORMS['lab'].parameter}={_lab_key(study, number)}"


def lab_id(number: int) -> str:
    return f"link-{number}"


def link_for_testing(study: Study) -> str:
    return f"{entry_path(study)}?{TEST_PARAMETER}={_test_signer(study).sign('test')}"


def visitor_key(study: Study, arrival: Arrival) -> str:
    """The browser files its token under this, so that people who share it never meet each other's."""
    if arrival.platform_id:
        return digest("browser", id_digest(study.pk, arrival.platform, arrival.platform_id))[:32]
    return f"{study.slug}.test" if arrival.responder == TEST else study.slug


def link_to_resume(study: Study, arrival: Arrival, token: str) -> str:
    """The token follows a “#”, which a browser never sends."""
    return f"{entry_path(study)}#{urlencode({'resume': token, 'as': visitor_key(study, arrival)})}"


def read_link(study: Study, query: QueryDict) -> Arrival:
    """Raises BrokenLink, and never guesses who is here."""
    platform, parameter = study.recruitment["platform"], study.recruitment["parameter"]
    if TEST_PARAMETER in query:
        try:
            _test_signer(study).unsign(str(query[TEST_PARAMETER]), TEST_LINK_LIFE)
        except signing.BadSignature:
            raise BrokenLink("broken_link_personal") from None
        return Arrival(TEST, platform)
    if not parameter:
        return Arrival(HUMAN, platform)
    if platform == "lab":
        key = _value(query, parameter, r"[0-9]{1,9}-[0-9a-f]+").lower()
        if not key or not constant_time_compare(key, _lab_key(study, number := int(key.partition("-")[0]))):
            raise BrokenLink("broken_link_personal")
        return Arrival(HUMAN, platform, lab_id(number))
    platform_id = _value(query, parameter, PLATFORMS[platform].pattern)
    if platform_id.lower() in ("", parameter.lower(), study.recruitment["id_placeholder"].lower()):
        raise BrokenLink("broken_link_platform")
    references = {name: value for name in PLATFORMS[platform].references if (value := _value(query, name, ANY_ID))}
    return Arrival(HUMAN, platform, platform_id, references)


def _value(query: QueryDict, parameter: str, pattern: str) -> str:
    """Empty unless the link holds exactly one. A platform may add its parameters to a link that already has them."""
    given = (value.strip() for name, values in query.lists() if name.lower() == parameter.lower() for value in values)
    valid = {value for value in given if re.fullmatch(f"(?ai)(?!({NOBODY})$){pattern}", value)}
    return valid.pop() if len(valid) == 1 else ""


def _lab_key(study: Study, number: int) -> str:
    return f"{number}-{salted_hmac('rewardlab.lab', f'{study.slug} {number}', algorithm='sha256').hexdigest()[:24]}"


def _test_signer(study: Study) -> signing.TimestampSigner:
    return signing.TimestampSigner(salt=f"rewardlab.test {study.slug}", sep=".")

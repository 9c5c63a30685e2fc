"""Network addresses, which are used for limits and never stored or logged."""

from ipaddress import IPv6Address
from typing import cast

from django.http import HttpRequest
from django.utils.crypto import salted_hmac
from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle

LOOPBACK = ("127.0.0.1", "::1")


def client_address(request: HttpRequest) -> str:
    """Trusts X-Forwarded-For only as far as REWARDLAB_PROXIES says."""
    return str(BaseThrottle().get_ident(cast(Request, request)))


def disguised_address(request: HttpRequest) -> str:
    """A keyed hash in the shape of a private address, since django-axes stores what it is given as one."""
    hashed = salted_hmac("rewardlab.address", client_address(request), algorithm="sha256").digest()
    return str(IPv6Address(b"\xfd" + hashed[:15]))

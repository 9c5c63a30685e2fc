"""Limits on how often requests may come. Each process counts for itself, in memory, and forgets every minute."""

import math
import time
from collections import Counter

from django.http import HttpRequest

from studyserver.addresses import LOOPBACK, client_address

WINDOW_SECONDS = 60
REQUESTS_EACH = 1800
"""The fastest flight asks 600 times a minute."""
ARRIVALS_PER_ADDRESS = 3000
"""Opening the link and consenting are two, so 1,500 people behind one address can begin in the same minute."""


class TooFast(Exception):
    def __init__(self, seconds: int) -> None:
        super().__init__(f"There have been too many requests. Please wait {seconds} s.")
        self.seconds = seconds


class Rate:
    def __init__(self, limit: int) -> None:
        self.limit, self.ends_at, self.counts = limit, 0.0, Counter[str]()

    def count(self, caller: str) -> None:
        # No lock: a race can only miss a count, which errs on the caller's side.
        if (now := time.monotonic()) >= self.ends_at:
            self.ends_at, self.counts = now + WINDOW_SECONDS, Counter()
        self.counts[caller] += 1
        if self.counts[caller] > self.limit:
            raise TooFast(math.ceil(self.ends_at - now))


requests, arrivals = Rate(REQUESTS_EACH), Rate(ARRIVALS_PER_ADDRESS)


def count_arrival(request: HttpRequest) -> None:
    """The machine itself is exempt: that is a pilot, a load test, or a proxy that stands for everyone."""
    if (address := client_address(request)) not in LOOPBACK:
        arrivals.count(address)

"""Limits how many of the server's threads may wait for a look ahead, so that answers always find one."""

import math
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

PLACES_EACH = 4
GRACE_SECONDS = 0.25
"""How long urgent requests may overfill the room. A burst of them passes in milliseconds; overload does not."""


class Busy(Exception):
    """The browser tries again."""


class WaitingRoom:
    def __init__(self, places: int) -> None:
        self.places, self.lock = places, threading.Lock()
        self.players: list[int] = []
        self.filled_at = math.inf
        """When it first filled since it was last empty."""

    @contextmanager
    def waiting(self, player: int, urgent: bool) -> Iterator[None]:
        with self.lock:
            if is_full := len(self.players) >= self.places:
                self.filled_at = min(self.filled_at, time.monotonic())
            is_burst = urgent and time.monotonic() < self.filled_at + GRACE_SECONDS
            if (is_full and not is_burst) or self.players.count(player) >= PLACES_EACH:
                raise Busy("Too many requests to look ahead are waiting. Try again in a moment.")
            self.players.append(player)
        try:
            yield
        finally:
            with self.lock:
                self.players.remove(player)
                if not self.players:
                    self.filled_at = math.inf

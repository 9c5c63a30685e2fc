"""Few of the server's threads may export at once, so that participants' answers always find one."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import BoundedSemaphore

from rest_framework.exceptions import Throttled

AT_ONCE = 2
BUSY = "The server is making other exports just now. Please try again in a moment."

_turns = BoundedSemaphore(AT_ONCE)


@contextmanager
def taking_a_turn() -> Iterator[None]:
    # Waiting for a turn would hold a thread too.
    if not _turns.acquire(blocking=False):
        raise Throttled(wait=2, detail=BUSY)
    try:
        yield
    finally:
        _turns.release()

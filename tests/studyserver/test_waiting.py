from contextlib import ExitStack

import pytest

from studyserver.participants import waiting
from studyserver.participants.waiting import Busy, WaitingRoom


def test_a_full_room_lets_a_burst_of_flyers_in_and_turns_away_overload(monkeypatch):
    room = WaitingRoom(places=2)
    for _ in range(2):
        monkeypatch.setattr(waiting, "GRACE_SECONDS", 60)
        with ExitStack() as inside:
            for player in range(3):
                inside.enter_context(room.waiting(player, urgent=True))
            with pytest.raises(Busy):
                inside.enter_context(room.waiting(3, urgent=False))
            monkeypatch.setattr(waiting, "GRACE_SECONDS", 0)
            with pytest.raises(Busy):
                inside.enter_context(room.waiting(3, urgent=True))
        assert (room.players, room.filled_at) == ([], float("inf"))

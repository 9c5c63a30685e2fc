import time

import pytest
from django.test import Client

from studyserver.participants import rates
from tests.harness import token_in
from tests.studyserver.calling import Caller


@pytest.fixture(autouse=True)
def clock(version, monkeypatch):
    """A minute passes only when a test says so."""
    now = [time.monotonic()]
    monkeypatch.setattr(rates, "time", type("Clock", (), {"monotonic": lambda: now[0]}))
    for name in ("requests", "arrivals"):
        monkeypatch.setattr(rates, name, rates.Rate(getattr(rates, name).limit))
    return now


def test_one_person_is_slowed_past_1800_requests_a_minute_and_loses_nothing(clock):
    caller, neighbour = Caller().answer(), Caller()
    assert {caller.get().status_code for _ in range(1798)} == {200}
    refused = caller.post({})
    assert (refused.status_code, refused["Retry-After"], neighbour.get().status_code) == (429, "60", 200)
    clock[0] += 60
    assert caller.answer().step["kind"] == "practice"


def test_a_class_behind_one_address_gets_in_and_a_flood_from_it_does_not(clock):
    classroom = Client(REMOTE_ADDR="203.0.113.9")

    def consent(token):
        body, headers = {"step": 0, "answer": {"agreed": True}}, {"Authorization": f"Bearer {token}"}
        return classroom.post("/api/answers/", body, "application/json", headers=headers).status_code

    *tokens, last = (token_in(classroom.get("/s/quickstart/").text) for _ in range(301))
    assert set(map(consent, tokens)) == {201}
    for _ in range(3000 - 601):
        rates.arrivals.count("203.0.113.9")
    page = classroom.get("/s/quickstart/", headers={"X-Forwarded-For": "198.51.100.1"})
    assert (page.status_code, "wait a minute" in page.text, consent(last)) == (429, True, 429)
    assert consent(tokens[0]) == 200
    assert Client(REMOTE_ADDR="203.0.113.10").get("/s/quickstart/").status_code == 200
    clock[0] += 60
    assert consent(last) == 201

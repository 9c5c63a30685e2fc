"""A participant who calls the API, and a researcher who exports, through Django's test client."""

import csv
import io
from datetime import timedelta

from django.test import Client
from django.utils import timezone

from studyserver.exports.downloads import prepare_download
from studyserver.participants.models import Participant
from studyserver.participants.tokens import hashed
from tests.harness import some_answer, token_in

ORDINARY_TRACE = {"active_ms": 20_000, "window_width": 1366, "window_height": 768}


def exported(version, name="scores.csv", kind="real"):
    with prepare_download(version.study, kind, name, "test") as file:
        return rows_in(file.read())


def rows_in(content):
    return list(csv.DictReader(io.StringIO(content.decode(), newline="")))


class Caller:
    def __init__(self, query="", study="quickstart", token=None):
        self.entry = Client().get(f"/s/{study}/{query}")
        self.token = token or token_in(self.entry.text)
        self.client = Client(headers={"Authorization": f"Bearer {self.token}"})
        self.seen = [self.current()]

    @property
    def step(self):
        return self.seen[-1]

    @property
    def ending(self):
        assert self.step["kind"] == "end"
        return self.step["content"]

    @property
    def record(self):
        return Participant.objects.get(token_hash=hashed(self.token))

    def get(self):
        return self.client.get("/api/step/")

    def current(self):
        step = self.get().json()
        self.session = step.pop("session")
        return step

    def post(self, answer, step=None, **trace):
        body = {"step": self.step["index"] if step is None else step, "answer": answer, "trace": ORDINARY_TRACE | trace}
        return self.client.post("/api/answers/", body, "application/json")

    def ahead(self, actions, **body):
        body = {"step": self.step["index"], "actions": actions} | body
        return self.client.post("/api/ahead/", body, "application/json")

    def answer(self, answer=None, **trace):
        if answer is None and self.step["kind"] == "explanation":
            answer = {"viewed_ms": max(self.step["content"]["min_ms"], 10_000)}
        if answer is None:
            answer = some_answer(self.step, lambda actions: self.ahead(actions).json())
        response = self.post(answer, **trace)
        assert response.status_code == 201, response.text
        self.seen.append(response.json())
        return self

    def go_to(self, kind, **trace):
        while self.step["kind"] != kind:
            self.answer(**trace)
        return self

    def leave(self, reason):
        response = self.client.post("/api/leave/", {"reason": reason}, "application/json")
        assert response.status_code == 200, response.text
        self.seen.append(response.json())
        return self

    def time_out(self):
        Participant.objects.filter(pk=self.record.pk).update(expires_at=timezone.now() - timedelta(seconds=1))
        return self

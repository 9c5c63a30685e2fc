"""A participant who calls the API through Django's test client."""

import re

from django.test import Client

from studyserver.participants.tokens import identify
from studyserver.studies.studyfile import SHIPPED
from tests.harness import some_answer

QUICKSTART = SHIPPED["quickstart"].read_text(encoding="utf-8")


class Caller:
    def __init__(self, study="quickstart"):
        self.entry = Client().get(f"/s/{study}/")
        self.token = re.search('data-token="(.*?)"', self.entry.text)[1]
        self.client = Client(headers={"Authorization": f"Bearer {self.token}"})
        self.seen = [self.get().json()]

    @property
    def step(self):
        return self.seen[-1]

    @property
    def record(self):
        return identify(self.token)

    def get(self):
        return self.client.get("/api/step/")

    def post(self, answer, step=None):
        body = {"step": self.step["index"] if step is None else step, "answer": answer}
        return self.client.post("/api/answers/", body, "application/json")

    def ahead(self, actions, **body):
        body = {"step": self.step["index"], "actions": actions} | body
        return self.client.post("/api/ahead/", body, "application/json")

    def answer(self, answer=None):
        response = self.post(
            some_answer(self.step, lambda actions: self.ahead(actions).json()) if answer is None else answer
        )
        assert response.status_code == 201, response.text
        self.seen.append(response.json())
        return self

    def go_to(self, kind):
        while self.step["kind"] != kind:
            self.answer()
        return self

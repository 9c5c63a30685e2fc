"""Takes a simulated participant through the participant API, in this process."""

import random

from django.test import Client
from pydantic_core import from_json

from domains.material import Json
from studyserver.participants.models import Participant
from studyserver.participants.tokens import identify, issue_token
from studyserver.pilot.responders import ResponderFactory
from studyserver.scoring.scores import save_code
from studyserver.studies.models import Version


def simulate(client: Client, version: Version, name: str, factory: ResponderFactory, seed: int) -> Participant:
    """`name` marks the participant as simulated, in the database and in every export."""
    rng, token = random.Random(seed), issue_token(version.pk, name, seed)

    def send(index: int, answer: Json) -> Json:
        headers = {"Authorization": f"Bearer {token}", "Host": "localhost"}
        response = client.post("/api/answers/", {"step": index, "answer": answer}, "application/json", headers=headers)
        if response.status_code != 201:
            raise RuntimeError(f"Step {index} refused a simulated answer: {response.content.decode()}")
        return dict(from_json(response.content))

    step = send(0, {"agreed": True})
    participant = identify(token)
    assert participant is not None
    responders = [factory(participant.design, task, rng) for task in participant.sequence.split()]
    while step["kind"] != "end":
        step = send(step["index"], responders[step["task_number"] - 1].answer(step))
    for responder in responders:
        save_code(participant.answers.get(task=responder.task, kind="free_response"), None, responder.code())
    participant.refresh_from_db()
    return participant

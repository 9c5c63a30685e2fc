"""Previews show what participants get, and leave no trace."""

import gzip
import json

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from studyserver.studies.models import Role
from tests.paid_study import CODES, PAID, QUICKSTART, from_prolific
from tests.studyserver.calling import Caller

PREVIEW = "/admin/study/quickstart/preview/"


def step_at(client, query):
    return json.loads(gzip.decompress(client.get(f"{PREVIEW}step/?{query}").content))


def test_the_pack_has_every_screen_and_no_exit_and_stores_nothing(load, member):
    client = member(load(PAID).study, Role.COLLABORATOR)
    with CaptureQueriesContext(connection) as queries:
        steps = [step_at(client, each["query"]) for each in client.get(f"{PREVIEW}pack/").context["screens"]]
    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}
    assert not [code for code in CODES.values() if code in json.dumps(steps)]
    assert len({json.dumps(step["explanation"]) for step in steps if "explanation" in step}) == 7
    endings = {step["content"]["outcome"] for step in steps if step["kind"] == "end"}
    assert endings >= {"completed", "stopped", "no_consent", "screened_out", "failed_comprehension", "study_full"}
    assert {step["place"] for step in steps if "place" in step} == set(range(1, steps[0]["total"]))
    person = Caller(from_prolific(1)).go_to("explanation")
    previewed = step_at(client, f"part=task-park&step=explanation&condition={person.record.condition}")
    assert previewed | {"session": None} == person.step | {"session": None}


def test_only_a_collaborators_session_opens_a_preview_and_only_its_frame_may_be_framed(version, member):
    token, client = Caller().go_to("practice").token, member(version.study, Role.COLLABORATOR)
    assert Client().get(f"{PREVIEW}step/", headers={"Authorization": f"Bearer {token}"}).status_code == 302
    assert 'data-token=""' in client.get(f"{PREVIEW}frame/").text
    for page in (PREVIEW, f"{PREVIEW}steps/", f"{PREVIEW}frame/", "/s/quickstart/"):
        ancestors = "'self'" if "frame" in page else "'none'"
        assert f"frame-ancestors {ancestors}" in client.get(page)["Content-Security-Policy"]
    assert "R² = " in client.get(PREVIEW).text


@pytest.mark.parametrize(("state", "words"), [("queued", "as soon as"), ("failed", "could not be prepared")])
def test_a_version_that_is_not_prepared_says_so_and_an_older_one_still_shows(version, load, admin_client, state, words):
    newer = load(QUICKSTART.replace("seed: 1", "seed: 2"), prepare=False)
    newer.jobs.update(state=state)
    for page in ("", "steps/", "pack/"):
        assert words in admin_client.get(PREVIEW + page).text
        assert words not in admin_client.get(f"{PREVIEW}{page}?version=1&part=gone&condition=gone").text
    assert [admin_client.get(f"{PREVIEW}step/?version={number}").status_code for number in (1, 2, 3)] == [200, 404, 404]

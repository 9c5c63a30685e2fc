from collections import Counter

import pytest

from studyserver.participants.models import Answer, Participant
from studyserver.studies.models import Study
from tests.harness import some_answer
from tests.paid_study import QUICKSTART
from tests.studyserver.calling import Caller

pytestmark = pytest.mark.usefixtures("version")


def test_the_journey_runs_in_the_papers_order():
    caller = Caller().go_to("end")
    assert [step["kind"] for step in caller.seen] == [
        *("consent", "introduction", "practice", "explanation", "free_response", "feature_selection"),
        *["preference"] * 10,
        *["demonstration"] * 3,
        *("questionnaire", "questionnaire", "end"),
    ]
    assert caller.record.answers.count() == 21
    assert caller.record.finished_at
    assert caller.post({}, 21).status_code == 409


def test_opening_the_link_stores_nothing_and_consent_takes_a_place():
    caller = Caller()
    assert not Participant.objects.exists()
    assert not caller.entry.cookies
    assert caller.answer().record.condition


def test_each_step_resumes_unchanged_and_a_repeat_is_stored_once():
    caller = Caller()
    while caller.step["kind"] != "end":
        assert caller.current() == caller.step
        index, answer = caller.step["index"], some_answer(caller.step)
        caller.answer(answer)
        again = caller.post(answer, index)
        assert (again.status_code, again.json()) == (200, caller.step)
    assert (Participant.objects.count(), Answer.objects.count()) == (1, 21)


def test_the_first_answer_stands():
    caller = Caller().go_to("free_response").answer({"text": "first"})
    response = caller.post({"text": "second"}, 4)
    assert (response.status_code, "first answer stands" in response.text) == (409, True)
    assert Answer.objects.get(kind="free_response").value == {"text": "first"}


@pytest.mark.parametrize(
    ("kind", "answer", "status", "reason"),
    [
        ("consent", {"agreed": False}, 400, "agreed"),
        ("consent", {}, 400, "agreed"),
        ("introduction", {"text": "hello"}, 400, "text"),
        ("practice", {"actions": [3]}, 400, "Move 1 is not allowed"),
        ("free_response", {"text": " \n"}, 400, "a few words"),
        ("free_response", {"text": "x" * 5001}, 400, "5,000 characters"),
        ("free_response", {"text": "x" * 400_000}, 413, "400,000 bytes"),
        ("free_response", {"text": "\ud83d"}, 400, "Invalid JSON"),
        ("feature_selection", {"weights": {"lava": 3}}, 400, "lava"),
        ("feature_selection", {"weights": {"gem": 0}}, 400, "not 0"),
        ("feature_selection", {"weights": {"gem": 11}}, 400, "to 10"),
        ("feature_selection", {"weights": {"gem": True}}, 400, "integer"),
        ("preference", {"side": 2}, 400, "side"),
        ("demonstration", {"actions": []}, 400, "before it is finished"),
        ("demonstration", {"actions": [0] * 501}, 400, "at most 500"),
        ("demonstration", {"actions": [-1]}, 400, "not allowed"),
    ],
    ids=lambda value: str(value)[:24].encode("ascii", "replace").decode(),
)
def test_an_invalid_answer_gets_a_reason_and_changes_nothing(kind, answer, status, reason):
    caller = Caller().go_to(kind)
    response = caller.post(answer)
    assert response.status_code == status
    assert reason in response.json()["detail"]
    assert caller.current() == caller.step
    assert Answer.objects.count() == caller.step["index"]


@pytest.mark.parametrize("body", [b"", b"\xff", b"[]", b"[" * 50_000, b'{"step": -1, "answer": {}}'], ids=len)
def test_a_malformed_body_is_refused(body):
    assert Caller().client.generic("POST", "/api/answers/", body).status_code == 400


def test_no_reply_may_be_cached(client):
    caller = Caller()
    replies = [caller.get(), caller.post({}), caller.post({"agreed": True}), client.get("/api/step/")]
    assert [reply.status_code for reply in replies] == [200, 400, 201, 403]
    assert {reply["Cache-Control"] for reply in replies} == {"no-store"}


def test_steps_cannot_be_skipped():
    response = Caller().answer().post({"side": 0}, 6)
    assert (response.status_code, response.json()) == (
        409,
        {"detail": "Step 6 cannot be answered now. You are at step 1."},
    )


def test_only_an_issued_token_is_let_in(client):
    caller = Caller().answer()
    for token in ("", "é", caller.token[:-1], caller.record.code, caller.record.token_hash):
        assert client.get("/api/step/", headers={"Authorization": f"Bearer {token}"}).status_code == 403


def test_conditions_fill_evenly_and_shuffles_differ():
    callers = [Caller().go_to("preference") for _ in range(10)]
    assert sorted(Counter(caller.record.condition for caller in callers).values()) == [1, 1, 1, 1, 2, 2, 2]
    assert len({str(caller.seen[5]["content"]) for caller in callers}) >= 9
    assert len({str(caller.step["content"]) for caller in callers}) >= 3


def test_editing_a_study_while_recruiting_keeps_its_conditions_even(load):
    conditions = []
    for minutes in range(7):
        load(QUICKSTART.replace("15 minutes", f"{minutes} minutes"))
        conditions += [Caller().go_to("explanation").record.condition for _ in range(2)]
    assert list(Counter(conditions).values()) == [2] * 7


def test_people_finish_on_the_version_they_began(load, version):
    begun, undecided = Caller().answer(), Caller()
    edited = QUICKSTART.replace("We are comparing", "We were comparing")
    newer = load(edited.replace("mushroom: 9", "mushroom: 10"), prepare=False)
    assert version.study.open_version() == version != newer
    assert load(edited, prepare=False) == version.study.open_version()
    assert "We are comparing" in begun.go_to("end").step["content"]["html"]
    assert "We were comparing" in Caller().go_to("end").step["content"]["html"]
    assert undecided.post({"agreed": True}).status_code == 410


def test_a_closed_study_lets_no_one_begin_and_everyone_finish(client):
    begun, undecided = Caller().answer(), Caller()
    Study.objects.update(state="closed")
    page = client.get("/s/quickstart/")
    assert (page.status_code, Caller().ending["outcome"]) == (403, "study_full")
    assert undecided.post({"agreed": True}).json()["content"]["outcome"] == "study_full"
    assert Participant.objects.count() == 1
    assert begun.go_to("end").record.finished_at
    assert client.get("/s/no-such-study/").status_code == 404


def test_markup_in_a_study_file_stays_text(load):
    markup = "<script>alert(1)</script> ![x](https://example.org/x.png) [y](javascript:alert(1))"
    load(QUICKSTART.replace("## Your choice", markup).replace("title: How", "title: <b>How"))
    caller = Caller()
    assert not any(tag in caller.step["content"]["html"] for tag in ("<script", "<img", 'href="javascript'))
    assert "&lt;b&gt;How" in caller.entry.text
    assert "unsafe" not in caller.entry["Content-Security-Policy"]

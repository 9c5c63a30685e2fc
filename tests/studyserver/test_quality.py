"""Flags, and exclusion from the analysis."""

import pytest

from studyserver.participants.models import AuditEntry
from studyserver.scoring.summary import summarise
from tests.harness import some_answer
from tests.paid_study import PAID, QUICKSTART, from_prolific, with_conditions
from tests.studyserver.calling import Caller, exported
from tests.studyserver.test_questionnaires import at_questionnaire


@pytest.mark.parametrize(
    ("flag", "kind", "harmless", "raising"),
    [
        ("away", "practice", {"hidden_ms": 120_000}, {"hidden_ms": 120_001}),
        ("pasted", "free_response", {}, {"pasted_characters": 1}),
        ("replayed", "preference", {"replays": 100}, {"replays": 101}),
        ("small_window", "introduction", {"window_width": 340}, {"window_width": 339}),
        ("small_window", "demonstration", {"window_height": 340}, {"window_height": 339}),
        ("untraced", "practice", {}, {"active_ms": "soon"}),
    ],
)
def test_a_flag_begins_just_past_its_limit_and_excludes_no_one_by_default(version, flag, kind, harmless, raising):
    for trace in (harmless, raising):
        Caller().go_to(kind).answer(**trace).go_to("end")
    assert [(row["flags"], row["excluded"]) for row in exported(version)] == [("", "false"), (flag, "false")]


def test_haste_skimming_and_pauses_are_flagged_and_the_totals_add_up(load):
    version = load(QUICKSTART + "quality: {max_pauses: 1}\n")
    Caller().go_to("end", active_ms=3000, pasted_characters=0)
    caller = Caller().answer(hidden_ms=10**6, active_ms=0).answer(pasted_characters=9, active_ms=0).answer(active_ms=0)
    caller.answer({"viewed_ms": 2999}, active_ms=2999).go_to("demonstration", active_ms=3000, replays=2)
    pause = {"attempt": 0, "move": 1, "ms": 900, "cause": "away"}
    caller.answer(some_answer(caller.step) | {"pauses": [pause, pause]}, active_ms=0, window_width=800)
    caller.go_to("end", active_ms=0)
    steady, hasty = exported(version, "participants.csv")
    assert (steady["flags"], hasty["flags"]) == ("", "fast skimmed interrupted")
    totals = [hasty[name] for name in ("active_ms", "replays", "pauses", "window_width", "pasted_characters")]
    assert totals == ["38999", "24", "2", "800", "0"]
    steps = [row for row in exported(version, "answers.csv") if row["participant"] == hasty["participant"]]
    assert sum(int(row["active_ms"]) for row in steps) == 38_999


def test_a_rule_excludes_from_the_analysis_and_never_from_pay(load, admin_client):
    version = load(with_conditions("direct", text=PAID))
    careful = Caller(from_prolific(1)).go_to("end")
    careless = (
        at_questionnaire(Caller(from_prolific(2)), "What you were shown").answer({"values": [5] * 6}).go_to("end")
    )
    assert careless.ending | {"participant": ""} == careful.ending | {"participant": ""}
    assert [(row["excluded"], row["exclusion_reason"]) for row in exported(version, "participants.csv")] == [
        ("false", ""),
        ("true", "inattentive"),
    ]
    (cell,) = summarise(version, "human")["park"]
    assert (cell.assigned, cell.kept, cell.scores["fs"].n) == (2, 1, 1)
    assert AuditEntry.objects.get(action="Excluded").participant == careless.record
    admin_client.post("/admin/study/quickstart/payments/lists/")
    assert careless.record.payments.get().amount > 0


def test_a_researchers_decision_needs_a_reason_is_logged_and_stands(load, admin_client):
    load(QUICKSTART + "exclude: [Away, pasted]\n")
    caller = Caller().answer().answer(hidden_ms=10**6)
    page = f"/admin/study/quickstart/participants/{caller.record.code}/review/"
    admin_client.post(page, {"excluded": "no", "reason": " "})
    assert caller.record.excluded
    admin_client.post(page, {"excluded": "no", "reason": "=fire alarm <b>"})
    assert not caller.go_to("end", pasted_characters=50).record.excluded
    log = admin_client.get("/admin/study/quickstart/log/").text
    assert "<td>admin</td><td>Included</td>" in log
    assert "=fire alarm &lt;b&gt;" in log

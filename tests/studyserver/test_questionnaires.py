import json

import pytest
from django.test import Client

from studyserver.pilot.responders import Guesser
from studyserver.pilot.simulation import simulate
from tests.paid_study import QUICKSTART, WITH_QUESTIONNAIRES
from tests.studyserver.calling import Caller, exported
from tests.studyserver.test_leaks import ALLOWED, STEP, keys_in

EVERY_TYPE = QUICKSTART.replace(
    "questionnaires: [confidence, nasa-tlx]",
    """questionnaires:
  - id: mixed
    when: start
    items:
      - {id: pet, type: choice, text: Pet?, options: [Cat, "-", "=Dog"]}
      - {id: tools, type: choice, text: Tools?, options: [Saw, Axe, Awl], multiple: true, expected: [saw, awl]}
      - {id: mood, type: likert, text: "<b>Fine</b> *today*"}
      - {id: lean, type: slider, text: Lean, min: -1, max: 1, step: 0.1, expected: {max: -0.25}}
      - {id: cash, type: number, text: Balance, max: 500}
      - {id: more, type: text, text: More?, optional: true}""",
)
VALID = [3, [3, 1], 5, -0.3, -12.5, '-1, or "so"\n🙂']


def at_questionnaire(caller, title):
    while caller.step["content"].get("title") != title:
        caller.answer()
    return caller


def test_questionnaires_come_where_the_study_puts_them(load):
    load(WITH_QUESTIONNAIRES)
    seen = Caller().go_to("end").seen
    assert [step["content"].get("title", step["kind"]) for step in seen if step["kind"] != "preference"] == [
        *("consent", "A few questions", "instructions", "instructions", "Check that the task is clear"),
        *("introduction", "practice", "explanation", "How sure are you?", "free_response", "feature_selection"),
        *["demonstration"] * 3,
        *("How was that for you?", "What you were shown", "About you", "Thank you!"),
    ]
    assert [step["place"] for step in seen[:-1]] == list(range(1, seen[0]["total"]))
    assert "You will meet a <strong>robot" in seen[4]["content"]["instructions"]
    assert seen[4]["content"]["items"][0]["text"] == "Which route does the robot take?"
    for step in seen:
        assert "items" not in step["content"] or keys_in(step) <= STEP | ALLOWED["questionnaire"]


def test_every_type_of_item_is_stored_and_exported_as_it_was_given(load):
    version = load(EVERY_TYPE)
    caller = Caller().answer()
    assert caller.step["content"]["items"][2]["text"] == "&lt;b&gt;Fine&lt;/b&gt; <em>today</em>"
    caller.answer({"values": VALID})
    assert [
        (row["item"], row["value"] or row["ticked"], row["text"], row["passed"])
        for row in exported(version, "questionnaires.csv")
    ] == [
        ("pet", "3", "'=Dog", ""),
        ("tools", "1 3", "Saw; Awl", "true"),
        ("mood", "5", "Strongly agree", ""),
        ("lean", "-0.3", "", "true"),
        ("cash", "-12.5", "", ""),
        ("more", "", "'" + VALID[5], ""),
    ]
    Caller().answer().answer({"values": [1, [1, 2, 3], 1, 0, 0, None]})
    assert [row["failed_checks"] for row in exported(version, "participants.csv")] == ["0", "2"]
    assert json.loads(exported(version, "answers.csv")[-1]["value"])["items"]["more"] is None


def test_a_chosen_option_is_reported_in_the_words_that_were_shown(load, admin_client):
    version = load(WITH_QUESTIONNAIRES)
    caller, chosen = Caller().go_to("introduction"), "To work out what the robot gets points for"
    assert caller.seen[-2]["content"]["items"][1]["options"][2] == chosen
    assert exported(version, "questionnaires.csv")[-1]["text"] == chosen
    assert f"{chosen} ✓ passed" in admin_client.get(f"/admin/study/quickstart/participants/{caller.record.code}/").text


def test_an_impossible_value_is_refused_and_nothing_is_stored(load):
    load(EVERY_TYPE)
    caller = Caller().answer()
    impossible = [
        [None, 0, 4, True, 1.5, "Cat", [1]],
        [[], [4], 1],
        [6],
        [None, 1.1, 0.25, "0"],
        [501, float("nan"), float("-inf"), 10**400, "12"],
        ["x" * 2001, 7, " "],
    ]
    for at, values in enumerate(impossible):
        for value in values:
            assert caller.post({"values": [*VALID[:at], value, *VALID[at + 1 :]]}).status_code == 400, (at, value)
    assert caller.post({"values": VALID[:-1]}).status_code == 400
    assert caller.record.answers.count() == 1


def test_the_scales_are_plain_means_without_their_attention_checks(load):
    version = load(WITH_QUESTIONNAIRES)
    caller = at_questionnaire(Caller(), "How sure are you?").answer({"values": [85]})
    performance = at_questionnaire(caller, "How was that for you?").step["content"]["items"][3]
    assert [performance[name] for name in ("min", "max", "step", "low", "high")] == [0, 100, 5, "Good", "Poor"]
    assert caller.post({"values": [70, 5, 40, 22, 65, 100]}).status_code == 400
    caller.answer({"values": [70, 5, 40, 20, 65, 100]})
    assert "choose “Disagree”" in caller.step["content"]["items"][3]["text"]
    caller.answer({"values": [5, 4, 4, 2, 3, 5]})
    (row,) = exported(version)
    assert [row[name] for name in ("tlx", "confidence", "satisfaction", "flags")] == ["50.0", "85.0", "4.2", ""]


@pytest.mark.parametrize("text", [WITH_QUESTIONNAIRES, EVERY_TYPE], ids=["built-in", "own"])
def test_simulated_participants_pass_every_check(load, text):
    version = load(text)
    for seed in range(5):
        assert simulate(Client(), version, "random", Guesser, seed).outcome == "completed"
    assert {row["passed"] for row in exported(version, "questionnaires.csv", "simulated")} == {"", "true"}


def test_a_repeated_first_try_is_not_a_second_one(load):
    load(WITH_QUESTIONNAIRES)
    caller = Caller().go_to("comprehension")
    first, wrong = caller.step["index"], {"values": [1, 1]}
    caller.answer(wrong)
    assert caller.post(wrong, first).json() == caller.step == caller.current()
    passed = Caller().go_to("introduction")
    assert passed.post(wrong, first + 1).status_code == 409
    assert (caller.record.outcome, passed.record.outcome) == ("", "")

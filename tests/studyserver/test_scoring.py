import json
from statistics import fmean

import pytest
from django.test import Client

from assessments.coding import Code
from studyserver.participants.models import Participant
from studyserver.pilot.responders import Guesser, Oracle
from studyserver.pilot.simulation import simulate
from studyserver.scoring.codes import save_code
from studyserver.scoring.models import MAIN_SCORES, Score
from studyserver.scoring.summary import summarise
from tests.paid_study import QUICKSTART
from tests.reference import QUICKSTART_WEIGHTS, Park
from tests.studyserver.calling import Caller, exported


class HalfInformed(Oracle):
    def believe(self):
        return dict(sorted(super().believe().items(), key=lambda item: -abs(item[1]))[:2])


def test_the_oracle_is_perfect_guessing_is_at_chance_and_partial_knowledge_lies_between(version):
    for name, responder, count in (("oracle", Oracle, 7), ("half", HalfInformed, 7), ("random", Guesser, 42)):
        for seed in range(count):
            simulate(Client(), version, name, responder, seed)
    rows = exported(version, kind="simulated")

    def mean(responder, score):
        return fmean(float(row[score]) for row in rows if row["responder"] == responder)

    assert {(row["condition"], row["c"]) for row in rows if row["responder"] == "oracle"} == {
        (condition["name"], "4.0") for condition in version.spec["conditions"]
    }
    assert mean("random", "pe") == pytest.approx(0.5, abs=0.06)
    assert mean("random", "bd") == pytest.approx(mean("random", "bd_floor"), abs=0.04)
    assert mean("random", "bd_chance") == pytest.approx(0, abs=0.08)
    for score in MAIN_SCORES:
        assert mean("random", score) < mean("half", score) < mean("oracle", score)
    assert exported(version) == []


def test_unfinished_assessments_are_missing_and_never_zero(version):
    def filled():
        (row,) = exported(version)
        return [score for score in MAIN_SCORES if row[score]], row["finished"]

    caller = Caller()
    assert exported(version) == []
    caller.go_to("feature_selection")
    assert filled() == ([], "false")
    caller.answer({"weights": {}}).answer().answer()
    assert (filled(), exported(version)[0]["fs"]) == ((["fs"], "false"), "0.0")
    caller.go_to("demonstration").answer()
    assert filled() == (["fs", "pe"], "false")
    caller.go_to("end")
    assert filled() == (["fs", "pe", "bd", "p"], "true")


def test_each_demonstration_is_clipped_before_the_mean(version):
    caller, shares = Caller().go_to("demonstration"), []
    for sign in (1, -1, 1):
        scene = caller.step["content"]["scene"]
        park = Park(scene, QUICKSTART_WEIGHTS)
        actions = Park(scene, {name: sign * weight for name, weight in QUICKSTART_WEIGHTS.items()}).best()[1]
        shares.append(park.value(park.cells(actions)) / park.best()[0])
        caller.answer({"actions": actions})
    (row,) = exported(version)
    assert shares[1] < 0
    assert (float(row["bd"]), float(row["bd_raw"])) == pytest.approx((2 / 3, fmean(shares)))


def test_fr_is_the_coders_mean_until_it_is_adjudicated(version, django_user_model):
    answer = Caller().go_to("end").record.answers.get(kind="free_response")
    first, second = (django_user_model.objects.create(username=name) for name in ("first", "second"))

    def fr_after(coder, stances, **options):
        save_code(answer, coder, Code(stances=stances), **options)
        (row,) = exported(version)
        return float(row["fr"]), float(row["fr_signed"])

    # The truth holds 5 features and 10 pairs.
    assert fr_after(first, {"water": "seeks"}) == (0, 0)
    assert fr_after(first, {"mushroom": "avoids"}) == pytest.approx((1 / 15, 0))
    assert fr_after(second, {"mushroom": "seeks", "gem": "avoids"}) == pytest.approx((2 / 15, 1.5 / 15))
    assert fr_after(first, {"food": "seeks", "treasure": "avoids"}, adjudicated=True) == pytest.approx((8 / 15,) * 2)
    before = exported(version)
    Score.objects.all().delete()
    assert exported(version) == before


def test_the_study_can_rank_by_magnitude(load):
    version = load(QUICKSTART + "order: magnitude\n")
    Caller().go_to("feature_selection").answer({"weights": {"gem": -9, "apple": 2}})
    assert float(exported(version)[0]["fs"]) == pytest.approx(3 / 15)
    simulate(Client(), version, "oracle", Oracle, 0)
    assert exported(version, kind="simulated")[0]["c"] == "4.0"


def test_each_task_gets_its_own_row_and_its_own_reward(load):
    version = load(QUICKSTART + "  - {id: hard, domain: gridworld-compound, reward: high}\n")
    for seed in range(4):
        simulate(Client(), version, "oracle", Oracle, seed)
    rows = exported(version, kind="simulated")
    assert len(rows) == 8
    assert {(row["task"], row["domain"], row["task_order"], row["c"]) for row in rows} == {
        (*task, order, "4.0") for task in (("park", "gridworld"), ("hard", "gridworld-compound")) for order in "12"
    }


@pytest.mark.parametrize(
    ("text", "cell"),
    [
        ('a, "b"\r\nc 🍄', 'a, "b"\r\nc 🍄'),
        ("=1+1", "'=1+1"),
        ("- mushrooms", "'- mushrooms"),
        ("\t@SUM(A1)", "'\t@SUM(A1)"),
    ],
)
def test_text_survives_export_and_is_never_a_formula(version, text, cell):
    Caller().go_to("free_response").answer({"text": text})
    row = exported(version, "answers.csv")[-1]
    assert (row["text"], json.loads(row["value"])) == (cell, {"text": text})


def test_the_summary_counts_only_real_finishers_of_that_version(load):
    text = QUICKSTART[: QUICKSTART.index("  - subset")] + QUICKSTART[QUICKSTART.index("\ntasks:") :]
    load(text + "keep_explanation: true\n")
    Caller().go_to("end")
    version = load(text)
    for weights in (QUICKSTART_WEIGHTS, {}):
        Caller().go_to("feature_selection").answer({"weights": weights}).go_to("end")
    Caller().go_to("preference")
    simulate(Client(), version, "oracle", Oracle, 0)
    (row,) = summarise(version, "human")["park"]
    assert (Participant.objects.count(), row.assigned, row.kept) == (5, 3, 2)
    assert (row.scores["fs"].n, row.scores["fs"].mean, row.scores["fs"].sd) == pytest.approx((2, 0.5, 0.5**0.5))
    assert (row.scores["c"].n, row.scores["c"].mean) == (0, None)

"""Quotas, places that reopen, and bursts of arrivals."""

import json
import random
import re
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.test import Client

from studyserver.participants.links import link_for_testing
from studyserver.participants.models import Participant
from studyserver.pilot.responders import Oracle
from studyserver.pilot.simulation import simulate
from tests.harness import call, enter, read_csv, some_answer
from tests.paid_study import PAID, from_prolific, on_prolific, recruiting, with_conditions
from tests.studyserver.calling import Caller, exported

TWO = with_conditions("direct", "none")


def test_dropouts_exclusions_and_test_runs_do_not_skew_the_cells_and_attrition_is_reported(version, admin_client):
    people = [Caller().go_to("end" if number < 3 else "free_response") for number in range(7)]
    conditions, page = [person.record.condition for person in people], "/admin/study/quickstart/"
    admin_client.post(f"{page}participants/{people[0].record.code}/review/", {"excluded": "yes", "reason": "a bot"})
    people[1].leave("delete")
    people[3].time_out()
    people[4].leave("stop")
    for seed in range(3):
        Caller(link_for_testing(version.study).rpartition("/")[2]).answer()
        simulate(Client(), version, "oracle", Oracle, seed)
    assert {Caller().answer().record.condition for _ in range(4)} == {conditions[at] for at in (0, 1, 3, 4)}
    table = re.search('(?s)id="attrition".*?</table>', admin_client.get(page).text)[0]
    rows = {
        name: re.findall(r">(\d+%?)<", cells) for name, cells in re.findall(r'(?s)"row">(\w+)</th>(.*?)</tr>', table)
    }
    # Kept, under way, excluded, timed out, stopped, erased, and the dropout.
    assert [" ".join(rows[name]) for name in conditions] == [
        *("0 1 1 0 0 0 0%", "0 1 0 0 0 1 0%", "1 0 0 0 0 0 0%", "0 1 0 1 0 0 100%", "0 1 0 0 1 0 100%"),
        *["0 1 0 0 0 0"] * 2,
    ]


def test_whatever_happens_each_arrival_joins_a_least_filled_cell(version):
    rng, holding = random.Random(4), []
    for _ in range(60):
        if holding and rng.random() < 0.35:
            caller, _ = holding.pop(rng.randrange(len(holding)))
            caller.time_out() if rng.random() < 0.4 else caller.leave(rng.choice(["stop", "delete"]))
        filled, caller = Counter(condition for _, condition in holding), Caller().answer()
        holding.append((caller, caller.record.condition))
        assert filled[holding[-1][1]] == min(filled[each["name"]] for each in version.spec["conditions"])


def test_ties_are_broken_by_the_seed(load):
    def order(study, seed):
        text = with_conditions("direct", "subset", "abstraction", "none").replace("quickstart", study)
        version = load(text)
        version.spec["seed"] = seed
        version.save()
        return [Caller(study=study).answer().record.condition for _ in range(8)]

    assert order("one", 1) == order("two", 1) != order("three", 2)


def test_assignment_waits_for_screening_and_the_comprehension_check(load):
    load(PAID)
    caller = Caller(from_prolific(1)).go_to("comprehension").answer({"values": [1, 1]})
    assert (caller.step["kind"], caller.step["number"], caller.record.condition) == ("comprehension", 2, "")
    assert caller.answer().record.condition
    assert caller.seen[-2]["place"] == caller.seen[-3]["place"] == caller.step["place"] - 1


def test_a_replacement_gets_in_beside_a_dropout_and_a_late_finisher_is_paid_and_flagged(load, admin_client):
    version = load(on_prolific("places_per_cell: 1", TWO) + "bonus: {score: fs, maximum: 1.50}\n")
    done, dropout = Caller(from_prolific(1)).go_to("end"), Caller(from_prolific(2)).go_to("preference")
    replacement = Caller(from_prolific(3)).go_to("end")
    assert replacement.record.condition == dropout.record.condition != done.record.condition
    assert Caller(from_prolific(4)).ending["code"] == "CFULL006"
    assert dropout.time_out().go_to("end").ending["code"] == replacement.ending["code"] == "CDONE001"
    assert [row["flags"] for row in exported(version)] == ["", "late", ""]
    admin_client.post("/admin/study/quickstart/payments/lists/")
    assert len(re.findall(r"\w{24},0.10", admin_client.get("/admin/study/quickstart/payments/").text)) == 3


def test_an_open_link_never_lets_in_more_than_its_quota_even_across_versions(load, admin_client):
    load(recruiting("places_per_cell: 2", TWO))
    waiting, people = Caller(), [Caller().answer() for _ in range(4)]
    assert waiting.post({"agreed": True}).json()["content"]["outcome"] == "study_full"
    assert Participant.objects.count() == 4
    load(recruiting("places_per_cell: 2", TWO).replace("15 minutes", "20 minutes"))
    assert Caller().ending["outcome"] == "study_full"
    assert ">Full<" in admin_client.get("/admin/").text
    people[2].time_out()
    assert Caller().answer().record.condition == people[2].record.condition
    assert Caller().ending["outcome"] == "study_full"


def test_a_study_that_fills_during_the_check_says_so_afterwards(load):
    load(recruiting("places_per_cell: 1", with_conditions("direct")).replace("[confidence,", "[comprehension,"))
    first, second = (Caller().go_to("comprehension") for _ in range(2))
    assert (first.answer().step["kind"], second.answer().ending["outcome"]) == ("introduction", "study_full")


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_200_simultaneous_consents_leave_the_cells_within_one(lab, database, request):
    if database == "postgresql":
        lab.env["DATABASE_URL"] = request.getfixturevalue("postgres_url")
    lab.load(on_prolific())
    lab.load(recruiting("places_per_cell: 3").replace("id: quickstart", "id: small"))

    def at_once(requests):
        together = Barrier(len(requests))

        def send(token, body):
            together.wait()
            status, text = call(server, "/api/answers/", token, body)
            return status, json.loads(text)

        with ThreadPoolExecutor(len(requests)) as crowd:
            return list(crowd.map(send, *zip(*requests, strict=True)))

    consent = {"step": 0, "answer": {"agreed": True}}
    with lab.serving() as server:
        # Twenty consents are sent twice, and twenty ids are opened in a second browser.
        tokens = [enter(server, query=from_prolific(number % 200)) for number in range(220)]
        replies = at_once([(token, consent) for token in tokens + tokens[20:40]])
        kinds = Counter((status, step["kind"]) for status, step in replies)
        assert kinds == {(201, "introduction"): 200, (200, "introduction"): 20, (200, "end"): 20}
        step = replies[20][1]
        while step["kind"] != "free_response":
            twins = at_once([(tokens[20], {"step": step["index"], "answer": some_answer(step)})] * 4)
            assert sorted(status for status, _ in twins) == [200, 200, 200, 201]
            step = twins[0][1]
        at_once([(enter(server, "small"), consent) for _ in range(50)])
    assert sorted(Counter(row["condition"] for row in lab.export()).values()) == [28] * 3 + [29] * 4
    assert len(read_csv(lab.folder / "out" / "answers.csv")) == 203
    assert list(Counter(row["condition"] for row in lab.export(study="small")).values()) == [3] * 7

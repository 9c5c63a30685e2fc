import csv
import math
import re
from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from assessments.coding import Code
from studyserver.participants.models import Identity
from studyserver.payments.bonus import bonus_for
from studyserver.payments.models import BonusList
from studyserver.scoring.codes import save_code
from studyserver.studies.models import Study
from tests.paid_study import QUICKSTART, from_prolific, on_prolific, prolific_id
from tests.reference import QUICKSTART_WEIGHTS
from tests.studyserver.calling import Caller

PAGE = "/admin/study/quickstart/payments/"
# Against the truth's 5 features and 10 pairs, these score 1, 3/15 and 0 on FS.
BELIEFS = [QUICKSTART_WEIGHTS, {"mushroom": 9, "gem": -5}, {}]


def selecting(number, weights):
    return Caller(from_prolific(number)).go_to("feature_selection").answer({"weights": weights})


def open_lists(client):
    return re.findall(r'(?s)bonus-list">(.*?)<', client.get(PAGE).text)


def close(client, paid):
    client.post(f"{PAGE}lists/{BonusList.objects.latest('pk').pk}/", {"paid": paid})


@given(st.lists(st.integers(0, 20), min_size=1, max_size=6), st.integers(1, 10_000), st.integers(0, 99))
def test_the_bonus_is_the_exact_fraction_rounded_to_the_nearest_cent(tenths, cents, percent):
    rule = {"score": "p", "maximum": f"{cents / 100:.2f}", "above": f"{percent / 100:.2f}"}
    share, above = Fraction(sum(tenths), 20 * len(tenths)), Fraction(percent, 100)
    exact = cents * max(share - above, 0) / (1 - above)
    assert bonus_for(rule, [each / 10 for each in tenths]) == Decimal(math.floor(exact + Fraction(1, 2))) / 100
    assert bonus_for(rule, [*tenths, None]) is None


def test_a_list_is_in_prolifics_format_and_pays_no_one_twice(load, admin_client):
    load(on_prolific() + "bonus: {score: fs, maximum: 4.25}\n")
    for number, weights in enumerate(BELIEFS):
        selecting(number, weights).go_to("end")
    later = selecting(8, QUICKSTART_WEIGHTS)
    selecting(9, QUICKSTART_WEIGHTS).leave("stop")
    first = f"{prolific_id(0)},4.25\n{prolific_id(1)},0.85"
    for paid in ("no", "yes"):
        for _ in range(2):
            admin_client.post(f"{PAGE}lists/")
        assert open_lists(admin_client) == [first]
        if paid == "yes":
            load(on_prolific() + "bonus: {score: fs, maximum: 1}\n")
            later.go_to("end")
        close(admin_client, paid)
    close(admin_client, "no")
    admin_client.post(f"{PAGE}lists/")
    assert open_lists(admin_client) == [f"{prolific_id(8)},4.25"]
    rows = csv.DictReader(admin_client.get(f"{PAGE}payments.csv").text.splitlines())
    assert [(row["platform_id"], row["outcome"], row["bonus"], row["bonus_paid"]) for row in rows] == [
        (prolific_id(0), "completed", "4.25", "4.25"),
        (prolific_id(1), "completed", "0.85", "0.85"),
        (prolific_id(2), "completed", "0.00", "0.00"),
        (prolific_id(8), "completed", "4.25", "0.00"),
        (prolific_id(9), "stopped", "0.00", "0.00"),
    ]
    assert re.search(r'(?s)"to-approve">(.*?)<', admin_client.get(PAGE).text)[1].split() == [
        prolific_id(number) for number in (0, 1, 2, 8)
    ]


def test_a_bonus_waits_for_coding_is_topped_up_and_is_never_taken_back(load, admin_client, admin_user):
    load(QUICKSTART + "bonus: {score: fr, maximum: 3}\n")
    person = Caller().go_to("end").record
    assert "Waits for coding" in admin_client.get(PAGE).text
    for stances, lists in (
        ({"mushroom": "seeks"}, [f"{person.code},0.20"]),
        ({"mushroom": "seeks", "gem": "avoids"}, [f"{person.code},0.40"]),
        ({}, []),
    ):
        save_code(person.answers.get(kind="free_response"), admin_user, Code(stances=stances))
        admin_client.post(f"{PAGE}lists/")
        assert open_lists(admin_client) == lists
        close(admin_client, "yes")


@pytest.mark.parametrize("accepting", [True, False])
def test_only_those_who_are_owed_nothing_are_unlinked_and_they_stay_barred(load, admin_client, accepting):
    load(on_prolific() + "bonus: {score: fs, maximum: 2}\n")
    paid = selecting(0, QUICKSTART_WEIGHTS).go_to("end")
    admin_client.post(f"{PAGE}lists/")
    close(admin_client, "yes")
    selecting(1, QUICKSTART_WEIGHTS).go_to("end")
    selecting(2, {})
    gone = selecting(3, QUICKSTART_WEIGHTS).time_out()
    Study.objects.update(state="paused" if accepting else "closed")
    admin_client.post(f"{PAGE}unlink/")
    assert Identity.objects.count() == 4
    admin_client.post(f"{PAGE}unlink/", {"confirm": "on"})
    assert {each.platform_id for each in Identity.objects.all()} == set(map(prolific_id, [1, 2, *[3] * accepting]))
    assert (paid.record.answers.count(), paid.record.payments.get().amount) == (21, 2)
    assert Caller(from_prolific(0)).ending["outcome"] == "taken"
    gone.go_to("end")
    admin_client.post(f"{PAGE}lists/")
    assert f"{prolific_id(3)},2.00" in open_lists(admin_client)[0]


@pytest.mark.parametrize(("removed", "total"), [("unpaid", "0.40"), ("paid", "2.40")])
def test_a_line_that_leaves_an_open_list_is_recorded_only_if_it_was_paid(load, admin_client, removed, total):
    load(on_prolific() + "bonus: {score: fs, maximum: 2}\n")
    leaver, _ = (selecting(number, weights).go_to("end") for number, weights in enumerate(BELIEFS[:2]))
    admin_client.post(f"{PAGE}lists/")
    leaver.leave("delete")
    page = admin_client.get(PAGE).text
    assert ("0.40 for 1 person" in page, "Lines for 2.00 have left" in page) == (True, True)
    admin_client.post(f"{PAGE}lists/{BonusList.objects.get().pk}/", {"paid": "yes", "removed": removed})
    assert f"<strong>{total}</strong>recorded as paid" in admin_client.get(PAGE).text
    found = admin_client.post(f"{PAGE}find/", {"platform_id": prolific_id(0)}, follow=True)
    assert "with the outcome “completed”" in found.text

import pytest
from django.test import Client

from studyserver.participants.erasure import erase
from studyserver.participants.links import link_for_testing
from studyserver.participants.models import Answer
from studyserver.pilot.responders import Oracle
from studyserver.pilot.simulation import simulate
from studyserver.scoring.models import Coding, Score
from studyserver.scoring.tables import TABLES
from studyserver.studies.models import Role
from tests.studyserver.calling import Caller

MARKUP = "<img src=x onerror=alert(1)>"


@pytest.fixture
def answer(version):
    Caller().go_to("free_response").answer({"text": MARKUP}).go_to("end")
    return Answer.objects.get(kind="free_response")


@pytest.fixture
def coder(version, member):
    return member(version.study, Role.CODER)


def test_a_coder_finds_their_work_from_the_first_page(answer, coder):
    assert "/admin/study/quickstart/code/" in coder.get("/admin/").text


def test_a_participants_text_stays_text(answer, admin_client):
    for page in (f"code/{answer.pk}/", f"participants/{answer.participant.code}/"):
        text = admin_client.get(f"/admin/study/quickstart/{page}").text
        assert "&lt;img src=x" in text
        assert MARKUP not in text


def test_coding_is_blind_and_the_queue_empties(answer, coder):
    page = coder.get("/admin/study/quickstart/code/", follow=True)
    assert answer.participant.condition not in page.text
    assert answer.participant.code not in page.text
    form = {
        "stance-gem": "seeks",
        "name-other-1": "speed",
        "stance-other-1": "seeks",
        "more-0": "other-1",
        "less-0": "gem",
    }
    assert "no free responses left" in coder.post(f"/admin/study/quickstart/code/{answer.pk}/", form, follow=True).text
    assert Coding.objects.get().code == {
        "stances": {"gem": "seeks", "speed": "seeks"},
        "more_important": [["speed", "gem"]],
    }
    again = coder.get(f"/admin/study/quickstart/code/{answer.pk}/").text
    assert 'value="speed"' in again
    assert '<option value="other-1" selected>' in again


@pytest.mark.parametrize(
    ("form", "reason"),
    [
        ({"more-0": "gem", "less-0": "coin", "more-1": "coin", "less-1": "gem"}, "round in a circle"),
        ({"more-0": "gem"}, "has an empty side"),
        ({"name-other-1": "speed"}, "both a name and a stance"),
        ({"name-other-1": "Apple", "stance-other-1": "seeks"}, "already has a row"),
        ({"stance-mud": "loves"}, "not valid"),
    ],
)
def test_a_bad_code_is_refused_and_the_form_keeps_it(answer, coder, form, reason):
    page = coder.post(
        f"/admin/study/quickstart/code/{answer.pk}/", {"stance-gem": "seeks", "stance-coin": "seeks"} | form
    )
    assert reason in page.text
    assert 'aria-label="Picking up a gem: Seeks" checked' in page.text
    assert not Coding.objects.exists()


def test_a_text_erased_while_it_is_being_coded_leads_on_to_the_next(answer, coder):
    erase(answer.participant, "test")
    assert "has been erased" in coder.post(f"/admin/study/quickstart/code/{answer.pk}/", follow=True).text


def test_real_people_test_runs_and_simulated_people_are_kept_apart(answer, version, admin_client):
    codes = {
        "real": answer.participant.code,
        "test": Caller(link_for_testing(version.study).rpartition("/")[2]).go_to("end").record.code,
        "simulated": simulate(Client(), version, "oracle", Oracle, 0).code,
    }

    def who(page):
        text = admin_client.get(f"/admin/study/quickstart/{page}").getvalue().decode()
        return [kind for kind, code in codes.items() if code in text]

    for page in ("participants/", *(f"download/{name}" for name in TABLES)):
        assert [who(page), *(who(f"{page}?kind={kind}") for kind in codes)] == [["real"], *([kind] for kind in codes)]
    assert who("payments/") == who("payments/payments.csv") == ["real"]
    assert "<b>4.00</b>" not in admin_client.get("/admin/study/quickstart/").text
    assert "<b>4.00</b>" in admin_client.get("/admin/study/quickstart/?responder=oracle").text


def test_an_empty_study_shows_no_made_up_numbers_and_can_be_closed(version, admin_client):
    assert "<b>0" not in admin_client.get("/admin/study/quickstart/").text
    admin_client.post("/admin/study/quickstart/state/", {"state": "closed"})
    assert Client().get("/s/quickstart/").status_code == 403


def test_a_demonstration_that_beats_the_best_found_is_flagged(answer, version, admin_client):
    assert "beat the best" not in admin_client.get("/admin/study/quickstart/").text
    # An exact planner cannot be beaten, so the stored counts are made better than any route's.
    demonstration = Answer.objects.filter(kind="demonstration").first()
    demonstration.value["counts"] = [0] * 5 + [9] + [0] * 4
    demonstration.save()
    Score.objects.all().delete()
    page = admin_client.get("/admin/study/quickstart/").text
    assert "beat the best return found" in page
    assert answer.participant.code in page
    assert (Score.objects.get().beat_best, Score.objects.get().bd <= 1) == (1, True)

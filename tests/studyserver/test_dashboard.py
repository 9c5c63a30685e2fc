import pytest
from django.test import Client
from hypothesis import given
from hypothesis import strategies as st

from studyserver.dashboard.watch.durations import BARS, histogram
from studyserver.participants.links import link_for_testing
from studyserver.participants.models import Answer
from studyserver.pilot.responders import Oracle
from studyserver.pilot.simulation import simulate
from studyserver.scoring.models import Score
from studyserver.studies.models import Study
from tests.paid_study import CODES, QUICKSTART, from_prolific, on_prolific, with_conditions
from tests.reference import QUICKSTART_WEIGHTS, Park
from tests.studyserver.calling import Caller

MARKUP = "<img src=x onerror=alert(1)>"


@pytest.fixture
def answer(version):
    Caller().go_to("free_response").answer({"text": MARKUP}).go_to("end")
    return Answer.objects.get(kind="free_response")


def test_a_participants_text_stays_text(answer, admin_client):
    for page in (f"coding/{answer.pk}/", f"participants/{answer.participant.code}/"):
        text = admin_client.get(f"/admin/study/quickstart/{page}").text
        assert "&lt;img src=x" in text
        assert MARKUP not in text


def test_real_people_test_runs_and_simulated_people_are_kept_apart(answer, version, admin_client):
    codes = {
        "real": answer.participant.code,
        "test": Caller(link_for_testing(version.study).rpartition("/")[2]).go_to("end").record.code,
        "simulated": simulate(Client(), version, "oracle", Oracle, 0).code,
    }

    def who(page):
        text = admin_client.get(f"/admin/study/quickstart/{page}").getvalue().decode()
        return [kind for kind, code in codes.items() if code in text]

    for page in (
        "participants/",
        *(f"download/{name}.csv" for name in ("scores", "participants", "answers", "events")),
    ):
        assert [who(page), *(who(f"{page}?kind={kind}") for kind in codes)] == [["real"], *([kind] for kind in codes)]
    assert who("payments/") == who("payments/payments.csv") == ["real"]
    assert "<b>4.00</b>" not in admin_client.get("/admin/study/quickstart/scores/").text
    assert "<b>4.00</b>" in admin_client.get("/admin/study/quickstart/scores/?responder=oracle").text


def test_an_empty_study_shows_no_made_up_numbers(version, admin_client):
    assert "<b>0" not in admin_client.get("/admin/study/quickstart/scores/").text
    assert "nothing to code yet" in admin_client.get("/admin/study/quickstart/coding/").text
    overview = admin_client.get("/admin/study/quickstart/")
    assert "Nobody has begun yet" in overview.text
    assert {(cell["dropout"], cell["minutes"]) for cell in overview.context["cells"]} == {(None, None)}


def test_a_pause_asks_people_to_come_back_and_closing_sends_them_to_the_exit(load, admin_client):
    load(on_prolific())
    begun = Caller(from_prolific(1)).answer()

    def arrival_when(state):
        admin_client.post("/admin/study/quickstart/state/", {"state": state})
        step = Caller(from_prolific(2)).step
        return step["content"].get("outcome", step["kind"]), step["content"].get("code")

    assert arrival_when("paused") == ("not_open", "")
    assert begun.answer().step["kind"] == "practice"
    assert arrival_when("closed") == arrival_when("draft") == ("study_full", CODES["study_full"])
    assert arrival_when("open") == ("consent", None)
    assert "Paused the study" in admin_client.get("/admin/study/quickstart/log/").text


def test_a_draft_is_launched_only_once_its_last_edit_is_prepared(load, admin_client):
    def launched():
        admin_client.post("/admin/study/quickstart/state/", {"state": "open"})
        return Caller().step["kind"] == "consent"

    load()
    Study.objects.update(state="draft")
    load(QUICKSTART.replace("mushroom: 9", "mushroom: 8"), prepare=False)
    assert not launched()
    load()
    assert launched()


def test_the_overview_places_everyone_and_times_those_who_completed(load, admin_client):
    load(with_conditions("direct"))
    for ms in (10_000, 20_000, 60_000):
        Caller().go_to("end", active_ms=ms)
    Caller().go_to("preference").answer()
    Caller().go_to("explanation").time_out()
    Caller().go_to("free_response").leave("stop")
    Caller().go_to("practice").leave("delete")
    shown = admin_client.get("/admin/study/quickstart/").context
    assert [tuple(stage[1:]) for stage in shown["funnel"]] == [
        *[(6, 0, 0)] * 3,
        (5, 0, 1),
        (4, 0, 1),
        (4, 0, 0),
        (3, 1, 0),
        *[(3, 0, 0)] * 2,
    ]
    (cell,) = shown["cells"]
    assert (cell["fates"]["kept"], cell["fates"]["in_progress"], cell["dropout"], cell["minutes"]) == (3, 1, 50, 7)
    assert {seconds for _, seconds in shown["seconds"]} == {20}


def test_the_funnel_has_no_stage_that_someone_never_had_and_erasing_a_completer_is_no_dropout(load, admin_client):
    load()
    Caller().go_to("end")
    Caller().go_to("end").leave("delete")
    load(QUICKSTART + "  - {id: hard, domain: gridworld-compound, reward: high}\n")
    Caller().go_to("demonstration").go_to("introduction")
    shown = admin_client.get("/admin/study/quickstart/").context
    assert [stage[:3] for stage in shown["funnel"][2:]] == [("Finished part 1", 2, 0), ("Completed", 1, 1)]
    assert shown["dropped"] == 0


def test_a_button_that_was_shown_in_another_state_changes_nothing(version, admin_client):
    Study.objects.update(state="closed")
    admin_client.post("/admin/study/quickstart/state/", {"state": "open", "was": "paused"})
    assert Study.objects.get().state == "closed"


@given(st.lists(st.floats(0.01, 3000), min_size=1, max_size=60))
def test_the_histogram_holds_everyone_in_a_few_bars(minutes):
    bars = histogram(minutes).bars
    assert len(bars) <= BARS
    assert sum(count for _, _, count in bars) == len(minutes)


def test_a_replay_holds_their_route_and_the_best_one(answer, admin_client):
    played = Answer.objects.filter(kind="demonstration").first()
    path = f"/admin/study/quickstart/participants/{answer.participant.code}/replays/"
    theirs, best = admin_client.get(f"{path}{played.position}/").json()["clips"]
    park = Park(best, QUICKSTART_WEIGHTS)
    assert theirs["actions"] == played.value["actions"]
    assert park.value(park.cells(best["actions"])) == park.best()[0]
    assert admin_client.get(f"{path}{answer.position}/").status_code == 404


def test_a_demonstration_that_beats_the_best_found_is_flagged(answer, version, admin_client):
    assert "beat the best" not in admin_client.get("/admin/study/quickstart/scores/").text
    # An exact planner cannot be beaten, so the stored counts are made better than any route's.
    demonstration = Answer.objects.filter(kind="demonstration").first()
    demonstration.value["counts"] = [0] * 5 + [9] + [0] * 4
    demonstration.save()
    Score.objects.all().delete()
    page = admin_client.get("/admin/study/quickstart/scores/").text
    assert "beat the best return found" in page
    assert answer.participant.code in page
    assert (Score.objects.get().beat_best, Score.objects.get().bd <= 1) == (1, True)
